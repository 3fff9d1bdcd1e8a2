package diagram

import (
	"reflect"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestAttacksAreDrawnByTheRule(t *testing.T) {
	r := testkit.Random(1)
	for i := range 300 {
		n := 1 + i%8
		p, queen := board.Problem{N: n, Rule: testkit.Rule(r, n)}, board.Square{Row: r.IntN(n), Col: r.IntN(n)}
		m := newMoves(p)
		isReached := m.reach([]board.Square{queen})
		eachSquare(n, func(s board.Square) {
			strokes, attacks := m.onBoard(m.path(queen, s)), p.Attacks(queen, s)
			if s != queen && isReached(s) != attacks {
				t.Fatalf("%v, n=%d: that %v reaches %v is %v", p.Rule, n, queen, s, !attacks)
			}
			if (strokes != nil) != attacks {
				t.Fatalf("%v, n=%d: from %v to %v go the strokes %v", p.Rule, n, queen, s, strokes)
			}
			if attacks && (strokes[0][0] != centreOf(queen) || strokes[len(strokes)-1][1] != centreOf(s)) {
				t.Fatalf("%v, n=%d: the strokes %v do not join %v and %v", p.Rule, n, strokes, queen, s)
			}
		})
	}
}

func TestALineWrapsAroundATorus(t *testing.T) {
	m := newMoves(board.Problem{N: 8, Rule: board.Rule{Torus: true}})
	got := m.onBoard(m.path(board.Square{Row: 2, Col: 7}, board.Square{Row: 3, Col: 0}))
	if want := [][]Point{{{7.5, 2.5}, {8, 3}}, {{0, 3}, {.5, 3.5}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
