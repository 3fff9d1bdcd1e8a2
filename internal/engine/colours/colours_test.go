package colours

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/kernel"
)

func searchers() map[string]engine.CellSearcher {
	all := map[string]engine.CellSearcher{"plain": new(Plain)}
	for _, set := range kernel.Variants() {
		all[set.Name] = &Engine{placer: placer{set: set}}
	}
	return all
}

func sheetBoxes(p board.Problem, size float64) (boxes []cells.Box) {
	sheets, _ := cells.ByColumns(p, p.Symmetries()).Sheets(size)
	for _, sheet := range sheets {
		boxes = append(boxes, sheet.Box())
	}
	return boxes
}

func countBoxes(t testing.TB, e engine.CellSearcher, boxes ...cells.Box) (count uint64) {
	t.Helper()
	for _, box := range boxes {
		term, err := e.CountBox(t.Context(), box)
		if count += term; err != nil {
			t.Fatal(err)
		}
	}
	return count
}

func TestEveryKernelAgreesWithBitmask(t *testing.T) {
	r, all := testkit.Random(1), searchers()
	groups, problems := map[string]bool{}, 600
	if testing.Short() {
		problems = 120
	}
	for i := range problems {
		p := testkit.Problem(r, 1+i%12)
		if i%15 == 0 { // The widest boards reach the top bit of each mask.
			p = testkit.Completion(r, 32-i/15%20, 10)
		}
		want, err := new(backtrack.Bitmask).Count(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		byRows, byColumns := cells.New(p, p.Symmetries()).Boxes(), sheetBoxes(p, float64(i%7*100))
		for name, e := range all {
			if got := countBoxes(t, e, byRows...); got != want {
				t.Fatalf("%s, by rows, %+v: counted %d, want %d", name, p, got, want)
			}
			if got := countBoxes(t, e, byColumns...); got != want {
				t.Fatalf("%s, by columns, %+v: counted %d, want %d", name, p, got, want)
			}
		}
		if want > 0 {
			groups[fmt.Sprintf("%d %d", p.N%2, p.Symmetries())] = true
		}
	}
	if !testing.Short() && len(groups) < 2*10 {
		t.Errorf("of the 10 groups on odd and even boards, only these had solutions: %v", groups)
	}
}

// sample returns a box from the middle of the work, of one b and some members of a family on each side.
func sample(r *rand.Rand, p board.Problem, members int) cells.Box {
	sheets, _ := cells.ByColumns(p, p.Symmetries()).Sheets(0)
	for {
		box := sheets[len(sheets)/3+r.IntN(len(sheets)/3)].Box()
		if len(box.A) < 100 || len(box.C) < 100 {
			continue
		}
		box.A, box.C = box.A[r.IntN(len(box.A)-members):][:members], box.C[r.IntN(len(box.C)-members):][:members]
		if box.ByB(box.A[0], box.B[0]) != cells.Beaten {
			return box
		}
	}
}

func TestSlowLargeBoardsAgreeWithBatchAndPlain(t *testing.T) {
	testkit.Slow(t)
	r, all := testkit.Random(2), searchers()
	for n, members := range []int{24: 5, 27: 3, 28: 2, 32: 1} {
		if members == 0 {
			continue
		}
		box := sample(r, board.Problem{N: n}, members)
		want := countBoxes(t, all["plain"], box)
		for name, e := range all {
			if name == "plain" {
				continue
			}
			if got := countBoxes(t, e, box); got != want || want == 0 {
				t.Errorf("%s, n=%d: %d, but plain counts %d", name, n, got, want)
			}
		}

		// batch has to list the boards, so it gets the colouring of one solution, and a few of its queens.
		solution, queens := make(board.Board, n), testkit.Completion(r, n, 0).Queens
		for _, q := range queens {
			solution[q.Row] = q.Col
		}
		p := board.Problem{N: n, Queens: queens[23:]}
		space := cells.New(p, []board.Symmetry{board.Identity})
		rows, cols := cells.White(solution)
		one := func(mask uint32, parity int) []cells.Set { return []cells.Set{space.SetOf(mask, parity)} }
		box, want = cells.Box{Space: space, A: one(rows, cells.Even), B: one(cols, cells.Even), C: one(rows, cells.Odd)}, 0
		for rows, cols := range box.Colourings() {
			if err := new(backtrack.Batch).Each(t.Context(), box.Coloured(rows, cols), func(board.Board) bool { want++; return true }); err != nil {
				t.Fatal(err)
			}
		}
		for name, e := range all {
			if got := countBoxes(t, e, box); got != want || want < 20 {
				t.Errorf("%s, %+v: %d, but batch lists %d", name, p, got, want)
			}
		}
	}
}

// Small boards fill neither the families nor the buckets.
func TestFullFamiliesAndBucketsAgreeWithPlain(t *testing.T) {
	r, all := testkit.Random(3), searchers()
	for _, n := range []int{19, 20, 22} { // The last is too large for twins.
		p := board.Problem{N: n, Blocked: []board.Square{{Row: 1, Col: 3}, {Row: n - 2, Col: 6}}}
		box := sample(r, p, 20)
		box.B = []cells.Set{1<<bits.OnesCount32(uint32(box.A[0])) - 1} // The outermost columns have the most seeds.
		want := countBoxes(t, new(Plain), box)
		delete(all, "plain")
		for name, e := range all {
			if got := countBoxes(t, e, box); got != want || want == 0 {
				t.Errorf("%s, n=%d: %d, but plain counts %d", name, n, got, want)
			}
		}
	}
}

// fillFromCopies fills white's tables for one family on the 8×8 board, from so many copies of an empty seed.
func fillFromCopies(t *testing.T, set kernel.Set, copies int) *Engine {
	t.Helper()
	e := &Engine{placer: placer{set: set}}
	box := cells.New(board.Problem{N: 8}, []board.Symmetry{board.Identity}).Boxes()[3]
	e.prepare(t.Context(), box)
	s := &e.sides[white]
	s.cover(&set, box.C, 0)
	s.seeds = seeds{lists: []list{{0, copies, true}}, rising: make([]uint32, copies), falling: make([]uint32, copies)}
	length := e.order.cells()
	e.whites = e.whites[:s.atOnce*length]
	var runs []run
	for table := range slices.Chunk(e.whites, length) {
		runs = append(runs, run{table: table})
	}
	e.fill(s, 0, runs)
	return e
}

func TestCountsPass16Bits(t *testing.T) {
	const copies = 100_001
	for _, set := range kernel.Variants() {
		once, many := fillFromCopies(t, set, 1), fillFromCopies(t, set, copies)
		if once.whites[1][0] == 0 || many.err != nil {
			t.Fatalf("%s: one seed gives %v, and many give the error %v", set.Name, once.whites, many.err)
		}
		for cell, counts := range many.whites {
			for lane, got := range counts[:len(once.sides[white].families[0].Members)] {
				if want := copies * once.whites[cell][lane]; got != want || uint64(got) > many.most {
					t.Errorf("%s, cell %d, lane %d: %d, want %d, under the bound %d", set.Name, cell, lane, got, want, many.most)
				}
			}
		}
	}
}

func TestNoCounterOverflowsInSilence(t *testing.T) {
	for _, set := range kernel.Variants() {
		e := fillFromCopies(t, set, 1)
		e.most = math.MaxUint32
		if e.widen(); e.err != nil || e.most > 6 {
			t.Errorf("%s: a loose bound became %d, with the error %v", set.Name, e.most, e.err)
		}
		e.runs[len(e.runs)-1].table[2][5], e.most = countLimit, looseBound
		if e.widen(); !errors.Is(e.err, engine.ErrOverflow) {
			t.Errorf("%s, a count: got %v", set.Name, e.err)
		}

		e = fillFromCopies(t, set, 1)
		e.sum = math.MaxUint64
		if e.join(e.whites, e.whites, laneOfA{byB: 1}, []cells.Set{1}, 0); !errors.Is(e.err, engine.ErrOverflow) {
			t.Errorf("%s, the sum: got %v", set.Name, e.err)
		}
	}
}

func TestSeedsThatAreNotKeptAreListedAgain(t *testing.T) {
	box := cells.New(board.Problem{N: 12}, []board.Symmetry{board.Identity}).Boxes()[3]
	e := new(Engine)
	e.prepare(t.Context(), box)
	s := &e.sides[white]
	s.cover(&e.set, box.C, 0)
	var tables [][]kernel.Counts
	for _, taken := range []int{0, mostSeeds} {
		s.seeds.reset(box.Space, box.B[0], 1)
		s.seeds.rising, s.seeds.falling = make([]uint32, taken), make([]uint32, taken)
		for range 2 {
			table := make([]kernel.Counts, e.order.cells())
			e.fill(s, 0, []run{{rows: box.A[0], table: table}})
			tables = append(tables, table)
		}
		if kept := s.seeds.lists[0].kept; kept != (taken == 0) {
			t.Errorf("with %d seeds before them, kept is %v", taken, kept)
		}
	}
	for i, table := range tables {
		if !slices.Equal(table, tables[0]) || !slices.ContainsFunc(table, func(c kernel.Counts) bool { return c[0] > 0 }) {
			t.Errorf("table %d is %v, and the first %v", i, table, tables[0])
		}
	}
}

// stopsAfter is a context that ends at its so-manyth look.
type stopsAfter struct {
	context.Context
	looks *int
}

func (c stopsAfter) Err() error {
	if *c.looks--; *c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnEngineThatWasStoppedCountsRightly(t *testing.T) {
	box, e := sample(testkit.Random(4), board.Problem{N: 24}, 16), new(Engine)
	want := countBoxes(t, new(Engine), box)
	for stop := range 6 {
		if _, err := e.CountBox(stopsAfter{t.Context(), &stop}, box); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
		if got := countBoxes(t, e, box); got != want {
			t.Errorf("counted %d, want %d", got, want)
		}
	}
}
