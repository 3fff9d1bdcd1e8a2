package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

func mergeCommand() command {
	return command{
		name: "merge", args: "RUN...", summary: "print the total of a saved count, or what is missing",
		details: "RUN is a directory from 'count --dir' or 'submit'; merge only reads it. While a task is missing there is no total,\n" +
			"and the exit status is 3. Another --seed audits other tasks.",
		examples: []string{"merge run12", "merge run12 --audit 20"},
		options:  new(mergeOptions),
	}
}

type mergeOptions struct {
	engine engineFlags
	audit  int
}

func (m *mergeOptions) declare(f *flagSet) {
	f.in(groupMain).number(&m.audit, "audit", "", 1, math.MaxInt,
		"recount `K` saved tasks, drawn at random, with another engine")
	m.engine.declare(f)
	f.declareWork()
}

func (m *mergeOptions) run(ctx context.Context, c *call) error {
	o, err := m.engine.options(c)
	if err != nil {
		return err
	}
	if len(c.args) == 0 {
		return errors.New("name the directory of a count, as in 'nqueens merge RUN'")
	}
	if o.Strategy != "" && m.audit == 0 {
		return errors.New("a strategy is for --audit, and merge counts nothing without it")
	}
	if err := c.guard.addStores(c.args...); err != nil {
		return err
	}
	c.startProgress("merging")
	saved, err := checkpoint.Open(c.args...)
	if err == nil {
		err = c.load(ctx, saved)
	}
	if err != nil {
		return err
	}
	status, err := saved.Merge(ctx, saved.Shards)
	if m.audit > 0 && (err == nil || isWrong(err)) { // An audit can say which task has made a total wrong.
		if found := m.recount(ctx, c, saved, o); isWrong(found) {
			err = found
		} else {
			err = errors.Join(err, found)
		}
	}
	if err != nil {
		return err
	}
	if status.Total == nil {
		return unfinished{status, saved.Shards}
	}
	return c.print("%v\n", status.Total)
}

func (m *mergeOptions) recount(ctx context.Context, c *call, saved *checkpoint.Store, o strategy.Options) error {
	audited, err := saved.Audit(ctx, m.audit, o, c.startProgress("auditing"))
	if err == nil && len(audited) == 0 {
		c.note("audit: no task is saved")
	}
	for _, by := range slices.Sorted(maps.Keys(audited)) {
		c.note("audit: %s recounted by %s, with no difference", text.Plural(audited[by], "task"), by)
	}
	return err
}

// unfinished is the error for a run with tasks missing.
type unfinished struct {
	checkpoint.Status
	shards int
}

func (u unfinished) Error() string {
	done := text.Plural(u.Done, "task")
	if u.Tasks > 0 {
		done = fmt.Sprintf("%d of %s", u.Done, text.Plural(u.Tasks, "task"))
	}
	lines := []string{fmt.Sprintf("no total yet: %s saved, about %.3g%% of the work", done, min(100*u.Share, 99.9))}
	if u.Share > 0 {
		lines = append(lines, fmt.Sprintf("time left: about %s on one thread", roughly(u.Seconds*math.Max(1-u.Share, 0)/u.Share)))
	}
	if u.shards > 0 {
		lines = append(lines, fmt.Sprintf("missing shards, of %d: %s", u.shards, checkpoint.Ranges(u.Missing)))
	}
	return strings.Join(lines, "\n")
}
