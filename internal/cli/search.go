package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/process"
	"github.com/nqueens/nqueens/internal/text"
)

// engineFlags name strategies, and say how they run.
type engineFlags struct {
	strategies []string
	added      strategy.Added
	jobs       int
	seed       uint64
	kernel     string
}

func (e *engineFlags) declare(f *flagSet) {
	e.declareStrategy(f)
	e.declareMachine(f)
}

func (e *engineFlags) declareMachine(f *flagSet) {
	f.in(groupTuning).number(&e.jobs, "jobs", "j", 1, strategy.MaxJobs,
		"use `J` threads for one answer (default: all cores, but 1 in experiments)")
	f.in(groupTuning).choice(&e.kernel, "kernel", "", "kernel", kernel.Names(),
		"vector instructions `NAME`: %s (default: the best)")
}

func (e *engineFlags) declareStrategy(f *flagSet) {
	f.in(groupMain).StringArrayVarP(&e.strategies, "strategy", "s", nil,
		"how to search: a `SPEC` from 'nqueens strategies'")
	f.in(groupMain).offer("strategy", specNames())
	f.in(groupOutside).Var((*outsiders)(&e.added.Solvers), "solver",
		"add a SAT solver, as `NAME=COMMAND`; {cnf}, {out} and {seed} are filled in")
	f.seed(&e.seed)
}

func (e *engineFlags) declareEncoder(f *flagSet) {
	f.in(groupOutside).Var((*outsiders)(&e.added.Encoders), "encoder",
		"add an encoding, as `NAME=COMMAND`, for -s sat:NAME; it prints DIMACS for size {n}, with square (r,c) as r*n+c+1 "+
			"or as its 'c nqueens square' line says")
}

// declareForeign is for the commands that check what a user's own methods say.
func (e *engineFlags) declareForeign(f *flagSet) {
	e.declareEncoder(f)
	f.in(groupOutside).Var((*outsiders)(&e.added.Programs), "program",
		"add a whole program as a strategy, as `NAME=COMMAND`, with {n}, {task}, {seed}, {out}, and a file {json}, {essence}, {dzn}, {asp}, {lp} or {cnf}")
}

func specNames() []string {
	names := text.Map(strategy.Names(), func(c strategy.Choice) string { return c.Name })
	return append(names, text.Map(strategy.SATOptions(), func(c strategy.Choice) string { return string(strategy.Gini) + ":" + c.Name })...)
}

// shared returns the options that all the strategies have in common, and keeps the outsiders' files from being overwritten.
func (e engineFlags) shared(c *call) (strategy.Options, error) {
	o := strategy.Options{Jobs: e.jobs, Seed: e.seed, Kernel: e.kernel, Added: e.added}
	var files []string
	for _, outsider := range e.added.All() {
		files = append(files, process.Files(outsider.Command)...)
	}
	return o, cmp.Or(o.Validate(), c.guard.addFiles(files...), c.guard.addTrees(files...))
}

// options returns those of a command that runs one strategy: by default the user's own, unless that is there for the check.
func (e engineFlags) options(c *call, checkWith ...string) (strategy.Options, error) {
	o, err := e.shared(c)
	specs := e.added.Without(strategy.Spec(cmp.Or(checkWith...))).Specs()
	if len(e.strategies) > 0 {
		specs = []strategy.Spec{strategy.Spec(e.strategies[0])}
	}
	if len(specs) > 1 || len(e.strategies) > 1 {
		return o, errors.New("this command takes one strategy; 'nqueens compare' takes several")
	}
	o.Strategy = cmp.Or(specs...)
	if err = cmp.Or(err, o.Validate()); err == nil {
		c.noteUnused(e.added.Without(o.Strategy).Without(strategy.Spec(cmp.Or(checkWith...))))
	}
	return o, err
}

