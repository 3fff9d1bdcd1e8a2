package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/analysis/random/estimate"
	"github.com/nqueens/nqueens/internal/instance"
	"github.com/nqueens/nqueens/internal/output/figure"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// An estimated instance has all that is printed of it.
type estimated struct {
	instance.Instance
	estimate.Result
	job     estimate.Job
	recipe  *strategy.Recipe // nil if there can be no count
	seconds estimate.Value
}

// doubt adds advice to the reason why the estimate is missing or in doubt.
func (e estimated) doubt() error {
	switch why := e.Doubt(); {
	case why == nil:
		return nil
	case e.Met == 0 && e.Trials > 0:
		return fmt.Errorf("%w; 'nqueens solve' tells whether there is one", why)
	default:
		return fmt.Errorf("%w; more --time, --probes or --moves may help", why)
	}
}

// solutions writes the number for a logarithm, in full where rounding would take it below the boards that were met.
func (e estimated) solutions(log float64) string {
	if e.Exact != nil {
		return e.Exact.String()
	}
	rounded := e.Number(log).Text('g', 4)
	if value, err := strconv.ParseFloat(rounded, 64); err == nil && value < float64(e.Met) {
		return e.Number(log).Text('f', 0)
	}
	return rounded
}

func (e estimated) rows(forPeople bool) (rows [][]string) {
	add := func(name string, known bool, v estimate.Value, write func(float64) string) {
		row := []string{name, "", "", ""}
		for i, value := range []float64{v.Mean, v.Low, v.High} {
			if known && !math.IsNaN(value) && !math.IsInf(value, 1) {
				row[i+1] = write(value)
			}
		}
		rows = append(rows, row)
	}
	number := func(v float64) string { return strconv.FormatFloat(v, 'g', 4, 64) }
	add("solutions", e.Known() || e.Met > 0, e.Logs, e.solutions)
	add("nodes", e.Tree.Probes > 0, e.Tree.Nodes, number)
	if forPeople {
		add("time", e.recipe != nil, e.seconds, func(v float64) string { return roughly(v / float64(e.recipe.Threads)) })
	} else {
		add("seconds", e.recipe != nil, e.seconds, func(v float64) string { return number(v / float64(e.recipe.Threads)) })
	}
	add("core-hours", e.recipe != nil, e.seconds, func(v float64) string { return number(v / 3600) })
	add("log10-solutions", e.Known() || e.Met > 0, e.Logs, func(log float64) string {
		if math.IsInf(log, 0) {
			return ""
		}
		return strconv.FormatFloat(log/math.Ln10, 'f', 4, 64)
	})
	if forPeople { // They need no line that says nothing.
		rows = append(rows[:1], slices.DeleteFunc(rows[1:], func(row []string) bool { return row[1] == "" })...)
	}
	return rows
}

func (e estimated) notes() (notes []string) {
	switch {
	case !e.Known():
	case e.Exact != nil:
		notes = append(notes, "The solutions are so few that their number is exact.")
	case e.Moves > 0:
		notes = append(notes, fmt.Sprintf("The solutions are from %d walks of annealing; --moves %d repeats them.", e.Trials, e.Moves))
	case e.Probes > 0:
		notes = append(notes, fmt.Sprintf("The solutions are from random probes; --probes %d repeats them.", e.Probes))
	}
	if e.Tree.Probes > 0 {
		notes = append(notes, fmt.Sprintf("The nodes are those of a plain row-by-row search, from %d probes.", e.Tree.Probes))
	}
	if e.recipe != nil {
		notes = append(notes, fmt.Sprintf("The time is for a count by %s on %s of this machine.", e.recipe.Spec, text.Plural(e.recipe.Threads, "thread")))
		if e.recipe.Can.Has(strategy.CountsWhole) {
			notes = append(notes, "Its low and high, and those of the core-hours, are no such interval, but a fixed factor of two either way.")
		}
	}
	return notes
}

func estimatesTable(all []estimated, several, forPeople bool) table.Table {
	t := table.Table{
		Columns: []table.Column{{Name: "quantity"}, {Name: "estimate", Numeric: true}, {Name: "low", Numeric: true}, {Name: "high", Numeric: true}},
		Notes:   []string{"Low to high is a 95% interval."},
	}
	if !several {
		t.Rows, t.Notes = slices.Values(all[0].rows(forPeople)), append(t.Notes, all[0].notes()...)
		return t
	}
	var rows [][]string
	for _, e := range all {
		for _, row := range e.rows(forPeople) {
			rows = append(rows, append(row, e.Name))
		}
		t.Notes = append(t.Notes, e.Name+": "+strings.Join(e.notes(), " "))
	}
	t.Columns, t.Rows = append(t.Columns, table.Column{Name: "instance"}), slices.Values(rows)
	return t
}

// pointsOf leaves out the estimates that have no whole interval to draw.
func pointsOf(all []estimated) (points []figure.Point) {
	for _, e := range all {
		if e.Known() && !e.Doubtful() && !math.IsInf(e.Logs.Mean, 0) {
			points = append(points, figure.Point{N: e.Problem.N, Mean: e.Logs.Mean, Low: e.Logs.Low, High: e.Logs.High})
		}
	}
	return points
}
