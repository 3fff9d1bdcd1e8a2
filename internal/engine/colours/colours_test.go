package colours

import (
	"fmt"
	"math/rand/v2"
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
	groups, problems := map[string]bool{}, 900
	if testing.Short() {
		problems = 200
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

// sample returns a box of one a and b and a few c, from the middle of the work.
func sample(r *rand.Rand, p board.Problem, cs int) cells.Box {
	boxes := cells.New(p, p.Symmetries()).Boxes()
	for {
		box := boxes[len(boxes)/2-r.IntN(2)]
		a, b, c := r.IntN(len(box.A)), r.IntN(len(box.B)), r.IntN(len(box.C)-cs)
		box.A, box.B, box.C = box.A[a:a+1], box.B[b:b+1], box.C[c:c+cs]
		if min(box.ByB(box.A[0], box.B[0]), box.ByC(box.A[0], box.C[0])) != cells.Beaten {
			return box
		}
	}
}

func TestSlowLargeBoardsAgreeWithBatchAndPlain(t *testing.T) {
	testkit.Slow(t)
	r, all := testkit.Random(2), searchers()
	for _, n := range []int{24, 27, 28, 32} {
		box := sample(r, board.Problem{N: n}, 1+(32-n)/2)
		want := countBoxes(t, all["plain"], box)
		for name, e := range all {
			if got := countBoxes(t, e, box); name != "plain" && (got != want || want == 0) {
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
			if got := countBoxes(t, e, box); got != want || want < 50 {
				t.Errorf("%s, %+v: %d, but batch lists %d", name, p, got, want)
			}
		}
	}
}
