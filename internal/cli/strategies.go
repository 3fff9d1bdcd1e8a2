package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

func strategiesCommand() command {
	return command{
		name: "strategies", summary: "list the strategies and their options",
		details:  "A SPEC for -s is a strategy, with options after colons for a SAT solver: sat:pairwise:single.",
		examples: []string{"strategies"},
		options:  new(strategiesOptions),
	}
}

type strategiesOptions struct{ table table.Format }

func (o *strategiesOptions) declare(f *flagSet) {
	f.tableFormat(&o.table)
	f.declareOutput()
}

func (o *strategiesOptions) run(_ context.Context, c *call) error {
	if len(c.args) > 0 {
		return errors.New("strategies takes no arguments")
	}
	var rows [][]string
	for _, s := range strategy.Names() {
		rows = append(rows, []string{s.Name, "strategy", s.About})
	}
	for _, s := range strategy.SATOptions() {
		rows = append(rows, []string{s.Name, "SAT option", s.About})
	}
	return o.table.Write(c.stdout, table.Table{
		Columns: []table.Column{{Name: "name"}, {Name: "kind"}, {Name: "method"}}, Rows: slices.Values(rows),
		Notes: []string{"Options follow a SAT solver's name after colons, as in: -s sat:pairwise:single"},
	})
}
