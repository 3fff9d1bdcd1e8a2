package proof

import (
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestVersion2(t *testing.T) {
	claim, err := verify(t, "version2/classes", "", nil)
	if err != nil {
		t.Fatal(err)
	}
	if claim.Boards != 10 {
		t.Errorf("got %d boards, want 10", claim.Boards)
	}
	if !claim.StatesClasses || claim.Classes != 2 {
		t.Errorf("got %+v, want 2 classes stated", claim)
	}
}

// withImages adds the images of the givens. Those of diagonals come whole, or as blocked squares.
func withImages(p board.Problem, y board.Symmetry, whole bool) board.Problem {
	n, before := p.N, p
	for _, s := range before.Blocked {
		p.Blocked = append(p.Blocked, y.Square(s, n))
	}
	for _, d := range before.Diagonals {
		top, bottom := d.Ends(n)
		for i, through := range y.Square(top, n).Diagonals(n) {
			if whole && through == y.Square(bottom, n).Diagonals(n)[i] {
				p.Diagonals = append(p.Diagonals, through)
			}
		}
		for at := 0; !whole && at < n*n; at++ {
			s := board.Square{Row: at / n, Col: at % n}
			if through := s.Diagonals(n); through[0] == d || through[1] == d {
				p.Blocked = append(p.Blocked, y.Square(s, n))
			}
		}
	}
	return p
}

func TestClassesAreThoseOfPackageBoard(t *testing.T) {
	r, symmetric := testkit.Random(4), 0
	for i := range 1500 {
		p := withImages(testkit.Problem(r, 1+i%7), board.Symmetry(r.IntN(8)), i%2 == 0)
		want := p.Symmetries()
		if group, _ := symmetriesOf(t.Context(), p); len(group) != len(want) {
			t.Fatalf("%+v: got the symmetries %v, want %v", p, group, want)
		}
		claim, classes := Claim{Problem: p}, 0
		for _, b := range testkit.BruteForce(p) {
			var columns []int32
			for _, col := range b {
				columns = append(columns, int32(col))
			}
			claim.count(t.Context(), columns)
			if b.Least(want) {
				classes++
			}
		}
		if claim.Classes != classes {
			t.Fatalf("%+v: got %d classes, want %d", p, claim.Classes, classes)
		}
		if classes < claim.Boards && !p.Plain() {
			symmetric++
		}
	}
	if symmetric < 20 {
		t.Errorf("only %d problems with givens had a class of several boards", symmetric)
	}
}
