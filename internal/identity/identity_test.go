package identity_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/identity"
)

// jumbled has givens of every kind, out of order and with repeats.
var jumbled = board.Problem{
	N:         6,
	Queens:    []board.Square{{Row: 4, Col: 2}, {Row: 0, Col: 1}, {Row: 4, Col: 2}},
	Blocked:   []board.Square{{Row: 3, Col: 5}, {Row: 3, Col: 0}},
	Diagonals: []board.Diagonal{{Index: 7}, {Index: 2, Rising: true}, {Index: 5}, {Index: 7}},
}

func TestStoredFormsNeverChange(t *testing.T) {
	const wantKey = " 6 0 4 2 0 0 1 0 4 2 1 3 5 1 3 0 2 2 0 3 2 0 2 0 2 0 0 5 2 2 0 3"
	if got := string(identity.AppendKey(nil, jumbled)); got != wantKey {
		t.Errorf("the key is %q, want %q", got, wantKey)
	}
	for want, p := range map[string]board.Problem{
		`{"n":6,"queens":[[0,1],[4,2]],"blocked":[[3,0],[3,5]],"rising_diagonals":[2],"falling_diagonals":[5,7]}`: jumbled,
		`{"n":6,"queens":[],"blocked":[],"rising_diagonals":[],"falling_diagonals":[]}`:                           {N: 6},
	} {
		if got, err := json.Marshal(identity.Sort(p)); string(got) != want {
			t.Errorf("the sorted form is %s (%v), want %s", got, err, want)
		}
	}
}

func TestOrderMattersAsGiven(t *testing.T) {
	if sorted, _ := identity.Sort(jumbled).Problem(); identity.Equal(jumbled, sorted) {
		t.Error("a jumbled problem equals its sorted form, want them to differ")
	}
}

func TestFactsKeepEveryField(t *testing.T) {
	testkit.Keeps(t, func(p board.Problem) (back board.Problem, _ error) {
		for fact := range identity.Facts(p) {
			if !fact.AddTo(&back) {
				t.Errorf("AddTo does not know %v", fact)
			}
		}
		return back, nil
	})
}

func TestCNFCommentsKeepEveryField(t *testing.T) {
	testkit.Keeps(t, func(p board.Problem) (board.Problem, error) {
		formula, err := encode.New(p, encode.Options{})
		if err != nil {
			return p, err
		}
		var file bytes.Buffer
		if err := formula.WriteDIMACS(t.Context(), &file); err != nil {
			return p, err
		}
		numbering, err := encode.ReadNumbering(&file)
		if err != nil {
			t.Fatalf("the file of %+v does not read back: %v", p, err)
		}
		return numbering.Problem, nil
	})
}

func TestWritersTellEveryFieldApart(t *testing.T) {
	for _, name := range format.ProblemFormats() {
		t.Run(name, func(t *testing.T) {
			testkit.TellsApart(t, func(p board.Problem) (string, error) {
				var file strings.Builder
				err := format.WriteProblem(&file, p, name)
				return file.String(), err
			})
		})
	}
}

func TestJSONInstancesKeepEveryField(t *testing.T) {
	testkit.Keeps(t, func(p board.Problem) (board.Problem, error) {
		var file bytes.Buffer
		if err := format.WriteProblem(&file, p, "json"); err != nil {
			t.Fatalf("%+v is not written: %v", p, err)
		}
		return format.ReadProblem(&file)
	})
}

func TestTheLPModelTellsEveryFieldApart(t *testing.T) {
	testkit.TellsApart(t, func(p board.Problem) (string, error) {
		var file strings.Builder
		err := format.WriteLP(&file, p)
		_, model, _ := strings.Cut(file.String(), "Subject To") // A comment states nothing.
		return model, err
	})
}

func TestAPlanTakesOnlyTheTasksOfItsProblem(t *testing.T) {
	// A plan takes no clauses.
	variations := slices.DeleteFunc(testkit.Variations(t), func(v testkit.Variation) bool { return v.Problem.Clauses != nil })
	planOf := func(v testkit.Variation) *nqueens.Plan {
		plan, err := nqueens.NewPlan(v.Problem, nqueens.Options{Tasks: "orbits-1"})
		if err != nil {
			t.Fatalf("%s has no plan: %v", v.Name, err)
		}
		return plan
	}
	for _, theirs := range variations {
		var first nqueens.Task
		for first = range planOf(theirs).Tasks(t.Context()) {
			break
		}
		for _, ours := range variations {
			tasks := slices.Values([]nqueens.Task{first})
			err := planOf(ours).Count(t.Context(), tasks, func(nqueens.Tally) error { return nil })
			if wantTaken := ours.Name == theirs.Name; (err == nil) != wantTaken {
				t.Errorf("a plan for %s, with a task of %s: error %v, want taken = %v", ours.Name, theirs.Name, err, wantTaken)
			}
		}
	}
}
