package nqueens

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
)

// broken is an engine that passes each board through a fault.
type broken struct {
	backtrack.Bitmask
	fault    func(board.Board) []board.Board
	miscount uint64
}

func (e *broken) Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error {
	return e.Bitmask.Each(ctx, p, func(b board.Board) bool {
		return !slices.ContainsFunc(e.fault(b), func(b board.Board) bool { return !yield(b) })
	})
}

func (e *broken) Count(ctx context.Context, p board.Problem) (uint64, error) {
	count := e.miscount
	err := e.Each(ctx, p, func(board.Board) bool { count++; return true })
	return count, err
}

func brokenSearch(t *testing.T, g goal, e broken) *search {
	s, err := newSearch(board.Problem{N: 8}, Options{Strategy: "bitmask", Check: true}, g)
	if err != nil {
		t.Fatal(err)
	}
	s.spec.text, s.spec.engine, s.engines[0] = "broken", func(*search) engine { return new(e) }, nil
	return s
}

func TestCheckCatchesABrokenEngine(t *testing.T) {
	victim, other := board.Board{3, 0, 4, 7, 1, 6, 2, 5}, board.Board{0, 4, 7, 5, 2, 6, 1, 3}
	illegal := board.Board{7, 5, 2, 4, 6, 0, 3, 1}
	for name, test := range map[string]struct {
		instead []board.Board
		shown   []board.Board // any one of these
		says    string
	}{
		"missing":            {nil, []board.Board{victim}, "not at all, and sat once"},
		"repeated":           {[]board.Board{victim, victim}, []board.Board{victim}, "2 times, and sat once"},
		"wrong":              {[]board.Board{illegal}, []board.Board{illegal}, "(0,7) and (3,4) attack"},
		"with a right total": {[]board.Board{other}, []board.Board{victim, other}, "and sat once"},
	} {
		e := broken{fault: func(b board.Board) []board.Board {
			if slices.Equal(b, victim) {
				return test.instead
			}
			return []board.Board{b}
		}}
		_, counted := brokenSearch(t, counting, e).countAndConfirm(t.Context())
		listed := brokenSearch(t, listing, e).listAndConfirm(t.Context(), func(board.Board) bool { return true })
		for _, err := range []error{counted, listed} {
			wrong, ok := errors.AsType[*WrongError](err)
			if !ok || !strings.Contains(wrong.Reason, test.says) ||
				!slices.ContainsFunc(test.shown, func(b board.Board) bool { return slices.Equal(b, wrong.Board) }) {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}

func TestCheckCatchesAWrongCountAndAFalseNoSolution(t *testing.T) {
	miscounts := broken{miscount: 1, fault: func(b board.Board) []board.Board { return []board.Board{b} }}
	if _, err := brokenSearch(t, counting, miscounts).countAndConfirm(t.Context()); err == nil || !strings.Contains(err.Error(), "counts 93") {
		t.Errorf("a wrong count: got %v", err)
	}
	err := brokenSearch(t, solving, broken{}).confirmNone(t.Context())
	if wrong, ok := errors.AsType[*WrongError](err); !ok || !wrong.Board.Solves(board.Problem{N: 8}) {
		t.Errorf("a false no solution: got %v", err)
	}
}
