// Package program has a whole outside program answer a problem: a user's own, clingo, MiniZinc,
// HiGHS or CBC on our models, or a SAT solver that lists its models by itself.
package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/sat/formula"
	"github.com/nqueens/nqueens/internal/sys/process"
	"github.com/nqueens/nqueens/internal/text"
)

// A task is the value of {task}.
type task string

const (
	solve task = "solve"
	all   task = "all"
	count task = "count"
)

// A Program is how to call one.
type Program struct {
	Command []string
	// Projection is written into {cnf}, and Projecting added to the command, if a board has several models.
	Projection encode.Projection
	Projecting []string
	// SaysAll is for a program that always tells a whole list from a part of one.
	SaysAll bool

	options map[task][]string
	model   file
	// modelHasRule says that the model states the rule, and any other file only the givens.
	modelHasRule bool
	zeroSeed     string // what it is given in place of the seed 0, if that has another meaning to it
	// unable is how it complains of a part that is not installed, or not made for the task.
	unable []string
}

// Seeded reports whether the program is given the seed: for one board, or else for all.
func (p Program) Seeded(one bool) bool {
	return process.Mentions(p.Command, "{seed}") || one && process.Mentions(p.options[solve], "{seed}")
}

// A file is what a placeholder stands for.
type file struct {
	placeholder, name string
	write             func(io.Writer, board.Problem) error
}

func instanceFiles() []file {
	as := func(name, suffix string) file {
		return file{"{" + name + "}", "problem" + suffix, func(w io.Writer, p board.Problem) error { return format.WriteProblem(w, p, name) }}
	}
	return []file{as("json", ".json"), as("essence", ".param"), as("dzn", ".dzn"), as("asp", ".lp"), {"{lp}", "model.lp", format.WriteLP}}
}

func problemPlaceholders() []string {
	return append(text.Map(instanceFiles(), func(f file) string { return f.placeholder }), "{cnf}")
}

// CheckCommand reports a placeholder that a user's program may not have.
func CheckCommand(command []string) error {
	return process.CheckPlaceholders(command, append([]string{"{n}", "{task}", "{seed}", "{out}"}, problemPlaceholders()...)...)
}

// An Engine runs its program once for each answer. It is for one goroutine.
type Engine struct {
	Program
	// Formulas makes {cnf}, and has the seed.
	Formulas *formula.Maker
	// One says that the first board is all that List is wanted for.
	One bool

	work engine.Solver
	cost engine.Program
}

func (e *Engine) uses(placeholder string) bool { return process.Mentions(e.Command, placeholder) }

// Takes reports givens or a rule that the program would not be told, or a file that would be too large.
func (e *Engine) Takes(p board.Problem) error {
	if e.SolvesLP() {
		if err := format.CheckLP(p); err != nil {
			return err
		}
	}
	if err := e.takesRule(p); err != nil {
		return err
	}
	switch {
	case e.uses("{cnf}"):
		return e.Formulas.Takes(p)
	case p.Givens() == 0, e.model.write != nil, slices.ContainsFunc(problemPlaceholders(), e.uses):
		return nil
	}
	return fmt.Errorf("the program cannot be told the givens, since its command has none of %s", text.Either(problemPlaceholders()))
}

// Report adds the formulas if the program was given any, and what it told of its work.
func (e *Engine) Report(sum *engine.Counters) {
	engine.Group(&sum.Solver).Add(e.work)
	engine.Group(&sum.Program).Add(e.cost)
	if e.uses("{cnf}") {
		e.Formulas.Report(sum)
	}
}

// List passes on each board as soon as the program prints it.
func (e *Engine) List(ctx context.Context, p board.Problem, yield func([]board.Board) bool) error {
	t := all
	if e.One {
		t = solve
	}
	_, err := e.run(ctx, p, t, func(b board.Board) bool { return yield([]board.Board{b}) })
	return err
}

// Count returns the program's total, or the number of its boards.
func (e *Engine) Count(ctx context.Context, p board.Problem) (uint64, error) {
	return e.run(ctx, p, count, func(board.Board) bool { return true })
}

