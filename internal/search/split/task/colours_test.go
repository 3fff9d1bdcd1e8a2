package task

import (
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
)

// Saved counts rely on these. If one fails, mend the code: never change the sums.

func TestColoursTasksNeverChange(t *testing.T) {
	var problems []board.Problem
	for n := 1; n <= cells.MaxSize; n++ {
		problems = append(problems, board.Problem{N: n})
	}
	// With only white squares in the outer rows there are few boxes, and the turned tasks of a large board come soon.
	outer := board.Problem{N: 30}
	for i := range 30 * 30 {
		if row, col := i/30, i%30; (row+col)%2 == 1 && (row < 12 || row >= 18) {
			outer.Blocked = append(outer.Blocked, board.Square{Row: row, Col: col})
		}
	}
	for numbering, want := range map[Numbering]string{Colours1: "6c6a295d, 1069 turned", Colours2: "5cb8e54d, 1069 turned"} {
		if got := fingerprint(t, numbering, append(problems, outer)); got != want {
			t.Errorf("%s: %s", numbering, got)
		}
	}
}

func fingerprint(t *testing.T, numbering Numbering, problems []board.Problem) string {
	t.Helper()
	sum, turned := crc32.NewIEEE(), 0
	for _, p := range problems {
		for task := range numbering.Tasks(t.Context(), p) {
			if task.Box != nil {
				_, _ = fmt.Fprintln(sum, task.Box.A, task.Box.B, task.Box.C)
			} else {
				turned++
			}
			if _, _ = fmt.Fprintln(sum, task.Turn, task.Mark(p), task.Cost()); task.Number == 5000 {
				break
			}
		}
	}
	return fmt.Sprintf("%08x, %d turned", sum.Sum32(), turned)
}

func TestColoursWeightsNeverChange(t *testing.T) {
	var sums []string
	for _, p := range []board.Problem{{N: 8}, {N: 9}, {N: 10}, {N: 8, Blocked: []board.Square{{}}}} {
		space, sum := cells.New(p, p.Symmetries()), crc32.NewIEEE()
		for _, b := range testkit.BruteForce(p) {
			_, _ = fmt.Fprintln(sum, space.WeightOf(cells.White(b)))
		}
		sums = append(sums, fmt.Sprintf("%08x", sum.Sum32()))
	}
	if got := strings.Join(sums, " "); got != "11856c79 5d8f1487 466a5316 5fb24e65" {
		t.Error(got)
	}
}

func TestWeightsByColumnsAreThoseOfTheTransposedBoard(t *testing.T) {
	transposed := func(q board.Square) board.Square { return board.Square{Row: q.Col, Col: q.Row} }
	r := testkit.Random(1)
	for i := range 120 {
		p := board.Problem{N: 7 + i%3}
		if i >= 3 { // A square and its image give the problem one symmetry.
			q := board.Square{Row: r.IntN(p.N), Col: r.IntN(p.N)}
			p.Blocked = []board.Square{q, board.Symmetry(i%8).Square(q, p.N)}
		}
		other := board.Problem{N: p.N}
		for _, q := range p.Blocked {
			other.Blocked = append(other.Blocked, transposed(q))
		}
		byColumns, byRows := cells.ByColumns(p, p.Symmetries()), cells.New(other, other.Symmetries())
		for _, b := range testkit.BruteForce(p) {
			rows, cols := cells.White(b)
			if got, want := byColumns.WeightOf(rows, cols), byRows.WeightOf(cols, rows); got != want {
				t.Fatalf("%+v, %v: weight %d, want %d", p, b, got, want)
			}
		}
	}
}
