package frontier

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine"
)

func withMemory(bytes uint64) *Engine { return &Engine{Memory: func() uint64 { return bytes }} }

func plain(piece string, n int) board.Problem {
	return board.Problem{N: n, Rule: board.Rule{Piece: testkit.Piece(piece)}}
}

func counted(t *testing.T, p board.Problem, y board.Symmetry, threads int) *big.Int {
	t.Helper()
	total, err := withMemory(1<<30).CountWhole(t.Context(), p, y, threads, func(float64) {})
	if err != nil {
		t.Fatalf("%+v: %v", p, err)
	}
	return total
}

func published(t *testing.T, largest map[string]int) {
	values := 0
	for _, row := range testkit.Rows(t, "sequences.tsv") {
		if n, _ := strconv.Atoi(row[2]); n >= 1 && n <= largest[row[0]] {
			values++
			if got := counted(t, plain(row[1], n), board.Identity, 1+n%4); got.String() != row[3] {
				t.Errorf("%s, n=%d: got %v, want %s", row[1], n, got, row[3])
			}
		}
	}
	if want := largest["A099152"] + largest["A002464"]; values != want {
		t.Errorf("%d values were counted, want %d", values, want)
	}
}

func TestPublishedCounts(t *testing.T) { published(t, map[string]int{"A099152": 17, "A002464": 17}) }

func TestSlowTotalsPast64Bits(t *testing.T) {
	testkit.Slow(t)
	published(t, map[string]int{"A099152": 19, "A002464": 23})
	if got, want := counted(t, plain("rook", 25), board.Identity, 2), new(big.Int).MulRange(1, 25); got.Cmp(want) != 0 {
		t.Errorf("25 rooks: got %v, want %v", got, want)
	}
}

func TestSlowPieceTooLargeFor64Bits(t *testing.T) {
	testkit.Slow(t)
	if _, err := withMemory(1<<30).Count(t.Context(), plain("rook", 21)); !errors.Is(err, engine.ErrOverflow) {
		t.Errorf("got %v, want an overflow", err)
	}
}

func TestHalfTooLargeForItsCounts(t *testing.T) {
	planned, _ := plan(plain("semiqueen", 8))
	h := planned.(*byDiagonals).near
	if err := h.rows.list(t.Context()); err != nil {
		t.Fatal(err)
	}
	h.blocks[kind{}].counts = []count{topBit / 2}
	if err := h.sweep(t.Context(), &job{threads: 1, advance: func(float64) {}}, 0); !errors.Is(err, engine.ErrOverflow) {
		t.Errorf("got %v, want an overflow", err)
	}
}

// randomProblem has a few givens, and often their images under a symmetry.
func randomProblem(r *rand.Rand, piece string, n int) board.Problem {
	p, y := plain(piece, n), board.Symmetry(r.IntN(8))
	squares := func(number int) (all []board.Square) {
		for range number {
			s := board.Square{Row: r.IntN(n), Col: r.IntN(n)}
			all = append(all, s, y.Square(s, n))
		}
		return all
	}
	p.Queens, p.Blocked = squares(r.IntN(2)), squares(r.IntN(4))
	if r.IntN(4) == 0 {
		p.Diagonals = []board.Diagonal{{Rising: r.IntN(2) == 0, Index: r.IntN(2*n - 1)}}
	}
	return p
}

func TestRandomGivensAgainstBruteForce(t *testing.T) {
	pieces := []string{"semiqueen", "semiqueen", "semiqueen", "rook", "rook+king", "rook+knight", "rook+king+leaper:2,3", "rook+leaper:1,5", "rook+leaper:2,2"}
	r, symmetric := testkit.Random(1), 0
	for i := range 600 {
		p := randomProblem(r, pieces[r.IntN(len(pieces))], 1+i%7)
		all := testkit.BruteForce(p)
		for _, y := range p.Symmetries() {
			want := len(slices.DeleteFunc(slices.Clone(all), func(b board.Board) bool { return !y.Keeps(b) }))
			if got := counted(t, p, y, 1+i%3); got.Cmp(big.NewInt(int64(want))) != 0 {
				t.Fatalf("%+v, symmetry %d: got %v, want %d", p, y, got, want)
			}
			if y != board.Identity && want > 0 {
				symmetric++
			}
		}
	}
	if symmetric < 60 {
		t.Errorf("only %d counts of symmetric boards were above 0", symmetric)
	}
}

// At this size a block has several bands. The two parts have none of the symmetries that the whole has.
func TestBoardsWithAndWithoutASquareAddUp(t *testing.T) {
	whole, square := plain("semiqueen", 16), board.Square{Row: 3, Col: 9}
	without := whole
	without.Blocked = []board.Square{square}
	got := new(big.Int).Add(counted(t, whole.With(square), board.Identity, 2), counted(t, without, board.Identity, 3))
	if want := counted(t, whole, board.Identity, 1); got.Cmp(want) != 0 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRefusals(t *testing.T) {
	for _, p := range []board.Problem{plain("semiqueen", 22), plain("rook+knight", 22), plain("rook+leaper:1,20", 30), plain("rook", 31)} {
		if err := withMemory(100 << 20).Takes(p); !errors.Is(err, backtrack.ErrTooLarge) {
			t.Errorf("%+v: got %v, want too large", p, err)
		}
	}
	for _, piece := range []string{"queen", "semiqueen+king", "rook+nightrider"} {
		if err := withMemory(100 << 20).Takes(plain(piece, 5)); !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("%s: got %v, want unsupported", piece, err)
		}
	}
}

func TestProgressAndStopping(t *testing.T) {
	for _, p := range []board.Problem{plain("semiqueen", 12), plain("rook+knight", 12)} {
		done := 0.0
		if _, err := withMemory(1<<30).CountWhole(t.Context(), p, board.Identity, 2, func(share float64) { done += share }); err != nil || math.Abs(done-1) > 0.01 {
			t.Errorf("%v: the shares add up to %v, with error %v", p.Rule, done, err)
		}
		for _, y := range []board.Symmetry{board.Identity, board.HalfTurn} {
			ctx, stop := context.WithCancel(t.Context())
			if _, err := withMemory(1<<30).CountWhole(ctx, p, y, 2, func(float64) { stop() }); !errors.Is(err, context.Canceled) {
				t.Errorf("%v, symmetry %d: got %v, want it stopped", p.Rule, y, err)
			}
			stop()
		}
	}
}
