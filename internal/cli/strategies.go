package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

func strategiesCommand() command {
	return command{
		name: "strategies", summary: "list the strategies and their options",
		details:  "A SPEC for -s is a strategy, with any options or settings after colons: sat:pairwise:single, genetic:population=200.",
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
	t := table.Table{
		Columns: []table.Column{{Name: "name"}, {Name: "kind"}, {Name: "method"}, {Name: "group"}},
		Notes:   []string{"Options and settings follow the name after colons, as in: -s sat:pairwise:single -s genetic:population=200"},
	}
	row := func(kind string) func(strategy.Choice) []string {
		return func(s strategy.Choice) []string { return []string{s.Name, kind, s.About, string(s.Group)} }
	}
	if o.table.Name == "table" {
		return c.print("%s\n%s\n", underHeadings(slices.Concat(strategy.Names(), strategy.Settings(), strategy.SATOptions())), t.Notes[0])
	}
	t.Rows = slices.Values(slices.Concat(
		text.Map(strategy.Names(), row("strategy")),
		text.Map(strategy.SATOptions(), row("SAT option")),
		text.Map(strategy.Settings(), row("setting"))))
	return o.table.Write(c.stdout, t)
}

func underHeadings(choices []strategy.Choice) string {
	var list strings.Builder
	for i, choice := range choices {
		if i == 0 || choice.Group != choices[i-1].Group {
			fmt.Fprintf(&list, "\n%s:\n", choice.Group)
		}
		fmt.Fprintf(&list, "  %-14s %s\n", choice.Name, choice.About)
	}
	return strings.TrimPrefix(list.String(), "\n")
}
