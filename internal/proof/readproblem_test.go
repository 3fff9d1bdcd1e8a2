package proof

import (
	"bytes"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// The prover writes problem.json with package format, and the checker has a reader of its own.
func TestProblemFileKeepsEveryField(t *testing.T) {
	testkit.Keeps(t, func(p board.Problem) (board.Problem, error) {
		var file bytes.Buffer
		if err := format.WriteProblem(&file, p, "json"); err != nil {
			return p, err
		}
		return readProblem(&file)
	})
}
