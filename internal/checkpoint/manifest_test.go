package checkpoint

import (
	"bytes"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/search/split/task"
)

func TestManifestKeepsEveryField(t *testing.T) {
	testkit.Keeps(t, func(p board.Problem) (board.Problem, error) {
		back, _, err := ReadManifest(bytes.NewReader(manifestOf(p, false, task.Orbits1).bytes()))
		if err != nil {
			t.Fatalf("the manifest of %+v does not read back: %v", p, err)
		}
		return back, nil
	})
}
