package experiment

import (
	"io"

	"github.com/nqueens/nqueens/internal/table"
)

// A Result is an experiment's runs and the circumstances in which they ran.
type Result struct {
	Settings
	Disagreements []string `json:"disagreements,omitempty"`
	Runs          []Run    `json:"runs"`
}

// Write writes the result in a table format.
func (r *Result) Write(to io.Writer, f table.Format) error {
	if !f.ForPeople {
		return f.Write(to, runTable(r.Runs))
	}
	tables := []table.Table{comparisonTable(r.Runs)}
	for _, disagreement := range r.Disagreements {
		tables[0].Notes = append(tables[0].Notes, "DISAGREEMENT on "+disagreement+".")
	}
	if len(Cells(r.Runs)) > 1 {
		tables = append(tables, summaryTable(r.Runs, r.Settings))
	}
	return f.Write(to, tables...)
}
