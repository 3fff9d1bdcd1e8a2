package explain

import (
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestAProblemIsRebuiltWithEveryField(t *testing.T) {
	testkit.Keeps(t, func(p board.Problem) (board.Problem, error) { return withGivens(p, givensOf(p)), nil })
}
