package backtrack_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

type engine = backtrack.Engine

func list(t *testing.T, e engine, p board.Problem) (boards []board.Board) {
	t.Helper()
	if err := e.Each(t.Context(), p, func(b board.Board) bool { boards = append(boards, b); return true }); err != nil {
		t.Fatal(err)
	}
	return boards
}

// samples has every size that a vector kernel takes, with enough work to fill its batches.
func samples() []board.Problem {
	var problems []board.Problem
	r := testkit.Random(1)
	for n := 1; n <= 32; n++ {
		for range 4 {
			p := testkit.Problem(r, n)
			if n > 11 {
				p.Queens = testkit.Completion(r, n, min(n, 10+r.IntN(n/4))).Queens
				p.Blocked, p.Diagonals = p.Blocked[:len(p.Blocked)/4], nil
			}
			problems = append(problems, p)
		}
	}
	return problems
}

func TestEveryKernelAgreesWithBitmask(t *testing.T) {
	engines := map[string]engine{}
	for _, kernel := range backtrack.Kernels() {
		engines["join/"+kernel] = &backtrack.Join{Kernel: kernel}
		engines["batch/"+kernel], engines["tightest/"+kernel] = &backtrack.Batch{Kernel: kernel}, &backtrack.Tightest{Kernel: kernel}
	}
	total := 0
	for _, p := range samples() {
		want := list(t, new(backtrack.Bitmask), p)
		total += len(want)
		for name, e := range engines {
			got := list(t, e, p)
			if strings.HasPrefix(name, "tightest") {
				slices.SortFunc(got, slices.Compare)
			}
			if !slices.EqualFunc(got, want, slices.Equal) {
				t.Fatalf("%s, %+v: listed %d boards, which are not bitmask's %d", name, p, len(got), len(want))
			}
			if got, err := e.Count(t.Context(), p); got != uint64(len(want)) || err != nil {
				t.Fatalf("%s, %+v: counted %d, %v; want %d", name, p, got, err, len(want))
			}
		}
	}
	t.Logf("%d boards on the kernels %v", total, backtrack.Kernels())
	if total < 10_000 {
		t.Error("the samples are too easy")
	}
}

// Knuth's figures for the backtrack tree of eight queens, OEIS A319235.
func TestClassicProgramsVisitTheTextbookTree(t *testing.T) {
	p := board.Problem{N: 8}
	byRows := list(t, new(backtrack.Bitmask), p)
	for _, program := range []backtrack.Program{backtrack.Scan, backtrack.Arrays, backtrack.Columns} {
		e := &backtrack.Textbook{Program: program}
		for i, b := range list(t, e, p) {
			if program == backtrack.Columns {
				b = board.Transpose.Board(b)
			}
			if !slices.Equal(b, byRows[i]) {
				t.Fatalf("program %d: board %d is %v", program, i, b)
			}
		}
		if e.Nodes() != 2057 || !slices.Equal(e.Levels(), []uint64{1, 8, 42, 140, 344, 568, 550, 312, 92}) {
			t.Errorf("program %d: %d nodes, by level %v", program, e.Nodes(), e.Levels())
		}
	}
}

// The kernel must not change the search, or a seed would give other boards on another CPU.
func TestTightestSearchesAlikeOnEveryKernel(t *testing.T) {
	r := testkit.Random(2)
	for _, n := range []int{16, 17, 32, 33, 48, 49, 64} {
		// One row and one column stay whole, and so decide the number of planes.
		p, planted := board.Problem{N: n}, testkit.Completion(r, n, 0).Queens
		for i := range n * n {
			if s := (board.Square{Row: i / n, Col: i % n}); s.Row != 2 && s.Col != 5 && r.IntN(n) >= 4 && !slices.Contains(planted, s) {
				p.Blocked = append(p.Blocked, s)
			}
		}
		var searches []string
		for _, kernel := range backtrack.Kernels() {
			e := &backtrack.Tightest{Kernel: kernel}
			var boards []board.Board
			err := e.Each(t.Context(), p, func(b board.Board) bool { boards = append(boards, b); return len(boards) < 20 })
			if err != nil || len(boards) == 0 || !boards[len(boards)-1].Solves(p) {
				t.Fatalf("%s, n=%d: %v, %v", kernel, n, boards, err)
			}
			searches = append(searches, fmt.Sprint(e.Nodes(), boards))
		}
		if len(slices.Compact(searches)) > 1 {
			t.Errorf("n=%d: the kernels differ", n)
		}
	}
}
