package generate

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/search"
)

// bruteForce counts the ways to go on from queens in the first rows.
func bruteForce(p board.Problem, queens []board.Square) (solutions int) {
	if len(queens) == p.N {
		return 1
	}
	ruledOut := p.RuledOut()
	for col := range p.N {
		s := board.Square{Row: len(queens), Col: col}
		attacks := func(q board.Square) bool { return q != s && p.Attacks(q, s) }
		if !ruledOut(s) && !slices.ContainsFunc(queens, attacks) && !slices.ContainsFunc(p.Queens, attacks) {
			solutions += bruteForce(p, append(queens, s))
		}
	}
	return solutions
}

func TestFilesHaveOneSolution(t *testing.T) {
	for _, s := range []Spec{
		{Family: Completion, N: 8, M: 2}, {Family: Blocked, N: 8, M: 22, K: 4}, {Family: Diagonals, N: 8, M: 6, K: 4},
		{Family: Completion, N: 7, M: 2, Rule: board.Rule{Torus: true}},
		{Family: Blocked, N: 6, M: 14, K: 2, Rule: board.PuzzleRule(nil)},
		{Family: Regions, N: 1}, {Family: Regions, N: 4}, {Family: Regions, N: 8},
	} {
		for id := range 10 {
			p, err := s.DrawWithOneSolution(t.Context(), 3, id)
			if err != nil {
				t.Fatalf("%s: %v", s.Name(id), err)
			}
			if again, _ := s.DrawWithOneSolution(t.Context(), 3, id); !reflect.DeepEqual(p, again) {
				t.Errorf("%s differs when it is drawn again", s.Name(id))
			}
			file, err := s.File(p)
			if err != nil {
				t.Fatalf("%s: %v", s.Name(id), err)
			}
			read, err := format.ReadProblem(strings.NewReader(file))
			if err != nil {
				t.Fatalf("%s: %v", s.Name(id), err)
			}
			if solutions := bruteForce(read, nil); solutions != 1 {
				t.Errorf("%s has %d solutions, want 1", s.Name(id), solutions)
			}
		}
	}
}

func TestOneSolutionGivesUp(t *testing.T) {
	for want, s := range map[string]Spec{
		"10000 had none": {Family: Completion, N: 3}, "50 had several": {Family: Completion, N: 500, M: 1},
	} {
		_, err := s.DrawWithOneSolution(t.Context(), 0, 1)
		if !errors.Is(err, search.ErrUnknown) || !strings.Contains(err.Error(), want) {
			t.Errorf("n=%d: got %v, want no answer because %s", s.N, err, want)
		}
	}
}
