package generate

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
)

func TestInstancesKeepTheirPromisesAndReadBack(t *testing.T) {
	for _, s := range []Spec{{Family: Completion, N: 20, M: 10, K: 0}, {Family: Blocked, N: 10, M: 55, K: 4}, {Family: Diagonals, N: 10, M: 12, K: 4}, {Family: Diagonals, N: 15, M: AllDiagonals, K: 4}} {
		files := map[string]bool{}
		for id := range 50 {
			p, err := s.Draw(t.Context(), 7, id)
			if givens := len(p.Queens) + len(p.Blocked) + len(p.Diagonals); err != nil || s.M >= 0 && givens != s.M || p.Contradiction() != nil {
				t.Fatalf("%s: %+v, %v", s.Name(id), p, err)
			}
			ruledOut, open := p.RuledOut(), allOpen(s.N)
			for i := range s.N * s.N {
				if square := (board.Square{Row: i / s.N, Col: i % s.N}); ruledOut(square) {
					open.close(square)
				}
			}
			if min(slices.Min(open.row), slices.Min(open.col)) < s.K {
				t.Errorf("%s has a line of under %d squares", s.Name(id), s.K)
			}
			file, _ := s.File(p)
			again, _ := s.Draw(t.Context(), 7, id)
			if read, err := format.ReadProblem(strings.NewReader(file)); err != nil || !reflect.DeepEqual(read, again) {
				t.Errorf("%s reads back as %+v, %v", s.Name(id), read, err)
			}
			files[file] = true
		}
		if len(files) != 50 {
			t.Errorf("%+v gave only %d distinct instances", s, len(files))
		}
	}
}
