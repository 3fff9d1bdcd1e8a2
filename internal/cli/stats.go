package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/remainder"
)

// watch connects a search to the progress bar, and returns the function that prints its figures.
func (c *call) watch(o *nqueens.Options, label string) (report func()) {
	o.Progress, o.Stats = c.startProgress(label), new(nqueens.Stats)
	return func() {
		if c.stats && o.Stats.Strategy != "" {
			c.printStats(*o.Stats)
		}
	}
}

func (c *call) printStats(s nqueens.Stats) {
	var lines strings.Builder
	line := func(name, value string) { fmt.Fprintf(&lines, "%-13s %s\n", name, value) }
	line("strategy", string(s.Strategy))
	if s.Kernel != "" {
		line("kernel", s.Kernel)
	}
	line("threads", fmt.Sprint(s.Jobs))
	line("symmetries", fmt.Sprint(s.Symmetries))
	line("tasks", fmt.Sprint(s.Tasks))
	if s.Nodes > 0 {
		line("nodes", fmt.Sprint(s.Nodes))
	}
	if s.Levels != nil {
		line("by level", strings.Trim(fmt.Sprint(s.Levels), "[]"))
	}
	if s.Clauses > 0 {
		line("variables", fmt.Sprint(s.Variables))
		line("clauses", fmt.Sprint(s.Clauses))
		line("encoding", s.EncodeTime.Round(time.Microsecond).String())
	}
	if s.Propagations > 0 {
		line("conflicts", fmt.Sprint(s.Conflicts))
		line("decisions", fmt.Sprint(s.Decisions))
		line("propagations", fmt.Sprint(s.Propagations))
	}
	line("time", s.Elapsed.Round(time.Microsecond).String())
	c.bar.stop()
	_, _ = c.stderr.Write([]byte(lines.String()))
}

// warnOfLongCheck speaks up when the slower engine must list about as many boards as at n=15, or more.
func (c *call) warnOfLongCheck(p board.Problem) {
	const manyBoards = 1e6
	if c.check && (p.Left() > remainder.MaxMask || remainder.Guess(remainder.Of(p).Masks()).Boards > manyBoards) {
		c.note("--check has a SAT solver find every board of n=%d, which may take very long; --timeout sets a limit", p.N)
	}
}
