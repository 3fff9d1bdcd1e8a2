package strategy

import (
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/torus"
	"github.com/nqueens/nqueens/internal/search/split/task"
)

func (q request) hasTorusTasks() bool { return q.division == inTasks && q.tasks == task.Torus1 }

// hasShifts reports whether a count may take one board for all of its shifts.
func (q request) hasShifts() bool {
	return q.goal == Count && !q.hasDemands() && torus.Shifts(q.problem) && (q.division == inPieces || q.hasTorusTasks())
}

func (q request) hasTriples() bool { return q.hasShifts() && torus.HasClasses(q.problem) }

// HasSlowTorusCheck reports whether a check would take far longer than the answer, having no theorem or triples to go by.
func (r *Recipe) HasSlowTorusCheck() bool {
	left := r.Problem.Left()
	return torus.IsRefuted(r.Problem) && left > mostQuickToRefute || r.Can.Has(CountsTriples) && left > mostQuickWithoutTriples
}

// isSettledByTheorem reports whether the answer takes no search, so that no limit on searches applies.
func (o Options) isSettledByTheorem(p board.Problem) bool {
	isAsked := o.Strategy.IsAuto() && o.AtMostOne == nil || Spec(o.Strategy.words()[0]) == byTheorem
	return isAsked && torus.IsRefuted(p)
}
