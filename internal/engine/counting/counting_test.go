package counting_test

import (
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine/counting"
	"github.com/nqueens/nqueens/internal/instance/generate"
	"github.com/nqueens/nqueens/internal/proof"
	"github.com/nqueens/nqueens/internal/text"
)

func TestTheCheckerAcceptsWhatIsFound(t *testing.T) {
	r, pigeonholes, others := testkit.Random(1), 0, 0
	for i := range 1400 {
		p := testkit.Problem(r, 1+i%9)
		if i%2 == 0 {
			p = generate.Shapes()[i/2%7].Draw(8+i%31, uint64(i))
		}
		w, err := counting.Find(t.Context(), p)
		switch {
		case err != nil || w == nil && p.Contradiction() != nil:
			t.Fatalf("%+v: no weights, %v", p, err)
		case w == nil:
			continue
		case w.Words() != "":
			pigeonholes++
		default:
			others++
		}
		if err := proof.CheckWeights(p, w.ForProof(p)); err != nil {
			t.Fatalf("%+v: %v", p, err)
		}
	}
	if pigeonholes < 100 || others < 50 {
		t.Errorf("%d pigeonholes and %d other arguments", pigeonholes, others)
	}
}

func TestWords(t *testing.T) {
	blocking := func(n int, isBlocked func(r, c int) bool) (p board.Problem) {
		for i := range n * n {
			if isBlocked(i/n, i%n) {
				p.Blocked = append(p.Blocked, board.Square{Row: i / n, Col: i % n})
			}
		}
		p.N = n
		return p
	}
	for want, p := range map[string]board.Problem{
		"rows 3, 7 and 9 have only columns 1 and 2":         blocking(12, func(r, c int) bool { return (r == 3 || r == 7 || r == 9) && c != 1 && c != 2 }),
		"columns 0 and 5 have only row 4":                   blocking(12, func(r, c int) bool { return (c == 0 || c == 5) && r != 4 }),
		"column 2 has no open square":                       blocking(5, func(_, c int) bool { return c == 2 }),
		"rows 0 to 200 have only columns 0 to 199":          blocking(500, func(r, c int) bool { return r <= 200 && c >= 200 }),
		"rows 0 to 3 have only rising diagonals 1, 3 and 5": blocking(4, func(r, c int) bool { return (r+c)%2 == 0 }),
	} {
		if w, _ := counting.Find(t.Context(), p); w == nil || w.Words() != want {
			t.Errorf("got %+v, want %q", w, want)
		}
	}
}

// A seed must give one board on any CPU, and this search follows floating-point numbers.
func TestTheSearchIsTheSameOnEveryCPU(t *testing.T) {
	var e counting.Engine
	boards := 0
	err := e.Each(t.Context(), generate.Shapes()[2].Draw(32, 1), func(board.Board) bool { boards++; return boards < 100 })
	if err != nil || e.Nodes() != 1061 {
		t.Errorf("%d nodes, %v", e.Nodes(), err)
	}
}

func TestWeightsUnderRandomRules(t *testing.T) {
	r, onOtherLines := testkit.Random(2), 0
	for i := range 1500 {
		p := testkit.Ruled(r, 1+i%7)
		w, err := counting.Find(t.Context(), p)
		switch {
		case err != nil || w == nil && p.Contradiction() != nil:
			t.Fatalf("%+v: no weights, %v", p, err)
		case w == nil:
			continue
		case w.Kinds() != "open squares":
			onOtherLines++
		}
		if err := proof.CheckWeights(p, w.ForProof(p)); err != nil {
			t.Fatalf("%+v: %v", p, err)
		}
		if boards := testkit.BruteForce(p); len(boards) > 0 {
			t.Fatalf("%+v is refuted, but has the solution %v", p, boards[0])
		}
	}
	if onOtherLines < 30 {
		t.Errorf("only %d arguments weigh more than rows and columns", onOtherLines)
	}
}

func TestWordsUnderOtherRules(t *testing.T) {
	puzzle := func(rows ...string) board.Problem {
		regions, err := board.NewRegions(text.Map(rows, func(row string) []string { return strings.Split(row, "") }))
		if err != nil {
			t.Fatal(err)
		}
		return board.Problem{N: len(rows), Rule: board.PuzzleRule(regions)}
	}
	torus := board.Problem{N: 5, Rule: board.Rule{Torus: true}, Diagonals: []board.Diagonal{{Index: 1, Rising: true}, {Index: 6, Rising: true}}}
	for want, p := range map[string]board.Problem{
		"regions A, C and F lie within rows 1 and 2":       puzzle("BBDDEEG", "FFAACCG", "FFAACCG", "BBDDEEG", "BBDDEEG", "BBDDEEG", "BBDDEEG"),
		"regions B, C, D and E lie within rows 2, 3 and 4": puzzle("AAAAA", "AAAAA", "BCDEE", "BCDEE", "BCDEE"),
		"wrapped rising diagonal 1 has no open square":     torus,
	} {
		w, _ := counting.Find(t.Context(), p)
		if w == nil {
			t.Errorf("got no weights, want %q", want)
		} else if w.Words() != want {
			t.Errorf("got %q, want %q", w.Words(), want)
		}
	}
}
