package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/suggest"
	"github.com/nqueens/nqueens/internal/table"
)

func traceCommand() command {
	return command{
		name: "trace", args: "[PROBLEM]", summary: "print a textbook search, step by step",
		details:  "It follows -s scan (the default), arrays or columns, up to the first solution.",
		examples: []string{"trace 4", "trace 4 --boards --limit 6", "trace 5 -s columns --all -f csv"},
		options:  new(traceOptions),
	}
}

type traceOptions struct {
	givens      givenFlags
	table       table.Format
	strategies  []string
	all, boards bool
	limit       int
}

func (o *traceOptions) declare(f *flagSet) {
	f.StringArrayVarP(&o.strategies, "strategy", "s", nil, "the textbook program `NAME` to follow")
	f.offer("strategy", tracedNames())
	f.BoolVar(&o.all, "all", false, "go on through all solutions")
	f.BoolVar(&o.boards, "boards", false, "show the board at each step")
	f.number(&o.limit, "limit", "", 1, math.MaxInt, "stop after `K` steps")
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
	if err == nil {
		err = engine.Takes(p)
	}
	if err != nil {
		return err
	}

	t := table.Table{Columns: []table.Column{{Name: "Row", Numeric: true}, {Name: "Column Tried", Numeric: true}, {Name: "Action"}}}
	if o.boards {
		t.Columns = append(t.Columns, table.Column{Name: "Board"})
	}
	steps, solved, cut := 0, false, false
	var searchErr error
	t.Rows = func(yield func([]string) bool) {
		searchErr = engine.Trace(ctx, p, func(step backtrack.Step) bool {
			if cut = steps == o.limit && o.limit > 0; cut || ctx.Err() != nil {
				return false
			}
			steps, solved = steps+1, solved || step.Action == backtrack.Solution
			for _, row := range o.stepRows(p, step) {
				if !yield(row) {
					return false
				}
			}
			return o.all || !solved
		})
	}
	if err := cmp.Or(o.table.Write(c.stdout, t), searchErr, ctx.Err()); err != nil {
		return err
	}
	if cut {
		c.note("the search goes on past these %d steps", steps)
	} else if !solved {
		c.note("the search ended with no solution")
	}
	return nil
}

func tracedNames() []string {
	return []string{backtrack.Scan: "scan", backtrack.Arrays: "arrays", backtrack.Columns: "columns"}
}

func (o *traceOptions) tracedEngine() (*backtrack.Textbook, error) {
	if len(o.strategies) > 1 {
		return nil, errors.New("trace follows one strategy")
	}
	if len(o.strategies) == 0 || o.strategies[0] == "auto" {
		return new(backtrack.Textbook), nil
	}
	names := tracedNames()
	name, err := suggest.Name("strategy to trace", o.strategies[0], names...)
	return &backtrack.Textbook{Program: backtrack.Program(slices.Index(names, name))}, err
}

// stepRows has one row for a step, but in a terminal table a board takes a row for each of its own.
func (o *traceOptions) stepRows(p board.Problem, step backtrack.Step) [][]string {
	action := [...]string{
		backtrack.Place: "place", backtrack.Attacked: "attacked by " + step.Attacker.String(), backtrack.RuledOut: "ruled out",
		backtrack.Backtrack: "backtrack", backtrack.Solution: "solution",
	}[step.Action]
	first := []string{strconv.Itoa(step.Square.Row), strconv.Itoa(step.Square.Col), action}
	if step.Action == backtrack.Solution {
		first[0], first[1] = "", ""
	}
	if !o.boards {
		return [][]string{first}
	}
	cells := bytes.Repeat([]byte("."), p.N*p.N)
	for _, q := range slices.Concat(p.Queens, step.Queens) {
		cells[q.Row*p.N+q.Col] = 'Q'
	}
	grid := slices.Collect(slices.Chunk(cells, p.N))
	if o.table.Name != "table" {
		return [][]string{append(first, string(bytes.Join(grid, []byte("/"))))}
	}
	var rows [][]string
	for _, line := range append(grid, nil) {
		rows, first = append(rows, append(first, string(line))), make([]string, len(first))
	}
	return rows
}
