package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/analysis/trace"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

func traceCommand() command {
	return command{
		name: "trace", args: "[PROBLEM]", summary: "print a textbook search, step by step",
		details:  "It follows -s scan (the default), arrays or columns, up to the first solution.",
		examples: []string{"trace 4", "trace 4 --boards --limit 6", "trace 4 --all --plot tree.svg", "trace 5 -s columns --all -f csv"},
		options:  new(traceOptions),
	}
}

type traceOptions struct {
	givens             givenFlags
	table              table.Format
	strategies         []string
	all, boards, plain bool
	plot               string
	limit              int
}

func (o *traceOptions) declare(f *flagSet) {
	f.in(groupMain).StringArrayVarP(&o.strategies, "strategy", "s", nil, "the textbook program `NAME` to follow")
	f.in(groupMain).offer("strategy", tracedNames())
	f.in(groupMain).BoolVar(&o.all, "all", false, "go on through all solutions")
	f.in(groupMain).BoolVar(&o.boards, "boards", false,
		"show the board at each step, with the attacks marked; in CSV and JSON, just its queens")
	f.in(groupOutput).BoolVar(&o.plain, "plain", false, "with --boards, just the queens in every format")
	f.in(groupOutput).StringVar(&o.plot, "plot", "", "draw the search tree in `FILE`, which ends in .svg, .png or .pdf")
	f.in(groupMain).number(&o.limit, "limit", "", 1, math.MaxInt, "stop after `K` steps")
	f.tableFormat(&o.table)
	o.givens.declare(f)
	f.declareWork()
}

func (o *traceOptions) run(ctx context.Context, c *call) error {
	engine, err := o.tracedEngine()
	if err != nil {
		return err
	}
	p, err := c.problem(ctx, c.args, o.givens)
	if err == nil && !p.Classic() {
		err = errors.New("trace follows the textbook programs, which know only the classic rule and no clauses")
	}
	if err == nil {
		err = engine.Takes(p)
	}
	if err == nil && o.plot != "" {
		err = o.drawTree(ctx, c, engine, p)
	}
	if err != nil {
		return err
	}

	t := table.Table{Columns: []table.Column{{Name: "Row", Numeric: true}, {Name: "Column Tried", Numeric: true}, {Name: "Action"}}}
	marked := o.boards && o.table.ForPeople && !o.plain
	frames := trace.NewFrames(p, marked)
	if o.boards {
		t.Columns = append(t.Columns, table.Column{Name: "Board", Board: marked || o.table.Name == "table"})
	}
	if marked {
		t.Notes = trace.Legend()
	}
	var end searchEnd
	t.Rows = func(yield func([]string) bool) {
		end = o.follow(ctx, engine, p, func(step backtrack.Step) bool {
			if o.boards {
				return yield(append(stepRow(step), frames.After(step)))
			}
			return yield(stepRow(step))
		})
	}
	if err := cmp.Or(o.table.Write(c.stdout, t), end.err); err != nil {
		return err
	}
	if end.cut {
		c.note("the search goes on past step %d", end.steps)
	} else if !end.solved {
		c.note("the search ended with no solution")
	}
	return nil
}

type searchEnd struct {
	steps       int
	solved, cut bool
	err         error
}

// follow passes on the steps that the flags ask for.
func (o *traceOptions) follow(ctx context.Context, engine *backtrack.Textbook, p board.Problem, yield func(backtrack.Step) bool) (end searchEnd) {
	err := engine.Trace(ctx, p, func(step backtrack.Step) bool {
		if end.cut = end.steps == o.limit && o.limit > 0; end.cut || ctx.Err() != nil {
			return false
		}
		end.steps, end.solved = end.steps+1, end.solved || step.Action == backtrack.Solution
		return yield(step) && (o.all || !end.solved)
	})
	end.err = cmp.Or(err, ctx.Err())
	return end
}

// drawTree comes before the table, so that a refusal does too.
func (o *traceOptions) drawTree(ctx context.Context, c *call, engine *backtrack.Textbook, p board.Problem) error {
	file, kind, err := c.createPicture(o.plot)
	if err != nil {
		return err
	}
	tree := trace.NewTree(p, engine.Program)
	end := o.follow(ctx, engine, p, func(step backtrack.Step) bool { err = tree.Add(step); return err == nil })
	switch {
	case err != nil:
		return fmt.Errorf("%w; --limit %d draws its start, or take a smaller board or place a --queen", err, end.steps-1)
	case end.err != nil:
		return end.err
	case !end.cut && !end.solved:
		tree.Leave()
	}
	tree.Cut = end.cut
	return tree.Draw(file, kind)
}

func tracedNames() []string {
	return []string{backtrack.Scan: "scan", backtrack.Arrays: "arrays", backtrack.Columns: "columns"}
}

func (o *traceOptions) tracedEngine() (*backtrack.Textbook, error) {
	if len(o.strategies) > 1 {
		return nil, errors.New("trace follows one strategy")
	}
	if len(o.strategies) == 0 || strategy.Spec(o.strategies[0]).IsAuto() {
		return new(backtrack.Textbook), nil
	}
	names := tracedNames()
	name, err := suggest.Name("strategy to trace", o.strategies[0], names...)
	return &backtrack.Textbook{Program: backtrack.Program(slices.Index(names, name))}, err
}

func stepRow(step backtrack.Step) []string {
	if step.Action == backtrack.Solution {
		return []string{"", "", "solution"}
	}
	return []string{strconv.Itoa(step.Square.Row), strconv.Itoa(step.Square.Col), [...]string{
		backtrack.Place: "place", backtrack.Attacked: "attacked by " + step.Attacker.String(), backtrack.RuledOut: "ruled out", backtrack.Backtrack: "backtrack",
	}[step.Action]}
}
