// Package prover writes the proofs that package proof checks.
package prover

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/engine/counting"
	"github.com/nqueens/nqueens/internal/proof"
	"github.com/nqueens/nqueens/internal/sys/process"
)

// ErrNoRoom is wrapped by the error for a proof that would not fit on the disk.
var ErrNoRoom = errors.New("the proof would not fit")

// ErrSolvable says that an outside solver found a model of a formula that should have none.
var ErrSolvable = errors.New("the solver finds a board that the proof's list lacks")

// A Request says what to prove, and where.
type Request struct {
	Problem board.Problem
	Dir     string
	// None says that the problem is known to have no solution.
	None bool
	// Unique says that the answer is a number of classes, which the proof should state.
	Unique bool
	// Solver, if set, is a command that refutes {cnf} and writes its DRAT to {out}.
	Solver []string
	Seed   uint64
}

// A Plan is a proof that is ready to be written.
type Plan struct {
	Request
	weights *counting.Weights
	search  *search
	room    int64
}

// Prepare picks the kind of proof, and refuses one that would not fit. It writes nothing.
func Prepare(ctx context.Context, r Request) (*Plan, error) {
	room, err := Room(r.Dir)
	if err != nil {
		return nil, err
	}
	plan := &Plan{Request: r, room: room}
	if r.Solver == nil {
		if plan.weights, err = counting.Find(ctx, r.Problem); plan.weights != nil || err != nil {
			return plan, err
		}
	}
	f := proof.NewFormula(r.Problem)
	if slices.ContainsFunc(f.Lines[:f.Exact], func(line []int32) bool { return len(line) == 0 }) { // Outside checkers stumble on an empty clause.
		plan.weights, err = counting.Find(ctx, r.Problem)
		return plan, err
	}
	if plan.search = newSearch(ctx, f); r.Solver != nil && r.None { // Our search says nothing of the size of theirs.
		return plan, nil
	}
	if size := plan.search.tooLarge(float64(room)); size > 0 && ctx.Err() == nil {
		return nil, fmt.Errorf("%w: it would take about %s, and the disk of %s has %s free", ErrNoRoom, inBytes(size), r.Dir, inBytes(float64(room)))
	}
	return plan, ctx.Err()
}

func inBytes(size float64) string {
	for _, unit := range []string{"B", "kB", "MB", "GB", "TB", "PB"} {
		if size < 995 {
			return fmt.Sprintf("%.3g %s", size, unit)
		}
		size /= 1000
	}
	return "an exabyte or more"
}

// Write writes the proof. It passes on each solution, and then calls confirm for the answer that they bear out.
// An error of that also leaves nothing behind.
func (p *Plan) Write(ctx context.Context, progress func(float64), found func(board.Board), confirm func() (int, error)) error {
	d, err := newDraft(p.Dir)
	if err != nil {
		return err
	}
	defer d.discard()
	kind := proof.ByWeights
	err = d.write(proof.ProblemName, func(w *bufio.Writer) error { return format.WriteProblem(w, p.Problem, "json") })
	if err == nil && p.weights != nil {
		err = d.write(proof.WeightsName, func(w *bufio.Writer) error { return json.NewEncoder(w).Encode(p.weights.ForProof(p.Problem)) })
	} else if err == nil {
		p.search.ctx, p.search.progress = ctx, progress
		kind, err = proof.ByRefutation, p.refute(ctx, d, found)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	answer, err := confirm()
	if err != nil {
		return err
	}
	classes := 0
	if p.Unique {
		classes = answer
	}
	return d.commit(proof.NewManifest(kind, p.Problem.Rule, classes))
}

func (p *Plan) refute(ctx context.Context, d *draft, found func(board.Board)) error {
	// The header must count the blocking clauses, so they wait in a file of their own.
	const blockingName = "blocking"
	s, boards := p.search, 0
	err := d.write(proof.BoardsName, func(list *bufio.Writer) error {
		return d.write(blockingName, func(blocking *bufio.Writer) error {
			return d.write(proof.LemmasName, func(drat *bufio.Writer) error {
				if p.Solver == nil {
					s.out = &lemmas{to: drat}
				}
				b, clause := make(board.Board, p.Problem.N), make([]int32, p.Problem.N)
				s.found = func(queens []int32) {
					for _, x := range queens {
						q := s.formula.Squares[x-1]
						b[q.Row], clause[q.Row] = q.Col, -x
					}
					_, _ = list.WriteString(b.String() + "\n")
					_, _ = blocking.Write(appendClause(blocking.AvailableBuffer(), clause))
					s.out.use(clause)
					found(b)
					boards++
				}
				if p.Solver == nil || !p.None {
					s.run(math.MaxUint64 / 2)
				}
				_, err := drat.WriteString("0\n")
				return cmp.Or(ctx.Err(), err)
			})
		})
	})
	if err != nil {
		return err
	}
	err = d.write(proof.FormulaName, func(w *bufio.Writer) error {
		variables, clauses := s.formula.Clauses(func([]int32) {})
		_, _ = fmt.Fprintf(w, "p cnf %d %d\n", variables, clauses+boards)
		s.formula.Clauses(func(clause []int32) { _, _ = w.Write(appendClause(w.AvailableBuffer(), clause)) })
		blocking, err := os.Open(d.path(blockingName))
		if err != nil {
			return err
		}
		_, err = io.Copy(w, blocking)
		return errors.Join(err, blocking.Close(), os.Remove(blocking.Name()))
	})
	if err != nil || p.Solver == nil {
		return err
	}
	return p.runSolver(ctx, d)
}

// runSolver replaces the lemmas with those of the outside solver.
func (p *Plan) runSolver(ctx context.Context, d *draft) error {
	solver := process.Program{Out: d.path(proof.LemmasName), Limit: p.room}
	solver.Words = process.Fill(p.Solver, "{cnf}", d.path(proof.FormulaName), "{out}", solver.Out, "{seed}", process.Seed(p.Seed))
	ending, err := solver.Run(ctx, func(*process.Output) {})
	const satisfiable, unsatisfiable = 10, 20
	switch {
	case err != nil:
		return err
	case ending.Status() == satisfiable:
		return ErrSolvable
	case ending.Status() != unsatisfiable:
		return fmt.Errorf("%v did not refute the formula", ending)
	}
	return nil
}
