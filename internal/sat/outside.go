package sat

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dimacs"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/text"
)

// outside is a solver that is another program. The formula is a file that grows
// by the blocking clauses, and each solve runs the program on it afresh.
type outside struct {
	dimacs.Model
	command   []string
	numbering *encode.Numbering
	variables int

	dir     string
	cnf     *os.File
	writer  *dimacs.Writer
	clauses int
	models  map[string]bool
}

// The files in an outside solver's directory.
const cnfFile, resultFile, stdoutFile, stderrFile = "formula.cnf", "result", "stdout", "stderr"

// headerRoom is kept at the start of the file, since the header changes as the clauses grow.
const headerRoom = 48

func newOutside(command []string, seed uint64, f *encode.Formula) (*outside, error) {
	dir, err := os.MkdirTemp("", "nqueens-")
	if err != nil {
		return nil, err
	}
	s := &outside{dir: dir, numbering: f.Numbering(), variables: f.Variables(), models: map[string]bool{}}
	if s.cnf, err = os.Create(s.path(cnfFile)); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	s.writer = dimacs.NewWriter(s.cnf)
	s.writer.Comment(strings.Repeat(" ", headerRoom-len("c \n")))

	if !mentions(command, "{cnf}") {
		command = append(slices.Clip(command), "{cnf}")
	}
	const seeds = 2_000_000_000 // the most that every solver takes
	fill := strings.NewReplacer("{cnf}", s.path(cnfFile), "{out}", s.path(resultFile), "{seed}", strconv.FormatUint(seed%seeds, 10))
	for _, word := range command {
		s.command = append(s.command, fill.Replace(word))
	}
	return s, nil
}

func mentions(command []string, text string) bool {
	return slices.ContainsFunc(command, func(word string) bool { return strings.Contains(word, text) })
}

func (s *outside) path(name string) string { return filepath.Join(s.dir, name) }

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
	state, err := s.run(ctx)
	if err != nil {
		return false, err
	}
	satisfiable, err := s.read()
	if err != nil {
		return false, fmt.Errorf("%s (%v%s): %w", filepath.Base(s.command[0]), state, s.complaint(), err)
	}
	return satisfiable, nil
}

func (s *outside) run(ctx context.Context) (*os.ProcessState, error) {
	if err := os.Remove(s.path(resultFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	stdout, errOut := os.Create(s.path(stdoutFile))
	stderr, errErr := os.Create(s.path(stderrFile))
	defer func() { _, _ = stdout.Close(), stderr.Close() }()
	if err := errors.Join(errOut, errErr); err != nil {
		return nil, err
	}
	program := exec.CommandContext(ctx, s.command[0], s.command[1:]...)
	program.Stdout, program.Stderr, program.WaitDelay = stdout, stderr, time.Second
	killWithChildren(program)
	err := program.Run()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if program.ProcessState == nil {
		return nil, err
	}
	return program.ProcessState, nil // The text is the answer, whatever the exit status.
}

func (s *outside) read() (satisfiable bool, err error) {
	answer := s.path(stdoutFile)
	if info, err := os.Stat(s.path(resultFile)); err == nil && info.Size() > 0 {
		answer = s.path(resultFile)
	}
	file, err := os.Open(answer)
	if err != nil {
		return false, err
	}
	defer func() { _ = file.Close() }()
	_, err = dimacs.ReadOutput(file, s.numbering.First, len(s.numbering.Squares), func(m dimacs.Model) (bool, error) {
		s.Model = m.Clone()
		return false, nil
	})
	if errors.Is(err, dimacs.ErrUnsatisfiable) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	// A solver that ignores the blocking clauses would keep the loop going for ever.
	key := s.Key()
	if s.models[key] {
		return false, fmt.Errorf("%w: it repeats a board that was blocked", decode.ErrWrongModel)
	}
	s.models[key] = true
	return true, nil
}

// complaint returns the start of what the program wrote to standard error.
func (s *outside) complaint() string {
	content, _ := os.ReadFile(s.path(stderrFile))
	if line, _, _ := bytes.Cut(bytes.TrimSpace(content), []byte("\n")); len(line) > 0 {
		return ", " + text.Quote(line)
	}
	return ""
}

func (s *outside) close(*engine.Solver) {
	_ = s.cnf.Close()
	_ = os.RemoveAll(s.dir)
}
