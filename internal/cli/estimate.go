package cli

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/nqueens/nqueens/internal/estimate"
	"github.com/nqueens/nqueens/internal/strategy"
	"github.com/nqueens/nqueens/internal/table"
	"github.com/nqueens/nqueens/internal/text"
)

func estimateCommand() command {
	return command{
		name: "estimate", args: "PROBLEM", summary: "estimate what a count would find, and how long it would take",
		details:  "Knuth's random probes give the solutions, and the nodes of a plain row-by-row search.",
		examples: []string{"estimate 12 --probes 100000", "estimate 24", "estimate 16 -s sat -f csv"},
		options:  &estimateOptions{probes: 1 << 22},
	}
}

type estimateOptions struct {
	engine engineFlags
	givens givenFlags
	table  table.Format
	probes int
}

func (e *estimateOptions) declare(f *flagSet) {
	e.engine.declare(f)
	f.number(&e.probes, "probes", "", 100, 2e9, "the number `K` of random probes")
	f.tableFormat(&e.table)
	e.givens.declare(f)
	f.declareWork()
}

func (e *estimateOptions) run(ctx context.Context, c *call) error {
	o, err := e.engine.options(c)
	if err != nil {
		return err
	}
	p, err := c.problem(ctx, c.args, e.givens)
	if err != nil {
		return err
	}
	r, err := strategy.Choose(p, o, strategy.Count)
	if err != nil {
		return err
	}
	c.startProgress("probing")
	cost, err := estimate.Seconds(ctx, r, o.Seed, time.Second)
	if err != nil {
		return err
	}
	tree, err := estimate.Probe(ctx, p, e.probes, o.Seed, cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)))
	if err != nil {
		return err
	}
	threads := r.Threads

	number := func(v float64) string { return strconv.FormatFloat(v, 'g', 4, 64) }
	name, seconds := "seconds", func(v float64) string { return number(v / float64(threads)) }
	if e.table.ForPeople {
		name, seconds = "time", func(v float64) string { return roughly(v / float64(threads)) }
	}
	row := func(name string, v estimate.Value, write func(float64) string) []string {
		return []string{name, write(v.Mean), write(v.Low), write(v.High)}
	}
	rows := [][]string{
		row("solutions", tree.Solutions, number), row("nodes", tree.Nodes, number), row(name, cost, seconds),
		row("core-hours", cost, func(v float64) string { return number(v / 3600) }),
	}
	const fewHits = 100
	if tree.Hits == 0 { // That is no evidence of none.
		rows[0] = []string{"solutions", "", "", ""}
	}
	if tree.Hits < fewHits {
		c.note("%d of %d probes reached a solution, too few to tell how many there are", tree.Hits, tree.Probes)
	}
	c.bar.stop()
	return e.table.Write(c.stdout, table.Table{
		Columns: []table.Column{{Name: "quantity"}, {Name: "estimate", Numeric: true}, {Name: "low", Numeric: true}, {Name: "high", Numeric: true}},
		Rows:    slices.Values(rows),
		Notes: []string{
			fmt.Sprintf("Low to high is a 95%% interval. The nodes are those of a plain row-by-row search, from %d probes.", tree.Probes),
			fmt.Sprintf("The time is for a count by %s on %s of this machine.", r.Spec, text.Plural(threads, "thread")),
		},
	})
}