func (e *Engine) run(ctx context.Context, p board.Problem, t task, yield func(board.Board) bool) (total uint64, err error) {
	if err := e.Takes(p); err != nil { // It may be a piece.
		return 0, engine.Classed(err, errors.ErrUnsupported)
	}
	dir, err := process.NewDir()
	if err != nil {
		return 0, err
	}
	defer dir.Remove()
	program, cnf, err := e.prepare(ctx, dir, p, t)
	if err != nil {
		return 0, err
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	a := answer{problem: p, task: t, cnf: cnf, checker: board.NewChecker(p), yield: yield, stop: stop, endsItself: e.SaysAll && t == solve}
	a.marked = e.SaysAll || strings.TrimSuffix(filepath.Base(e.Command[0]), ".exe") == "minizinc"
	if slices.ContainsFunc(e.Command, isApproxMC) { // When it is quiet, its output looks like an exact counter's.
		a.estimated, a.approximate = true, true
	}
	a.hasLP = e.SolvesLP()
	isLog := e.uses("{out}") // The standard output comes first, and then the file.
	ending, err := program.Run(running, func(o *process.Output) {
		if !isLog {
			a.read(o, o.Renew)
		} else if a.hasLP {
			a.readLog(o)
		}
		isLog = false
	})
	e.work.Add(a.work)
	e.cost.Add(a.cost)
	switch {
	case ctx.Err() != nil:
		return a.boards, ctx.Err()
	case a.enough:
		return 0, nil
	case err != nil && running.Err() == nil:
		return 0, err
	}
	total, err = a.conclude(ending)
	if err != nil && slices.ContainsFunc(e.unable, func(words string) bool { return strings.Contains(ending.String(), words) }) {
		err = engine.Classed(errors.New(ending.String()), errors.ErrUnsupported)
	}
	return total, err
}

func isApproxMC(word string) bool {
	return strings.Contains(strings.ToLower(filepath.Base(word)), "approxmc")
}

// prepare writes the files that the command mentions, and fills it in.
func (e *Engine) prepare(ctx context.Context, dir process.Dir, p board.Problem, t task) (program process.Program, cnf *encode.Formula, err error) {
	words := slices.Concat(e.Command, e.options[t])
	writeCNF := func(w io.Writer, p board.Problem) (err error) {
		cnf, err = e.Formulas.Make(ctx, p, func(f *encode.Formula) error {
			if f.OneModelPerBoard() {
				return f.WriteProjected(ctx, w, encode.ProjectNone)
			}
			words = append(words, e.Projecting...)
			return f.WriteProjected(ctx, w, cmp.Or(e.Projection, encode.ProjectNone))
		})
		return err
	}
	const perRow = 64 // bytes of a board, as a list of numbers or of atoms
	program = process.Program{Temp: dir, Out: dir.Path("result"), Limit: process.Room + perRow*int64(p.N)}
	if e.SolvesLP() {
		program.Out += ".sol" // Gurobi and CPLEX choose the format by the suffix.
	}
	seed := process.Seed(e.Formulas.Options.Seed)
	if seed == "0" {
		seed = cmp.Or(e.zeroSeed, seed)
	}
	values := []string{"{n}", strconv.Itoa(p.N), "{task}", string(t), "{seed}", seed, "{out}", program.Out}
	for _, f := range append(instanceFiles(), e.model, file{"{cnf}", "problem.cnf", writeCNF}) {
		if f.write == nil || !e.uses(f.placeholder) {
			continue
		}
		start := time.Now()
		out, err := os.Create(dir.Path(f.name))
		if err != nil {
			return program, nil, err
		}
		stated := p
		if e.modelHasRule && f.placeholder != e.model.placeholder {
			stated.Rule = board.Rule{}
		}
		if err := errors.Join(f.write(out, stated), out.Close()); err != nil {
			return program, nil, err
		}
		if f.placeholder != "{cnf}" { // A formula's time is its maker's.
			e.cost.Modelling += time.Since(start)
		}
		values = append(values, f.placeholder, out.Name())
	}
	program.Words = process.Fill(words, values...)
	return program, cnf, nil
}
