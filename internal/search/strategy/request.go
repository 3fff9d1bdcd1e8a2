package strategy

import (
	"cmp"
	"errors"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/text"
)

// A request is all that a recipe depends on.
type request struct {
	problem  board.Problem
	options  Options
	goal     Goal
	division division
	tasks    task.Numbering // if the division is inTasks
}

// A division says in what form an engine is given its work.
type division int

const (
	inPieces      division = iota // as it likes them
	inSubproblems                 // likewise, but each is a problem that it can list
	inTasks                       // those of a saved count
	whole
)

// hasDemands reports whether only some of the problem's solutions are wanted.
func (q request) hasDemands() bool {
	return len(q.options.Clauses) > 0 || q.options.Symmetry != board.Identity
}

// mustFilter reports whether an engine knows nothing of some demand, so that its boards must be tested.
func (q request) mustFilter(r row) bool {
	missesClauses := len(q.options.Clauses) > 0 && !r.can.Has(SolvesCNF)
	missesTurn := q.options.Symmetry != board.Identity && !r.can.Has(SearchesSymmetric)
	return (missesClauses || missesTurn) && !r.can.Has(Refutes)
}

func (q request) hasCellTasks() bool { return q.division == inTasks && q.tasks.HasCells() }

// choose returns the recipe that the options ask for, with its proof and its check.
func (q request) choose() (*Recipe, error) {
	q = q.withClausesAsOptions()
	if err := q.options.validateFor(q.problem, q.goal); err != nil {
		return nil, err
	}
	if q.goal == Count && q.problem.Left() > remainder.MaxMask { // No engine counts so many queens, but the problem is sparse.
		q.goal = List
	}
	r, err := q.by(q.options.Strategy)
	if err != nil {
		return nil, q.withAdvice(err)
	}
	if q.wouldNeverFinish(r) {
		return nil, unsupportedf("a count by %s for %v would never finish at n=%d", r.Spec, q.problem.Rule, q.problem.N)
	}
	r.Proof = q.options.Proof
	switch {
	case q.options.WantsCheck():
		return q.withCheck(r, []Spec{cmp.Or(r.SafeBet(), r).Spec})
	case r.IsUsers && q.division != inTasks:
		return q.withUnaskedCheck(r), nil
	}
	return r, nil
}

// wouldNeverFinish is for a count by search of a whole board under another rule. A plain board has a fixed limit instead.
func (q request) wouldNeverFinish(r *Recipe) bool {
	p := q.problem
	isWholeBoard := p.Givens() == 0 && p.Rule.Regions == nil && !q.hasDemands()
	isSearch := q.goal == Count && r.Cut != nil && !p.Rule.Classic()
	return isWholeBoard && isSearch && p.N > largestTiny && NodesToCount(p) > endlessNodes
}

// withClausesAsOptions takes the clauses out of the problem, so that every piece is one that a native engine takes.
func (q request) withClausesAsOptions() request {
	q.options.Clauses, q.problem.Clauses = slices.Concat(q.problem.Clauses, q.options.Clauses), nil
	return q
}

// by returns the recipe of one strategy, with no check.
func (q request) by(s Spec) (*Recipe, error) {
	if s.IsAuto() {
		return q.build(q.auto())
	}
	return q.build(pick{spec: s})
}

// build makes a recipe step by step: who works, on what pieces, with which symmetries and on how many threads.
func (q request) build(k pick) (*Recipe, error) {
	spec, err := k.spec.parse(q.options.Added)
	if err != nil {
		return nil, err
	}
	needsList := q.goal != Solve || q.hasDemands()
	if needsList && !spec.can.Has(Lists) && k.portfolio == nil {
		return nil, unsupportedf("strategy %s only finds one board: it cannot list, count, or take clauses or a symmetry", spec.text)
	}
	worker := q.worker(spec.row)
	if rule := q.problem.Rule; !spec.takes(rule) || !worker.takes(rule) {
		return nil, q.refuseRule(spec.row)
	}
	r := &Recipe{
		Problem: q.problem, Goal: q.goal, Method: q.method(spec, worker),
		Screen: k.screen, Portfolio: k.portfolio, LooksAhead: k.looksAhead, request: q,
	}
	if err := r.NewEngine().Takes(q.problem); err != nil {
		return nil, refusal{engine.Classed(err, ErrUnsupported)}
	}
	r.Cut = q.cut(spec, worker)
	r.Selection = q.selection(spec, worker, r.Cut != nil)
	r.Threads = 1
	if r.IsSplit() || r.Can.Has(CountsWhole) {
		r.Threads = q.options.Threads()
	}
	if r.Threads, err = q.threadsThatFit(worker, r.Threads); err != nil {
		return nil, err
	}
	return r, cmp.Or(worker.installed(), spec.sat.encoderInstalled())
}

