package strategy

import (
	"cmp"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/split/task"
)

// A Family is the code whose faults an answer would share. Two answers are independent,
// so that one confirms the other, just if their families differ.
//
// It goes by the engine that does the work, under whatever name. Options of splitting, blocking or numbering
// do not make another solver, but an encoding makes another formula. A user's encoder is one family with every solver.
type Family struct{ engine, formula string }

func (q request) family(spec parsed) Family {
	switch {
	case spec.sat.encoder != nil:
		return Family{formula: spec.sat.encoding.Name}
	case q.options.AtMostOne != nil:
		return Family{spec.name, customEncoding}
	}
	return Family{q.worker(spec.row).name, cmp.Or(spec.sat.encoding.Name, spec.backend)}
}

// familyOf also takes a strategy that only a record knows.
func (q request) familyOf(s Spec) Family {
	spec, err := s.parse(q.options.Added)
	if err != nil {
		return Family{engine: s.words()[0]}
	}
	return q.family(spec)
}

// Family returns that of a strategy, other than auto, for a goal and a problem that it leaves to no other engine.
func (s Spec) Family(added Added, g Goal) Family {
	hasTriples := board.Problem{N: 5, Rule: board.Rule{Torus: true}} // Only triples goes by the problem.
	return request{problem: hasTriples, options: Options{Added: added}, goal: g}.familyOf(s)
}

// familyOnTask knows that nearly all strategies leave the tasks of symmetric boards to one engine.
func (q request) familyOnTask(s Spec, t task.Task) Family {
	spec, _ := s.parse(q.options.Added) // One that only a record knows has no code of its own for them.
	if t.Kind == split.SymmetricBoards && !spec.countsSymmetricAlone {
		return Family{}
	}
	return q.familyOf(s)
}

// Auditor returns the strategy that recounts a task which another has counted: the one
// that the user wants if it is independent, or else the fastest that is.
func (r *Recipe) Auditor(t task.Task, counted Spec) Spec {
	q := r.request
	for _, auditor := range auditorsOf(t.Kind, q.options.Strategy) {
		if auditor.IsAuto() || q.familyOnTask(auditor, t) == q.familyOnTask(counted, t) {
			continue
		}
		if _, err := q.by(auditor); err == nil {
			return auditor
		}
	}
	return Gini
}
