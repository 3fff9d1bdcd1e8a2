package board_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestCheckerAgreesWithTheNaiveOne(t *testing.T) {
	r := testkit.Random(1)
	verdicts := map[bool]int{}
	for i := range 2000 {
		n := []int{8, 9, 32, 33}[i%4]
		b := make(board.Board, n)
		for _, q := range testkit.Completion(testkit.Random(uint64(i%8)), n, 0).Queens {
			b[q.Row] = q.Col
		}
		p := board.Problem{N: n}
		switch x, y := r.IntN(n), r.IntN(n); r.IntN(5) {
		case 0:
			b[x], b[y] = b[y], b[x]
		case 1:
			b[x] = r.IntN(n+2) - 1
		case 2:
			p = testkit.Problem(r, n)
		case 3:
			b = b[:n-r.IntN(2)]
		}
		err := board.NewChecker(p).Check(b)
		if b.Solves(p) != (err == nil) {
			t.Fatalf("%v for %+v: the checker says %v", b, p, err)
		}
		verdicts[err == nil]++
	}
	if min(verdicts[true], verdicts[false]) < 500 {
		t.Errorf("the sample is one-sided: %v", verdicts)
	}
}

func TestFaultsCountsEachPair(t *testing.T) {
	for pairs, b := range map[int]board.Board{0: {1, 3, 0, 2}, 1: {7, 5, 2, 4, 6, 0, 3, 1}, 4: {2, 3, 0, 1}, 6: {0, 1, 2, 3}} {
		if got := slices.Collect(board.Problem{N: len(b)}.Faults(b.Queens())); len(got) != pairs {
			t.Errorf("%v: %v, want %d pairs", b, got, pairs)
		}
	}
}

func TestContradictionSaysWhich(t *testing.T) {
	a, b := board.Square{Row: 1, Col: 2}, board.Square{Row: 3, Col: 0}
	for want, p := range map[string]board.Problem{
		"(1,2) and (3,0) attack each other along rising diagonal 3": {N: 5, Queens: []board.Square{a, b}},
		"(1,2) has a queen and is blocked":                          {N: 5, Queens: []board.Square{a}, Blocked: []board.Square{a}},
		"every square of column 1 is blocked":                       {N: 2, Blocked: []board.Square{{Row: 0, Col: 1}, {Row: 0, Col: 1}, {Row: 1, Col: 1}}},
		"excluded falling diagonal 3":                               {N: 5, Queens: []board.Square{a}, Diagonals: []board.Diagonal{{Index: 3}}},
	} {
		if err := p.Contradiction(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if p := (board.Problem{N: 5, Queens: []board.Square{a, a}}); p.Contradiction() != nil || p.Left() != 4 {
		t.Error("a queen given twice is one queen")
	}
}

func TestSymmetriesSeeSquaresNotSpelling(t *testing.T) {
	// The top-left corner is a diagonal of its own, and the top-right one is blocked.
	p := board.Problem{N: 6, Diagonals: []board.Diagonal{{Rising: true}}, Blocked: []board.Square{{Row: 0, Col: 5}}}
	if got := p.Symmetries(); !slices.Equal(got, []board.Symmetry{board.Identity, board.FlipCols}) {
		t.Errorf("got %v", got)
	}
}

func TestAnInvalidProblemIsAnError(t *testing.T) {
	solution, off := board.Board{1, 3, 0, 2}, []board.Square{{Row: 9, Col: -1}}
	checkers := []*board.Checker{nil, {}}
	for _, p := range []board.Problem{{}, {N: -1}, {N: 4, Queens: off}, {N: 4, Blocked: off}, {N: 4, Diagonals: []board.Diagonal{{Index: 7}}}} {
		if checkers = append(checkers, board.NewChecker(p)); p.Contradiction() == nil {
			t.Errorf("%+v has no contradiction", p)
		}
	}
	for i, c := range checkers {
		if c.Check(solution) == nil || c.Check(nil) == nil {
			t.Errorf("checker %d passes a board", i)
		}
	}
}
