package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/nqueens/nqueens/internal/search/strategy"
)

// childCommand does one run of an experiment for the process that started it. It is not for users.
const childCommand = "__run"

func compareCommand() command {
	return command{
		name: "compare", args: "PROBLEM...", summary: "time strategies side by side, and check that they agree",
		details: "Each run is a process of its own. Repeat -s to choose the strategies; 'sat:*' is every encoding.\n" +
			"--encoder and --program add your own. With --dir, a later command runs only what is new.\n" +
			"Answers are checked against each other, listings as sets of boards; a disagreement exits with 4.",
		examples: []string{
			"compare 4..10", "compare 6..8 -s 'sat:*' --repeat 3 --plot encodings.svg",
			"compare 10..50:10 --task encode --wide --metric clauses",
			"compare 20..60:20 -s sat -s local --seeds 5 --timeout 10s --dir luck -f csv",
		},
		options: &compareOptions{repeat: 1, seeds: 1},
	}
}

type compareOptions struct {
	experiment           experimentFlags
	givens               givenFlags
	goal                 string
	repeat, seeds, limit int
	memory               bytesValue
	unique, noSkip       bool
}

func (o *compareOptions) declare(f *flagSet) {
	f.in(groupMain).choice(&o.goal, "task", "", "task", []string{"solve", "all", "count", "encode"},
		"what to time, `TASK`: %s (default: all on plain boards up to n=16, else solve)")
	f.in(groupMain).number(&o.limit, "limit", "", 1, math.MaxInt,
		"stop each listing after `K` boards; the task is then all")
	f.in(groupMain).number(&o.repeat, "repeat", "", 1, 1e6, "do each run `R` times, for the median and the spread")
	f.in(groupTuning).number(&o.seeds, "seeds", "", 1, 1e6, "do each run with `K` seeds, counting up from --seed")
	f.in(groupTuning).Var(&o.memory, "memory", "stop a run whose resident memory passes `SIZE`, such as 500M or 2G")
	f.in(groupMain).BoolVar(&o.unique, "unique", false, uniqueUsage)
	f.in(groupTuning).BoolVar(&o.noSkip, "no-skip", false, "run every size, also after a time-out (the default for the task solve)")
	o.givens.declare(f)
	o.experiment.declare(f)
	o.experiment.show.declareView(f)
}

func (o *compareOptions) run(ctx context.Context, c *call) error {
	e, err := o.experiment.experiment(c)
	if err != nil {
		return err
	}
	e.Goal, e.Unique, e.Repeat, e.Memory = strategy.Goal(o.goal), o.unique, o.repeat, int64(o.memory)
	e.NoSkip = o.noSkip
	if o.limit > 0 {
		if e.Goal, e.Limit = cmp.Or(e.Goal, strategy.List), uint64(o.limit); e.Goal != strategy.List {
			return fmt.Errorf("--limit stops a listing, and cannot go with --task %s", o.goal)
		}
	}
	for i := 1; i < o.seeds; i++ {
		e.Seeds = append(e.Seeds, e.Seeds[0]+uint64(i))
	}
	if len(c.args) == 0 && c.isTyped() {
		return errors.New("compare needs problems, such as 4..12 or a directory of instances")
	}
	set, err := c.instances(ctx, c.args, o.givens)
	if err != nil {
		return err
	}
	e.Compare(set.Instances)
	return o.experiment.conduct(ctx, c, e)
}
