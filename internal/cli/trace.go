package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/nqueens/nqueens/internal/analysis/trace"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

func traceCommand() command {
	return command{
		name: "trace", args: "[PROBLEM]", summary: "print a search step by step, with its reasons",
		details: "It follows a strategy up to the first solution: by default scan, or dpll with clauses, or under another rule\n" +
			"tightest, whose steps are hints for a puzzle.\nThe choices are " + text.All(strategy.Traceable()) + ".",
		examples: []string{
			"trace 4", "trace 4 --boards --limit 6", "trace 4 --all --plot tree.svg", "trace 5 -s columns --all -f csv",
			"trace 6 -s tightest", "trace 8 -s scan -s dpll -s hill -o search.html",
		},
		options: new(traceOptions),
	}
}

type traceOptions struct {
	givens             givenFlags
	table              table.Format
	strategies         []string
	all, boards, plain bool
	plot               string
	limit              int
	seed               uint64
}

func (o *traceOptions) declare(f *flagSet) {
	f.in(groupMain).StringArrayVarP(&o.strategies, "strategy", "s", nil, "the strategy `SPEC` to follow; a page (-f html) shows several side by side")
	f.in(groupMain).offer("strategy", strategy.Traceable())
	f.in(groupMain).BoolVar(&o.all, "all", false, "go on through all solutions")
	f.in(groupMain).BoolVar(&o.boards, "boards", false,
		"show the board at each step, with the attacks marked; in CSV and JSON, just its queens")
	f.in(groupOutput).BoolVar(&o.plain, "plain", false, "with --boards, just the queens in every format")
	f.in(groupOutput).StringVar(&o.plot, "plot", "",
		"draw the search tree, or a heuristic's energy, in `FILE`, which ends in .svg, .png or .pdf")
	f.in(groupMain).number(&o.limit, "limit", "", 1, math.MaxInt,
		fmt.Sprintf("stop after `K` steps; a page holds %d by default, and at most %d", trace.DefaultPageSteps, trace.MostPageSteps))
	f.seed(&o.seed)
	f.tableFormat(&o.table)
	o.givens.declare(f)
	f.declareWork()
}

func (o *traceOptions) run(ctx context.Context, c *call) error {
	recipes, err := o.recipes(ctx, c)
	if err != nil {
		return err
	}
	isPage := o.table.Name == table.HTML
	if len(recipes) > 1 && !isPage {
		return errors.New("a table follows one strategy; -f html shows several side by side")
	}
	if len(recipes) > 1 && o.plot != "" {
		return errors.New("--plot draws one strategy")
	}
	if o.plot != "" { // It comes before the table, so that a refusal does too.
		if err := o.draw(ctx, c, recipes[0]); err != nil {
			return err
		}
	}
	if isPage {
		return o.writePage(ctx, c, recipes)
	}
	return o.print(ctx, c, recipes[0])
}

// recipes returns one for each strategy.
func (o *traceOptions) recipes(ctx context.Context, c *call) (recipes []*strategy.Recipe, err error) {
	p, err := c.problem(ctx, c.args, o.givens)
	if err != nil {
		return nil, err
	}
	specs, goal := o.strategies, strategy.Solve
	if len(specs) == 0 {
		specs = []string{string(strategy.Auto)}
	}
	if o.all {
		goal = strategy.List
	}
	for _, spec := range specs {
		r, err := strategy.ForTrace(p, strategy.Options{Strategy: strategy.Spec(spec), Seed: o.seed}, goal)
		if err != nil {
			return nil, err
		}
		recipes = append(recipes, r)
	}
	return recipes, nil
}

func (o *traceOptions) print(ctx context.Context, c *call, r *strategy.Recipe) error {
	steps := trace.NewSteps(r)
	t := table.Table{Columns: steps.Columns()}
	marked := o.boards && o.table.ForPeople && !o.plain
	frames := trace.NewFrames(r, marked)
	if o.boards {
		t.Columns = append(t.Columns, table.Column{Name: "Board", Board: marked || o.table.Name == "table"})
	}
	if marked {
		t.Notes = frames.Legend()
	}
	var end searchEnd
	t.Rows = func(yield func([]string) bool) {
		end = o.follow(ctx, r, func(e event.Event) bool {
			if o.boards {
				return yield(append(steps.Row(e), frames.After(e)))
			}
			return yield(steps.Row(e))
		})
	}
	if err := cmp.Or(o.table.Write(c.stdout, t), end.err); err != nil {
		return err
	}
	switch end.Ending {
	case trace.GoesOn:
		c.note("the search goes on past step %d", end.steps)
	case trace.NoSolution:
		c.note("the search ended with no solution")
	case trace.GaveUp:
		c.say("no answer: %s gave up after %s, which proves nothing", r.Spec, text.Plural(end.steps, "step"))
		return verdict(exitStopped)
	}
	return nil
}

// writePage has a heuristic's status only if every strategy gave up.
func (o *traceOptions) writePage(ctx context.Context, c *call, recipes []*strategy.Recipe) error {
	endings, err := trace.WritePage(ctx, c.stdout, recipes, o.limit)
	if err != nil {
		return err
	}
	gaveUp := 0
	for i, ending := range endings {
		switch ending {
		case trace.GoesOn:
			c.note("the search of %s goes on past the end of the page", recipes[i].Spec)
		case trace.GaveUp:
			c.say("no answer: %s gave up, which proves nothing", recipes[i].Spec)
			gaveUp++
		}
	}
	if gaveUp == len(endings) {
		return verdict(exitStopped)
	}
	return nil
}

type searchEnd struct {
	trace.Ending
	steps int
	err   error
}

// follow passes on the steps up to the limit.
func (o *traceOptions) follow(ctx context.Context, r *strategy.Recipe, yield func(event.Event) bool) (end searchEnd) {
	end.Ending, end.err = trace.Follow(ctx, r, func(e event.Event) bool {
		if o.limit > 0 && end.steps == o.limit {
			return false
		}
		end.steps++
		return yield(e)
	})
	return end
}

func (o *traceOptions) draw(ctx context.Context, c *call, r *strategy.Recipe) error {
	file, kind, err := c.createPicture(o.plot)
	if err != nil {
		return err
	}
	picture := trace.NewPicture(r)
	end := o.follow(ctx, r, func(e event.Event) bool { err = picture.Add(e); return err == nil })
	if err != nil {
		return fmt.Errorf("%w; --limit %d draws its start, or take a smaller board or place a --queen", err, end.steps-1)
	}
	if end.err != nil {
		return end.err
	}
	return picture.Draw(file, kind, end.Ending)
}