// worker returns the row whose engine does the work of a strategy.
func (q request) worker(r row) row {
	listsCells := q.hasCellTasks() && !r.can.Has(CountsCells)
	seesEveryBoard := q.goal != Count || q.hasDemands() || listsCells
	lacksTriples := r.can.Has(CountsTriples) && !q.hasTriples()
	switch {
	case r.symmetricWith != "" && q.options.Symmetry != board.Identity:
		return rowOf(r.symmetricWith)
	case r.listsWith != "" && (seesEveryBoard || lacksTriples):
		return rowOf(r.listsWith)
	}
	return r
}

func (q request) method(spec parsed, worker row) Method {
	m := Method{
		Spec: spec.text, Worker: spec.text, Family: q.family(spec),
		NewEngine: func() engine.Engine { return worker.engine(spec, q) },
		Can:       worker.can, OnlyCounts: worker.listsWith != "",
		HasEncoder: spec.sat.encoder != nil, Prover: spec.outside.prover,
	}
	m.IsUsers = spec.outside.isUsers || m.HasEncoder
	if worker.name != spec.name {
		m.Worker = worker.spec()
	}
	if worker.help != nil {
		m.Help = worker.help(spec, q)
	}
	if q.mustFilter(worker) {
		m.Can &^= Counts
	}
	if worker.can.Has(Vectorizes) {
		set, _ := kernel.Find(q.options.Kernel) // It has been validated.
		m.Kernel = set.Name
	}
	return m
}

func (q request) cut(spec parsed, worker row) split.Cut {
	// Cubes are as many for the few symmetric boards as for all.
	wastesCubes := worker.can.Has(SolvesCNF) && q.options.Symmetry != board.Identity
	if worker.cut == nil || q.division == whole || spec.sat.single || wastesCubes {
		return nil
	}
	if q.hasShifts() && q.cutUsesSymmetry(spec, worker) && !worker.can.Has(CountsTriples) {
		if cut := worker.cut(split.Centred(q.problem), q.goal); cut != nil {
			return split.Shifts{Cut: cut}
		}
		return nil
	}
	return worker.cut(q.problem, q.goal)
}

// cutUsesSymmetry reports whether a cut, if there is one, may save work.
func (q request) cutUsesSymmetry(spec parsed, worker row) bool {
	symmetryIsOff := spec.sat.nosym || spec.sat.lex || len(q.options.Clauses) > 0
	return slices.Contains(worker.cutsBySymmetry, q.goal) && !symmetryIsOff
}

func (q request) selection(spec parsed, worker row, isCut bool) Selection {
	o, identity := q.options, []board.Symmetry{board.Identity}
	s := Selection{
		Clauses: o.Clauses, Turn: o.Symmetry, Filtered: q.mustFilter(worker),
		Classes: identity, SplitBy: identity, Lex: spec.sat.lexSymmetries(q),
		CountsSymmetric: q.hasCellTasks() || q.division == inPieces && worker.can.Has(CountsCells),
	}
	if o.Unique {
		s.Classes = q.problem.Symmetries()
	}
	if q.division == inTasks || isCut && q.cutUsesSymmetry(spec, worker) {
		s.SplitBy = q.problem.Symmetries()
		s.CountsSymmetric = s.CountsSymmetric || q.hasShifts()
	}
	return s
}

// refuseRule names the strategies that do take the problem's rule.
func (q request) refuseRule(r row) error {
	others := []string{string(Auto)}
	for _, other := range rows() {
		if other.takes(q.problem.Rule) && other.outside.name == "" && (q.goal == Solve || other.can.Has(Lists)) {
			others = append(others, other.name)
		}
	}
	return unsupportedf("strategy %s does not know the rule %v; use %s", r.name, q.problem.Rule, text.Either(others))
}

// A refusal is an engine's own, of a problem.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// withAdvice names the strategies that do take a problem which an engine refused.
func (q request) withAdvice(err error) error {
	if _, refused := errors.AsType[refusal](err); !refused {
		return err
	}
	var others []string
	for _, other := range alternatives(q) {
		if _, err := q.by(other); err == nil {
			others = append(others, string(other))
		}
	}
	return advising(err, others)
}

// advising adds the strategies to use instead, if there are any.
func advising(err error, others []string) error {
	if len(others) == 0 {
		return err
	}
	return unsupportedf("%w; use strategy %s", err, text.Either(others))
}
