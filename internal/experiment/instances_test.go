package experiment

import (
	"fmt"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestHashTellsEveryFieldApart(t *testing.T) {
	testkit.TellsApart(t, func(p board.Problem) (string, error) { return fmt.Sprint(hashOf(p)), nil })
}
