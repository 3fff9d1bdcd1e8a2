package report

import (
	"errors"
	"fmt"
	"strings"

	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// Check says what is wrong with the view's baseline or columns. It needs no run, so that a slip costs none.
func (v View) Check(f table.Format, isSweep bool, lineup func() []strategy.Spec) error {
	if v.Baseline == "" && v.Columns == nil {
		return nil
	}
	specs := lineup()
	if err := v.checkBaseline(f, specs); err != nil {
		return fmt.Errorf("--baseline: %w", err)
	}
	var tables [][]string
	if f.ForPeople || v.Baseline == "" {
		tables = append(tables, v.mainHeadings(f, isSweep, specs))
	}
	if f.ForPeople && !v.Wide && !isSweep {
		tables = append(tables, namesOf(standingColumns(metricOf(v.Metric, []Run{{}}))))
	}
	if v.Baseline != "" {
		tables = append(tables, namesOf(baselineCSV()))
	}
	if v.Baseline != "" && f.ForPeople {
		tables = append(tables, namesOf(baselineColumns(), baselineCSV()))
	}
	if err := v.checkColumns(tables); err != nil {
		return fmt.Errorf("--columns: %w", err)
	}
	return nil
}

func (v View) checkBaseline(f table.Format, specs []strategy.Spec) error {
	if v.Baseline == "" {
		return nil
	}
	_, err := suggest.Name("baseline", strings.TrimSpace(v.Baseline), namesOfSpecs(specs)...)
	switch {
	case err != nil:
		return fmt.Errorf("it must be one of the strategies that are compared: %w", err)
	case len(specs) < 2:
		return errors.New("there is no other strategy to measure against it")
	case v.Wide && !f.ForPeople:
		return fmt.Errorf("-f %s holds one table, so it cannot go with --wide", f.Name)
	}
	return nil
}

// mainHeadings returns all the columns that the first table can have.
func (v View) mainHeadings(f table.Format, isSweep bool, specs []strategy.Spec) []string {
	switch {
	case v.Wide:
		return namesOf(wideColumns(nil, namesOfSpecs(specs), wholeTime(), false))
	case isSweep && f.ForPeople:
		return namesOf(sweepColumns(), pointColumns())
	case isSweep:
		return namesOf(pointColumns())
	case f.ForPeople:
		return namesOf(lineColumns(nil), runMedians())
	}
	return namesOf(runColumns())
}

func namesOfSpecs(specs []strategy.Spec) []string {
	return text.Map(specs, func(s strategy.Spec) string { return string(s) })
}
