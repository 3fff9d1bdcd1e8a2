// Package formula makes the formulas of an engine, by our encodings or by an outside encoder, and keeps their cost.
package formula

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/sys/parallel"
	"github.com/nqueens/nqueens/internal/sys/process"
)

// LargeBoard is the size past which numbering the squares, or allocating a solver, takes over 50 ms.
const LargeBoard = 300

// A Maker is for one goroutine, and for problems of one size.
type Maker struct {
	Options encode.Options
	// Encoder, if set, is the command that prints the clauses of the plain board. It runs once.
	Encoder []string

	cost engine.Formulas
}

// CheckEncoder reports a placeholder that an encoder's command may not have.
func CheckEncoder(command []string) error {
	return process.CheckPlaceholders(command, "{n}", "{seed}", "{out}")
}

// Takes reports a problem whose formula is known to be too large.
func (m *Maker) Takes(p board.Problem) error {
	o := m.Options
	if m.Encoder != nil {
		o.CNF = new(encode.CNF)
	}
	return encode.Fits(p, o)
}

// Make returns the formula of p, once load has had it. The time of load is a part of its cost.
func (m *Maker) Make(ctx context.Context, p board.Problem, load func(*encode.Formula) error) (f *encode.Formula, err error) {
	defer func(start time.Time) { m.cost.Time += time.Since(start) }(time.Now())
	if m.Encoder != nil && m.Options.CNF == nil {
		m.Options.CNF, err = m.runEncoder(ctx, p.N)
	}
	if options := m.Options; err == nil {
		f, err = parallel.Detached(ctx, p.N > LargeBoard, func() (*encode.Formula, error) { return encode.New(p, options) })
	}
	if err != nil && m.Encoder != nil && ctx.Err() == nil {
		err = fmt.Errorf("encoder %s: %w", m.Options.Encoding.Name, err)
	}
	if err != nil {
		return nil, err
	}
	m.cost.Variables += uint64(f.Variables())
	m.cost.Clauses += uint64(f.Clauses())
	return f, load(f)
}

func (m *Maker) runEncoder(ctx context.Context, n int) (cnf *encode.CNF, err error) {
	dir, err := process.NewDir()
	if err != nil {
		return nil, err
	}
	defer dir.Remove()
	const largestText = 4 << 30
	encoder := process.Program{Out: dir.Path("formula.cnf"), Limit: largestText}
	encoder.Words = process.Fill(m.Encoder, "{n}", strconv.Itoa(n), "{seed}", process.Seed(m.Options.Seed), "{out}", encoder.Out)

	running, stop := context.WithCancel(ctx)
	defer stop()
	unread := errors.New("it wrote nothing to {out}")
	ending, err := encoder.Answer(running, func(o *process.Output) {
		if cnf, unread = encode.ReadCNF(o); unread != nil {
			time.AfterFunc(time.Second, stop) // One that is failing gets the time to say why.
		}
	})
	switch {
	case err != nil && (ctx.Err() != nil || running.Err() == nil):
		return nil, err
	case err != nil:
		return nil, unread
	case ending.Status() != 0:
		return nil, fmt.Errorf("%v failed", ending)
	}
	return cnf, unread
}

// Report adds the cost of the formulas so far.
func (m *Maker) Report(sum *engine.Counters) {
	f := engine.Group(&sum.Formulas)
	f.Variables, f.Clauses, f.Time = f.Variables+m.cost.Variables, f.Clauses+m.cost.Clauses, f.Time+m.cost.Time
}
