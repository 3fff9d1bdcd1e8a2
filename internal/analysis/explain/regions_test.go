package explain

import (
	"slices"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// haveRoom tries every square of each region in turn.
func haveRoom(p board.Problem, regions []int, queens []board.Square) bool {
	if len(regions) == 0 {
		return true
	}
	for i := range p.N * p.N {
		s := board.Square{Row: i / p.N, Col: i % p.N}
		attacks := func(q board.Square) bool { return p.Rule.Attacks(q, s, p.N) }
		if p.Rule.Regions.Of(s) == regions[0] && !slices.ContainsFunc(queens, attacks) && haveRoom(p, regions[1:], append(queens, s)) {
			return true
		}
	}
	return false
}

func TestCrowdedRegionsAreMinimal(t *testing.T) {
	r, unsolvable := testkit.Random(25), 0
	for i := range 200 {
		n := 3 + i%4
		p := board.Problem{N: n, Rule: board.PuzzleRule(testkit.Regions(r, n))}
		if len(testkit.BruteForce(p)) > 0 {
			continue
		}
		unsolvable++
		regions, isMinimal := crowdedRegions(t.Context(), p)
		if !isMinimal || haveRoom(p, regions, nil) {
			t.Fatalf("%v: regions %v have room, or are not known to be minimal", p.Rule.Regions.Rows(), regions)
		}
		for j := range regions {
			if !haveRoom(p, slices.Delete(slices.Clone(regions), j, j+1), nil) {
				t.Fatalf("%v: regions %v are crowded without %d", p.Rule.Regions.Rows(), regions, regions[j])
			}
		}
	}
	if unsolvable < 50 {
		t.Errorf("only %d puzzles had no solution", unsolvable)
	}
}
