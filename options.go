package nqueens

import (
	"cmp"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// Options say how to answer a problem. The zero value picks the fastest
// strategy and uses every core.
type Options struct {
	Strategy Strategy
	// Jobs is the number of threads, or 0 for all. It never changes a result or the order of boards.
	Jobs int
	// Seed drives every random choice. Within a release, it gives the same boards on any machine.
	Seed uint64
	// Kernel is one of [backtrack.Kernels], or empty for the fastest.
	Kernel string
	// Unique keeps one board, the least, of each class under the symmetries that keep the givens.
	Unique bool
	// Symmetry, if it is [board.HalfTurn] or [board.QuarterTurn], keeps only the boards that this turn leaves
	// as they are. The default strategy, "turns", "colours", "cells" and SAT solvers search just those; the others sift all boards.
	Symmetry board.Symmetry
	// Check confirms a count, a whole listing or "no solution" with the other kind
	// of engine, native or SAT, by comparing their sets of boards. Where no second engine
	// takes the problem, an answer that needed one comes with an error that wraps [ErrUnsupported].
	Check bool
	// CheckWith names the strategy for the Check, and implies it. Two engines that
	// both count without listing compare only their totals.
	CheckWith Strategy
	// Proof names a new or empty directory for a proof, which [VerifyProof] checks: of a count, of a listing that is read to its
	// end, or that Solve has no solution. One that would not fit on the disk is refused with [ErrUnsupported].
	// If only the proof fails, the answer comes with [ErrUnproved].
	Proof string

	// Solvers are outside SAT solvers for Strategy to name, beyond those in [Strategies]. They are checked as Programs are.
	Solvers []Solver
	// Encoders are outside encodings for Strategy to name after a SAT solver, as in "sat:mine", and Programs
	// are whole strategies. Their answers get a Check unasked, which is given up if it takes much longer than they did.
	Encoders []Encoder
	Programs []Program

	// AtMostOne, if set, encodes every line in place of a built-in encoding.
	// The default strategy is then "sat".
	AtMostOne encode.AtMostOne
	// Clauses are further demands on the boards. They turn symmetry off. The default
	// strategy is then "sat"; a native one drops the boards that fail them.
	Clauses []encode.Clause

	// Tasks is how a [Plan] numbers its tasks: "orbits-1", which is the default, or "colours-2", which is many
	// times as fast on open boards up to n=32, or the older and slower "colours-1", or "torus-1", for a torus with no givens.
	// "auto" chooses by the problem alone, and alike in every release, so it never takes "colours-2".
	Tasks string

	// Progress, if set, is told the share of the work that is done, from 0 to 1.
	// Calls come one at a time, from any goroutine, and should be quick.
	// The share starts again from 0 for each pass of a Check.
	Progress func(done float64)
	// Stats, if set, is filled in when the call ends, even with an error.
	Stats *Stats
}

// Validate reports options that are wrong for any problem.
func (o Options) Validate() error { return cmp.Or(o.inner().Validate(), o.numbering().Validate()) }

func (o Options) numbering() task.Numbering { return cmp.Or(task.Numbering(o.Tasks), task.Orbits1) }

func (o Options) inner() strategy.Options {
	inner := strategy.Options{
		Strategy: strategy.Spec(o.Strategy), Jobs: o.Jobs, Seed: o.Seed, Kernel: o.Kernel, Unique: o.Unique, Symmetry: o.Symmetry,
		Check: o.Check, CheckWith: strategy.Spec(o.CheckWith), AtMostOne: o.AtMostOne, Clauses: o.Clauses, Proof: o.Proof,
	}
	for _, s := range o.Solvers {
		inner.Solvers = append(inner.Solvers, strategy.Outsider(s))
	}
	for _, e := range o.Encoders {
		inner.Encoders = append(inner.Encoders, strategy.Outsider(e))
	}
	for _, p := range o.Programs {
		inner.Programs = append(inner.Programs, strategy.Outsider(p))
	}
	return inner
}

// A Strategy is a name from [Strategies], with options after colons for a SAT solver, or settings for a
// heuristic: "bitmask", "sat:pairwise:single", "genetic:population=200". Empty means "auto".
type Strategy string

// A Choice is a name that a [Strategy] may use, and what it means.
type Choice struct{ Name, About string }

// Strategies lists the names that a [Strategy] may start with.
func Strategies() []Choice { return choices(strategy.Names()) }

// SATOptions lists what may follow the name of a SAT solver in a [Strategy].
func SATOptions() []Choice { return choices(strategy.SATOptions()) }

func choices(inner []strategy.Choice) (all []Choice) {
	for _, c := range inner {
		all = append(all, Choice{c.Name, c.About})
	}
	return all
}

// A Solver is an outside SAT solver, which a [Strategy] can then name. It reads
// DIMACS and prints its answer in any form that package decode reads.
type Solver struct {
	Name string `json:"name"`
	// Command is the program and its arguments; no shell runs it. In them {cnf} is
	// the formula's file, which is added at the end if it is not mentioned. {out} is
	// a file for the answer, in place of standard output, and {seed} is the seed
	// modulo 2,000,000,000. Any other placeholder is an error; braces in a script, as for awk, are left alone.
	Command []string `json:"command"`
}

// An Encoder is a program that prints DIMACS for a plain board, in which square (r,c) is variable r·n+c+1,
// or as its "c nqueens square" line says: see [encode.CNF]. The givens are added to that as clauses.
type Encoder struct {
	Name string `json:"name"`
	// Command is as for a [Solver], but its placeholders are {n}, {seed} and {out}.
	Command []string `json:"command"`
}

// A Program answers a whole problem. It prints boards in any form that package format reads, or models
// of {cnf}, or that there is no solution. To a count it may also answer with a lone number, or as model counters do.
type Program struct {
	Name string `json:"name"`
	// Command is as for a [Solver]. Its placeholders are {n}, {seed} and {out}; {task}, which is solve, all
	// or count; and {json}, {essence}, {dzn}, {asp}, {lp} or {cnf} for a file with the problem. With {lp} it only finds one board.
	// With none of these files, it takes only plain boards.
	Command []string `json:"command"`
}
