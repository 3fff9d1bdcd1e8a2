package sat

import (
	"slices"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// propagates reports whether the queens lead to a whole board, by filling one line after another that has one square left.
func propagates(p board.Problem, queens []board.Square) bool {
	ruledOut := p.RuledOut()
	for queens = slices.Concat(p.Queens, queens); len(queens) < p.N; {
		lines := make([][]board.Square, 2*p.N)
		for i := range p.N * p.N {
			s := board.Square{Row: i / p.N, Col: i % p.N}
			if !ruledOut(s) && !slices.ContainsFunc(queens, func(q board.Square) bool {
				return q == s || p.Rule.Attacks(q, s, p.N)
			}) {
				lines[s.Row], lines[p.N+s.Col] = append(lines[s.Row], s), append(lines[p.N+s.Col], s)
			}
		}
		forced := slices.IndexFunc(lines, func(open []board.Square) bool { return len(open) == 1 })
		if forced < 0 {
			return false
		}
		queens = append(queens, lines[forced][0])
	}
	return true
}

func TestAMinimalClauseBlocksOneBoardAndNeedsEveryQueen(t *testing.T) {
	r, tried := testkit.Random(7), 0
	for i := range 1100 {
		p := testkit.Problem(r, 4+i%6)
		if i >= 900 {
			p = testkit.Problem(r, 4+i%3)
			p.Rule = testkit.Rule(r, p.N)
		}
		boards := testkit.BruteForce(p)
		if len(boards) == 0 {
			continue
		}
		p.Queens = slices.Compact(slices.SortedFunc(slices.Values(p.Queens), func(a, b board.Square) int { return a.Row - b.Row }))
		formula, err := encode.New(p, encode.Options{Shuffle: true, Seed: uint64(i)})
		if err != nil {
			t.Fatal(err)
		}
		k, numbering := blocker{kind: Minimal, formula: formula}, formula.Numbering()
		for _, b := range boards[:min(len(boards), 30)] {
			var kept []board.Square
			for _, lit := range k.against(b, nil) {
				kept = append(kept, numbering.Squares[lit.Var()-numbering.First])
			}
			for _, other := range boards {
				if blocked := !slices.ContainsFunc(kept, func(q board.Square) bool { return other[q.Row] != q.Col }); blocked != slices.Equal(other, b) {
					t.Fatalf("%+v: the clause %v for %v is wrong about %v", p, kept, b, other)
				}
			}
			if tried++; !propagates(p, kept) {
				t.Fatalf("%+v: %v does not follow from %v", p, b, kept)
			}
			for j := range kept {
				if propagates(p, slices.Concat(kept[:j], kept[j+1:])) {
					t.Fatalf("%+v: the clause %v for %v does not need %v", p, kept, b, kept[j])
				}
			}
		}
	}
	if tried < 3000 {
		t.Errorf("only %d clauses were tried", tried)
	}
}
