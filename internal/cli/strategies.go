package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/table"
)

func strategiesCommand() command {
	return command{
		name: "strategies", summary: "list the strategies and their options",
		details:  "A SPEC for -s is a strategy, with options after colons for a SAT solver: sat:pairwise:single.",
		examples: []string{"strategies"},
		flags:    []string{tableFormat, "output"},
		run:      strategies,
	}
}

func strategies(_ context.Context, c *call) error {
	if len(c.args) > 0 {
		return errors.New("strategies takes no arguments")
	}
	f, err := table.Find(c.format)
	if err != nil {
		return err
	}
	var rows [][]string
	for _, s := range nqueens.Strategies() {
		rows = append(rows, []string{s.Name, "strategy", s.About})
	}
	for _, o := range nqueens.SATOptions() {
		rows = append(rows, []string{o.Name, "SAT option", o.About})
	}
	return f.Write(c.stdout, table.Table{
		Columns: []table.Column{{Name: "name"}, {Name: "kind"}, {Name: "method"}}, Rows: slices.Values(rows),
		Notes: []string{"Options follow a SAT solver's name after colons, as in: -s sat:pairwise:single"},
	})
}
