package trace

import (
	"strconv"

	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// Steps words events as the rows of a table.
type Steps struct{ hasReason, hasEnergy bool }

// NewSteps returns those of a recipe. The actions of a textbook program are their own reasons.
func NewSteps(r *strategy.Recipe) Steps {
	return Steps{hasReason: !isTextbook(r), hasEnergy: IsHeuristic(r)}
}

// Columns returns those of each row.
func (s Steps) Columns() []table.Column {
	columns := []table.Column{{Name: "Row", Numeric: true}, {Name: "Column Tried", Numeric: true}, {Name: "Action"}}
	if s.hasReason {
		columns = append(columns, table.Column{Name: "Reason"})
	}
	if s.hasEnergy {
		columns = append(columns, table.Column{Name: "Energy", Numeric: true})
	}
	return columns
}

// Row returns the cells of a step. It has a row and a column if it is about just one square.
func (s Steps) Row(e event.Event) []string {
	var row, col string
	if len(e.Squares) == 1 {
		row, col = strconv.Itoa(e.Squares[0].Row), strconv.Itoa(e.Squares[0].Col)
	}
	switch {
	case !s.hasReason:
		return []string{row, col, textbookAction(e)}
	case !s.hasEnergy:
		return []string{row, col, string(e.Kind), e.Reason}
	case !hasEnergy(e):
		return []string{row, col, string(e.Kind), e.Reason, ""}
	}
	return []string{row, col, string(e.Kind), e.Reason, strconv.Itoa(e.Energy)}
}

// hasEnergy is false for the one step of givens that contradict each other, where a heuristic never starts.
func hasEnergy(e event.Event) bool { return e.Kind != event.Conflict || e.Energy > 0 }

func textbookAction(e event.Event) string {
	switch {
	case e.Kind == event.Try && len(e.Causes) > 0:
		return "attacked by " + e.Causes[0].String()
	case e.Kind == event.Try:
		return "ruled out"
	case e.Kind == event.Undo:
		return "backtrack"
	case e.Kind == event.Conflict:
		return "conflict: " + e.Reason
	}
	return string(e.Kind)
}
