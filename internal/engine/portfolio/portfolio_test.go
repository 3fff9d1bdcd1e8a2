package portfolio

import (
	"context"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestTheFewestStepsWinHoweverTheyAreSpent(t *testing.T) {
	r := testkit.Random(1)
	for i := range 300 {
		limit, entrants, clocks := Steps(r.IntN(80))*1e6, make([]Member, 4), make([]Steps, 4)
		for j := range entrants {
			total, stride, handicap, answers := Steps(r.IntN(20))*1e6, Steps(1e4+r.IntN(5e6)), Steps(1+r.IntN(3)), r.IntN(3) > 0
			if clocks[j] = total * handicap; !answers {
				clocks[j] = Forever
			}
			entrants[j] = Member{handicap, func(ctx context.Context) bool {
				for left := total; left > 0 && Spend(ctx, min(stride, left)) == nil; {
					left -= min(stride, left)
				}
				return answers
			}}
		}
		want := slices.Index(clocks, slices.Min(clocks))
		if clocks[want] > limit {
			want = -1
		}
		if got := Run(t.Context(), 1+i%4, limit, entrants); got != want {
			t.Fatalf("%v within %d: %d wins, want %d", clocks, limit, got, want)
		}
	}
}

func TestAStoppedRaceHasNoWinner(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	endless := Member{Run: func(ctx context.Context) bool {
		for spent := 0; Spend(ctx, 1e5) == nil; spent++ {
			if spent == 100 {
				stop()
			}
		}
		return true
	}}
	if winner := Run(ctx, 1, Forever, []Member{endless, endless}); winner != -1 {
		t.Error(winner)
	}
}