func (c *call) noteUnused(unused strategy.Added) {
	for _, spec := range slices.Concat(strategy.Added{Solvers: unused.Solvers, Programs: unused.Programs}.Specs(), strategy.Added{Encoders: unused.Encoders}.Specs()) {
		c.note("%s is not among the strategies; add -s %[1]s to run it", spec)
	}
}

const uniqueUsage = "one board for each class of rotations and reflections"

// searchFlags are those of solve, all and count.
type searchFlags struct {
	engine               engineFlags
	givens               givenFlags
	unique, check, stats bool
	checkWith, symmetry  string
	proof                string
}

func (s *searchFlags) declare(f *flagSet) {
	s.engine.declare(f)
	s.engine.declareForeign(f)
	f.in(groupMain).BoolVar(&s.unique, "unique", false, uniqueUsage)
	f.in(groupProblem).choice(&s.symmetry, "symmetry", "", "symmetry", []string{"half-turn", "quarter-turn"},
		"only the boards that a `TURN` leaves as they are: %s")
	f.in(groupChecking).BoolVar(&s.check, "check", false,
		"confirm the answer with the other kind of engine, SAT or native")
	f.in(groupChecking).StringVar(&s.checkWith, "check-with", "", "confirm the answer with the strategy `SPEC`")
	f.in(groupChecking).offer("check-with", specNames())
	f.in(groupChecking).StringVar(&s.proof, "proof", "",
		"write a proof of a count, a whole list or \"no solution\" to the new directory `DIR`, for 'verify --proof'")
	f.in(groupOutput).BoolVar(&s.stats, "stats", false, "print figures of the search on standard error")
	s.givens.declare(f)
	f.declareWork()
}

func (s searchFlags) options(c *call) (strategy.Options, error) {
	o, err := s.engine.options(c, s.checkWith)
	o.Symmetry = map[string]board.Symmetry{"half-turn": board.HalfTurn, "quarter-turn": board.QuarterTurn}[s.symmetry]
	o.Unique, o.Check, o.CheckWith = s.unique, s.check || c.flags.Changed("check-with"), strategy.Spec(s.checkWith)
	if o.Proof = s.proof; s.proof == "" && c.flags.Changed("proof") {
		return o, errors.New("--proof is empty, and so no proof would be written")
	}
	return o, cmp.Or(err, o.Validate(), c.guard.addNewProof(s.proof))
}

// request returns the one problem of a command, and its options.
func (s searchFlags) request(ctx context.Context, c *call) (p board.Problem, o strategy.Options, err error) {
	if o, err = s.options(c); err == nil {
		p, err = c.problem(ctx, c.args, s.givens)
	}
	return p, o, err
}

// watch connects a search to the progress bar, and returns the function that prints its figures.
func (s searchFlags) watch(c *call, label string) (w search.Watch, report func()) {
	w = search.Watch{Progress: c.startProgress(label), Stats: new(search.Stats)}
	return w, func() {
		if s.stats && w.Stats.Recipe != nil {
			c.printStats(*w.Stats)
		}
		if s.proof != "" && w.Stats.Recipe != nil {
			c.noteProof(s.proof, w.Stats.Proved)
		}
		if w.Stats.Unconfirmed {
			c.say("this answer rests on the word of %s: no engine of ours could confirm it soon, and --check waits for one", w.Stats.Recipe.Spec)
		}
	}
}

