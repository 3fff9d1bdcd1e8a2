package nqueens_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

var turns = map[string]board.Symmetry{"half-turn": board.HalfTurn, "quarter-turn": board.QuarterTurn}

func TestPublishedSymmetricCounts(t *testing.T) {
	largest, compared := map[string]int{"half-turn": 22, "quarter-turn": 37, "distinct": 17}, 0
	for _, row := range testkit.Rows(t, "sequences.tsv") {
		if n, _ := strconv.Atoi(row[2]); 0 < n && n <= largest[row[1]] && (n < 17 || !testing.Short()) {
			o := nqueens.Options{Symmetry: turns[row[1]], Unique: row[1] == "distinct"}
			if got := count(t, board.Problem{N: n}, o); fmt.Sprint(got) != row[3] {
				t.Errorf("%s, n=%d: %d, want %s", row[1], n, got, row[3])
			}
			compared++
		}
	}
	if compared < 48 {
		t.Errorf("only %d counts were compared", compared)
	}
}

func TestSymmetricBoardsByEveryKindOfEngine(t *testing.T) {
	r := testkit.Random(7)
	for i := range 120 {
		p := testkit.Problem(r, 4+i%6)
		if i < 9 {
			p = board.Problem{N: 1 + i}
		}
		all := testkit.BruteForce(p)
		for _, turn := range turns {
			want := slices.DeleteFunc(slices.Clone(all), func(b board.Board) bool { return !turn.Keeps(b) })
			for _, strategy := range []nqueens.Strategy{"auto", "sat", "colours", "bitmask"} {
				c := contender{Options: nqueens.Options{Strategy: strategy, Symmetry: turn, Check: i%4 == 0}, ordered: strategy != "sat"}
				c.answers(t, p, want)
				c.Unique = true
				c.answers(t, p, leastOfEachClass(p, want))
			}
		}
	}
}

// A count this large is cut into pieces, and takes its classes from Burnside's lemma.
func TestClassesOfSymmetricBoardsAreCountedAsTheyAreListed(t *testing.T) {
	for name, turn := range turns {
		p, o := board.Problem{N: 20}, nqueens.Options{Symmetry: turn, Unique: true}
		if got, want := count(t, p, o), len(list(t, p, o)); got != uint64(want) || want == 0 {
			t.Errorf("%s: counted %d and listed %d", name, got, want)
		}
	}
}

func TestOneSymmetricBoardOfEachSize(t *testing.T) {
	for n := 12; n <= 66; n++ {
		for name, turn := range turns {
			b, err := nqueens.Solve(t.Context(), board.Problem{N: n}, nqueens.Options{Symmetry: turn})
			if none := turn == board.QuarterTurn && n%4 > 1; none != errors.Is(err, nqueens.ErrNoSolution) || !none && (!b.Solves(board.Problem{N: n}) || !turn.Keeps(b)) {
				t.Errorf("%s, n=%d: %v, %v", name, n, b, err)
			}
		}
	}
}
