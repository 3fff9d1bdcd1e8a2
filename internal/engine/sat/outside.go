package sat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/sys/process"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/dimacs"
)

// outside is a solver that is another program. The formula is a file that grows
// by the blocking clauses, and each solve runs the program on it afresh.
type outside struct {
	dimacs.Model
	program process.Program
	// The values of so many variables from the first are read.
	first             z.Var
	wanted, variables int
	work              engine.Solver

	dir     process.Dir
	cnf     *os.File
	writer  *dimacs.Writer
	clauses int
	models  map[string]bool
}

// headerRoom is kept at the start of the file, since the header changes as the clauses grow.
const headerRoom = 48

// CheckCommand reports a placeholder that an outside solver's command may not have.
func CheckCommand(command []string) error {
	return process.CheckPlaceholders(command, "{cnf}", "{out}", "{seed}")
}

func newOutside(command []string, seed uint64, f *encode.Formula, everyVariable bool) (*outside, error) {
	dir, err := process.NewDir()
	if err != nil {
		return nil, err
	}
	s := &outside{dir: dir, variables: f.Variables(), models: map[string]bool{}}
	s.first, s.wanted = f.Numbering().Span()
	if everyVariable {
		s.first, s.wanted = 1, s.variables
	}
	if s.cnf, err = os.Create(dir.Path("formula.cnf")); err != nil {
		dir.Remove()
		return nil, err
	}
	s.writer = dimacs.NewWriter(s.cnf)
	s.writer.Comment(strings.Repeat(" ", headerRoom-len("c \n")))

	if !process.Mentions(command, "{cnf}") {
		command = append(slices.Clip(command), "{cnf}")
	}
	const perVariable = 16 // bytes of a model
	s.program = process.Program{Out: dir.Path("result"), Limit: process.Room + perVariable*int64(s.variables)}
	s.program.Words = process.Fill(command, "{cnf}", s.cnf.Name(), "{out}", s.program.Out, "{seed}", process.Seed(seed))
	return s, nil
}

func (s *outside) Add(lit z.Lit) {
	if s.writer.Add(lit); lit == z.LitNull {
		s.clauses++
	}
}

func (s *outside) solve(ctx context.Context) (bool, error) {
	if s.variables == 0 { // Solvers disagree on how to print an empty model.
		return s.clauses == 0, ctx.Err()
	}
	header := fmt.Sprintf("\np cnf %d %d\n", s.variables, s.clauses)
	if err := s.writer.Flush(); err != nil {
		return false, err
	}
	if _, err := s.cnf.WriteAt([]byte(header), int64(headerRoom-len(header))); err != nil {
		return false, err
	}
	var answer error
	var work engine.Solver
	ending, err := s.program.Run(ctx, func(output *process.Output) {
		r := io.TeeReader(output, &text.Heads{Take: work.Read})
		_, answer = dimacs.ReadOutput(r, s.first, s.wanted, func(m dimacs.Model) (bool, error) {
			s.Model = m.Clone()
			return false, nil
		})
		_, _ = io.Copy(io.Discard, r) // The figures come last.
	})
	s.work.Add(work)
	// A model will be checked, so it stands however the solver ends. "Unsatisfiable" rests on its word.
	const statusUnsatisfiable = 20
	switch none := errors.Is(answer, dimacs.ErrUnsatisfiable); {
	case err != nil:
		return false, err
	case none && ending.Crashed(statusUnsatisfiable):
		return false, fmt.Errorf("%v: the solver said unsatisfiable and then failed, so that is no answer", ending)
	case none:
		return false, nil
	case answer != nil:
		return false, fmt.Errorf("%v: %w", ending, answer)
	}
	// A solver that ignores the blocking clauses would keep the loop going for ever.
	key := s.Key()
	if s.models[key] {
		return false, fmt.Errorf("%v: %w: it repeats a board that was blocked", ending, decode.ErrWrongModel)
	}
	s.models[key] = true
	return true, nil
}

func (s *outside) close(work *engine.Solver) {
	work.Add(s.work)
	_ = s.cnf.Close()
	s.dir.Remove()
}
