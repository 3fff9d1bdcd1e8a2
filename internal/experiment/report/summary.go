package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A standing is a strategy's record over all instances.
type standing struct {
	strategy          strategy.Spec
	solved, instances int
	// par2 has a PAR-2 score for the best run on every instance, one for the second best, and so on.
	par2 measurements
	rank string
}

// summaryTable ranks the strategies by instances solved, and then by PAR-2: the
// mean time, with twice the time-out for a run that gave no answer.
func summaryTable(instances [][]cell, s experiment.Settings) table.Table {
	penalty := math.Inf(1)
	if s.Timeout > 0 {
		penalty = 2 * s.Timeout.Seconds()
	}
	var standings []standing
	for _, cells := range groupBy(slices.Concat(instances...), func(c cell) strategy.Spec { return c[0].Strategy }) {
		st := standing{strategy: cells[0][0].Strategy, instances: len(cells)}
		rounds := len(slices.MinFunc(cells, func(a, b cell) int { return len(a) - len(b) }))
		st.par2 = make(measurements, rounds)
		for _, c := range cells {
			times := c.times()
			if finite(times.median()) {
				st.solved++
			}
			for i := range st.par2 {
				st.par2[i] += min(times[i], penalty) / float64(len(cells))
			}
		}
		standings = append(standings, st)
	}
	slices.SortStableFunc(standings, func(a, b standing) int {
		return cmp.Or(b.solved-a.solved, cmp.Compare(a.par2.median(), b.par2.median()))
	})
	for i := range standings {
		standings[i].rank = strconv.Itoa(i + 1)
		if i > 0 && standings[i-1].ties(standings[i]) {
			standings[i-1].rank = "=" + strings.TrimPrefix(standings[i-1].rank, "=")
			standings[i].rank = standings[i-1].rank
		}
	}
	t := tabulateForPeople(standings, []column[standing]{
		numberColumn("rank", func(s standing) string { return s.rank }),
		textColumn("strategy", func(s standing) string { return string(s.strategy) }),
		numberColumn("solved", func(s standing) string { return fmt.Sprintf("%d of %d", s.solved, s.instances) }),
		numberColumn("PAR-2", func(s standing) string { return Duration(s.par2.median()) }),
		numberColumn("spread", func(s standing) string { return s.par2.spread() }),
	})
	t.Notes = []string{"PAR-2 is the mean time, with twice the time-out for a run that gave no answer."}
	if s.Timeout == 0 {
		t.Notes = []string{"With no time-out, PAR-2 is the mean time, and is left out unless every run answered."}
	}
	return t
}

func (s standing) ties(next standing) bool {
	if len(s.par2) < runsForWin { // The noise is not known, so only the margin can speak.
		return s.solved == next.solved && s.par2.median()*winMargin >= next.par2.median()
	}
	return s.solved == next.solved && !s.par2.beats(next.par2)
}