func (c *call) printStats(s search.Stats) {
	var lines strings.Builder
	line := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&lines, "%-13s %s\n", name, value)
		}
	}
	line("strategy", string(s.Recipe.Spec))
	if s.Recipe.Worker != s.Recipe.Spec {
		line("engine", string(s.Recipe.Worker))
	}
	line("kernel", s.Recipe.Kernel)
	line("threads", fmt.Sprint(s.Threads))
	line("symmetries", fmt.Sprint(s.Recipe.Selection.SymmetriesUsed()))
	line("numbering", s.Recipe.Numbering)
	line("steering", s.Recipe.Steering)
	line("tasks", fmt.Sprint(s.Pieces))
	if t := s.Tree; t != nil {
		line("nodes", fmt.Sprint(t.Nodes))
		line("by level", strings.Trim(fmt.Sprint(t.Levels), "[]"))
	}
	if f := s.Formulas; f != nil {
		line("variables", fmt.Sprint(f.Variables))
		line("clauses", fmt.Sprint(f.Clauses))
	}
	if encoding, encodes := s.EncodeTime(); encodes {
		line("encoding", encoding.Round(time.Microsecond).String())
	}
	figure := func(name string, f engine.Figure) {
		if count := f.Exact(); count != nil {
			line(name, fmt.Sprint(*count))
		}
	}
	if p := s.Program; p != nil {
		figure("nodes", p.Nodes)
		figure("failures", p.Failures)
	}
	if w := s.Solver; w != nil {
		figure("conflicts", w.Conflicts)
		figure("decisions", w.Decisions)
		figure("propagations", w.Propagations)
	}
	if b := s.Blocking; b != nil && b.Clauses > 0 {
		line("blocking", fmt.Sprintf("%d clauses, %d literals", b.Clauses, b.Literals))
	}
	line("time", s.Elapsed.Round(time.Microsecond).String())
	line("checked by", string(s.CheckedBy))
	c.bar.stop()
	_, _ = io.WriteString(c.stderr, lines.String())
}

// warn speaks up before the work if a check cannot be made, or if a check or a filter must list about as many boards
// as at n=15, or if tasks must be listed.
func (c *call) warn(r *strategy.Recipe, everyBoard bool) {
	const manyBoards = 1e6
	p := r.Problem
	many := func() bool {
		if p.Left() > remainder.MaxMask {
			return !strategy.IsSparse(p)
		}
		return remainder.Of(p).Size().Boards > manyBoards && !strategy.IsQuickPuzzle(p)
	}
	if r.Proof != "" && r.Can.Has(strategy.SolvesCNF) && r.Portfolio == nil && r.Prover == nil {
		c.note("%s writes no DRAT that we know of, so the proof is our own; cadical, kissat and glucose write theirs", r.Spec)
	}
	if r.HasEncoder && r.Selection.SymmetriesUsed() > 1 && r.Goal != strategy.Solve {
		c.note("%s adds mirror images, which can hide boards that the encoder loses", r.Spec)
	}
	if r.Selection.Filtered && many() {
		c.note("%s sifts every board of n=%d for the symmetric ones, which may take very long; auto searches only those", r.Spec, p.N)
	}
	if r.ListsCells() {
		c.note("%s has to list the boards of tasks by colours, which can take hundreds of times as long; it counts those of a new directory with --tasks %s",
			r.Spec, task.Orbits1)
	}
	if r.Can.Has(strategy.CountsWhole) && r.IsSplit() {
		c.note("%s counts each task by itself, which can take thousands of times as long as the whole count without --dir", r.Spec)
	}
	switch {
	case r.Check == nil, r.Check.Unasked:
	case r.Check.Impossible != nil:
		c.say("%v\neach board is checked, but \"no solution\" or a whole list will not be confirmed", r.Check.Impossible)
		if r.Can.Has(strategy.SolvesCNF) {
			c.say("--check-with names another solver or encoding, such as cadical or sat:binary")
		}
	case r.HasSlowTorusCheck():
		c.note("--check has %s search the torus of n=%d, which may take very long; --timeout sets a limit", r.Check.Theirs.Spec, p.N)
	case everyBoard && (r.Check.Theirs.Goal == strategy.List || r.Can.Has(strategy.CountsWhole)) && r.Selection.Turn == board.Identity && many():
		c.note("--check has %s find every board of n=%d, which may take very long; --timeout sets a limit", r.Check.Theirs.Spec, p.N)
	}
}
