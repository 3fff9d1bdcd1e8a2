package nqueens_test

import (
	"errors"
	"math/big"
	"slices"
	"strconv"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// keepsAttacks looks at every pair of squares. The piece is seen on a flat board
// with room for its moves, since on a small one a move may happen to add nothing.
func keepsAttacks(y board.Symmetry, p board.Problem) bool {
	const wide = 21
	piece, centre := board.Rule{Piece: p.Rule.Piece}, board.Square{Row: wide / 2, Col: wide / 2}
	for i := range wide * wide {
		if s := (board.Square{Row: i / wide, Col: i % wide}); piece.Attacks(centre, s, wide) != piece.Attacks(centre, y.Square(s, wide), wide) {
			return false
		}
	}
	n, regions := p.N, p.Rule.Regions
	for i := 0; regions != nil && i < n*n*n*n; i++ {
		s, t := board.Square{Row: i % n, Col: i / n % n}, board.Square{Row: i / n / n % n, Col: i / n / n / n}
		if (regions.Of(s) == regions.Of(t)) != (regions.Of(y.Square(s, n)) == regions.Of(y.Square(t, n))) {
			return false
		}
	}
	return true
}

type ruledSample struct {
	board.Problem
	all, unique []board.Board
}

func ruledSamples(t *testing.T, number int) (samples []ruledSample) {
	r, solvable := testkit.Random(24), 0
	for i := range number {
		p := testkit.Ruled(r, []int{1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 7}[i%12])
		all := testkit.BruteForce(p)
		if len(all) > 200 {
			continue
		}
		samples = append(samples, ruledSample{p, all, leastOfEachClass(p, all)})
		solvable += min(len(all), 1)
	}
	if solvable < number/5 {
		t.Fatalf("only %d of %d problems have a solution", solvable, number)
	}
	return samples
}

// takesAnyRule lists the strategies that may never refuse one.
var takesAnyRule = []nqueens.Strategy{"auto", "tightest", "reference", "turns", "sat", "weights", "forward", "dlx", "dpll"}

func TestRandomRulesAgainstBruteForce(t *testing.T) { rulesAgainstBruteForce(t, 72) }

func TestSlowRandomRules(t *testing.T) {
	testkit.Slow(t)
	rulesAgainstBruteForce(t, 300)
}

// Every strategy equals brute force, or refuses.
func rulesAgainstBruteForce(t *testing.T, number int) {
	samples := ruledSamples(t, number)
	eachContender(t, func(t *testing.T, c contender) {
		some := samples
		if c.largest < 10 || testing.Short() {
			some = some[:len(some)/4]
		}
		for i, s := range some {
			c.Seed, c.Jobs, c.Unique = uint64(i), 1+i%3, false
			_, err := nqueens.Solve(t.Context(), s.Problem, c.Options)
			if errors.Is(err, nqueens.ErrUnsupported) && !slices.Contains(takesAnyRule, c.Strategy) {
				continue
			}
			c := c
			// With clauses, auto takes sat, and it lists a puzzle in no order.
			c.ordered = c.ordered && len(s.Clauses) == 0 && s.Rule.Regions == nil
			c.answers(t, s.Problem, s.all)
			if c.Unique = true; len(s.Clauses) == 0 {
				c.answers(t, s.Problem, s.unique)
			}
		}
	})
}

func TestSymmetricBoardsUnderRandomRules(t *testing.T) {
	for _, s := range ruledSamples(t, 240) {
		for _, turn := range []board.Symmetry{board.HalfTurn, board.QuarterTurn} {
			notKept := func(b board.Board) bool { return !turn.Keeps(b) }
			c := contender{Options: nqueens.Options{Symmetry: turn}}
			c.answers(t, s.Problem, slices.DeleteFunc(slices.Clone(s.all), notKept))
			if c.Unique = true; len(s.Clauses) == 0 {
				c.answers(t, s.Problem, slices.DeleteFunc(slices.Clone(s.unique), notKept))
			}
		}
	}
}

// It takes two orbits of queens for one to attack only an image of the other, and so larger boards.
func TestTurnsThatDoNotKeepTheRule(t *testing.T) {
	semiqueen := board.Rule{Piece: testkit.Piece("semiqueen")}
	problems := []board.Problem{{N: 8, Rule: semiqueen}, {N: 9, Rule: semiqueen}}
	random := testkit.Random(1)
	for range 20 {
		problems = append(problems, board.Problem{N: 7, Rule: board.Rule{Piece: testkit.Piece("rook"), Regions: testkit.Regions(random, 7)}})
	}
	for _, p := range problems {
		for _, turn := range []board.Symmetry{board.HalfTurn, board.QuarterTurn} {
			want, err := nqueens.Count(t.Context(), p, nqueens.Options{Symmetry: turn, Strategy: "reference"})
			if err != nil {
				t.Fatal(err)
			}
			if got, err := nqueens.Count(t.Context(), p, nqueens.Options{Symmetry: turn, Strategy: "turns"}); err != nil || got.Cmp(want) != 0 {
				t.Errorf("%+v, %v: %v, %v, want %v", p, turn, got, err, want)
			}
		}
	}
}

func TestPlansUnderRandomRules(t *testing.T) {
	for _, s := range ruledSamples(t, 240) {
		for unique, want := range map[bool][]board.Board{false: s.all, true: s.unique} {
			plan, err := nqueens.NewPlan(s.Problem, nqueens.Options{Unique: unique, Tasks: "auto"})
			if len(s.Clauses) > 0 && err != nil {
				continue
			}
			if err != nil {
				t.Fatalf("%+v: %v", s.Problem, err)
			}
			if got := totalOf(t, plan); got != uint64(len(want)) {
				t.Fatalf("%+v, unique=%v: the tasks add up to %d, want %d", s.Problem, unique, got, len(want))
			}
		}
	}
}

// The sequences of the OEIS, each up to the size that a strategy counts in a moment.
func TestPublishedCountsUnderOtherRules(t *testing.T) {
	sequences := map[string]struct {
		rule    board.Rule
		largest map[nqueens.Strategy]int
	}{
		"A007705": {board.Rule{Torus: true}, map[nqueens.Strategy]int{"auto": 17, "tightest": 13, "sat": 13}},
		"A051223": {board.Rule{Piece: testkit.Piece("superqueen")}, map[nqueens.Strategy]int{"auto": 17, "batch": 17, "tightest": 13, "sat": 13}},
		"A099152": {board.Rule{Piece: testkit.Piece("semiqueen")}, map[nqueens.Strategy]int{"auto": 11, "tightest": 10, "sat": 9}},
		"A102388": {board.Rule{Piece: testkit.Piece("queen+nightrider")}, map[nqueens.Strategy]int{"auto": 17, "tightest": 13, "sat": 13}},
		"A002464": {board.Rule{Piece: testkit.Piece("rook+king")}, map[nqueens.Strategy]int{"auto": 10, "tightest": 9, "sat": 8}},
	}
	counted := 0
	for _, row := range testkit.Rows(t, "sequences.tsv") {
		n, _ := strconv.Atoi(row[2])
		for strategy, largest := range sequences[row[0]].largest {
			if n > largest {
				continue
			}
			total, err := nqueens.Count(t.Context(), board.Problem{N: n, Rule: sequences[row[0]].rule}, nqueens.Options{Strategy: strategy})
			if counted++; err != nil || total.String() != row[3] {
				t.Errorf("%s, n=%d, by %s: got %v, %v; want %s", row[1], n, strategy, total, err, row[3])
			}
		}
	}
	if counted < 100 {
		t.Errorf("only %d values were counted", counted)
	}
}

func TestSlowPublishedCountsByGini(t *testing.T) {
	testkit.Slow(t)
	sequences := map[string]board.Problem{
		"A007705": {N: 13, Rule: board.Rule{Torus: true}},
		"A051223": {N: 15, Rule: board.Rule{Piece: testkit.Piece("superqueen")}},
		"A099152": {N: 10, Rule: board.Rule{Piece: testkit.Piece("semiqueen")}},
		"A102388": {N: 17, Rule: board.Rule{Piece: testkit.Piece("queen+nightrider")}},
		"A002464": {N: 10, Rule: board.Rule{Piece: testkit.Piece("rook+king")}},
	}
	for _, row := range testkit.Rows(t, "sequences.tsv") {
		p, isWanted := sequences[row[0]]
		if !isWanted || row[2] != strconv.Itoa(p.N) {
			continue
		}
		delete(sequences, row[0])
		if total, err := nqueens.Count(t.Context(), p, nqueens.Options{Strategy: "sat"}); err != nil || total.String() != row[3] {
			t.Errorf("%s, n=%d: got %v, %v; want %s", row[1], p.N, total, err, row[3])
		}
	}
	if len(sequences) > 0 {
		t.Errorf("these were not counted: %v", sequences)
	}
}

func totalOf(t *testing.T, plan *nqueens.Plan) uint64 {
	t.Helper()
	var tasks []nqueens.Task
	for task, err := range plan.Tasks(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		tasks = append(tasks, task)
	}
	var sum uint64
	if err := plan.Count(t.Context(), slices.Values(tasks), func(tally nqueens.Tally) error { sum += tally.Count; return nil }); err != nil {
		t.Fatal(err)
	}
	total, err := plan.Total(new(big.Int).SetUint64(sum))
	if err != nil {
		t.Fatal(err)
	}
	return total.Uint64()
}
