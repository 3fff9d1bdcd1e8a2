package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/instance"
	"github.com/nqueens/nqueens/internal/text"
)

// givenFlags change the problems that the arguments name.
type givenFlags struct {
	instance.Givens
	clauseFiles []string
}

func (g *givenFlags) declare(f *flagSet) {
	f.in(groupProblem).StringArrayVar(&g.Queens, "queen", nil,
		"place a queen on `SQ`: ROW,COL from 0, or b4 (repeatable)")
	f.in(groupProblem).StringArrayVar(&g.Blocked, "block", nil, "keep `SQ` empty (repeatable)")
	f.in(groupProblem).StringVarP(&g.Diagonals, "givens", "m", "", "use only the first `M` diagonals of a diagonals file")
	declareRule(f, &g.Givens)
	f.in(groupProblem).StringArrayVar(&g.clauseFiles, "clauses", nil,
		"further demands in `FILE`, as DIMACS in which square (r,c) is variable r*n+c+1 (repeatable)")
	f.givens = g
}

func declareRule(f *flagSet, g *instance.Givens) {
	f.in(groupProblem).StringVar(&g.Piece, "piece", "",
		"how the queens move, `NAME`: queen, rook, semiqueen or superqueen, with any of +knight, +king, +nightrider, +leaper:A,B and +rider:A,B")
	f.in(groupProblem).offer("piece", board.PieceNames())
	f.in(groupProblem).BoolVar(&g.Torus, "torus", false, "every move wraps around both edges")
}

// readClauses reads the files of --clauses before the command runs, so that they are a part of its givens wherever it uses those.
func (c *call) readClauses(ctx context.Context) error {
	g := c.flags.givens
	if g == nil || g.clauseFiles == nil {
		return nil
	}
	g.Clauses = new(instance.Clauses)
	for _, path := range g.clauseFiles {
		if path == "" {
			return errors.New("--clauses is empty; it needs the name of a file")
		}
		if path == "-" && (len(c.args) == 0 || slices.Contains(c.args, "-")) {
			return errors.New("standard input cannot have both the clauses and the command's own input; put one in a file")
		}
		if err := c.read(ctx, path, func(r io.Reader) error { return g.Clauses.Read(inputName(path), r) }); err != nil {
			return err
		}
	}
	return nil
}

// problem returns the one problem that the arguments name.
func (c *call) problem(ctx context.Context, args []string, givens givenFlags) (board.Problem, error) {
	if _, err := c.oneOf(args); err != nil {
		return board.Problem{}, err
	}
	set, err := c.instances(ctx, args, givens)
	if err != nil {
		return board.Problem{}, err
	}
	if set.Several {
		return board.Problem{}, fmt.Errorf("%s takes one problem; 'count', 'compare' and 'estimate' take ranges and sets of files", c.flags.Name())
	}
	return set.Instances[0].Problem, nil
}

// instances returns every problem that the arguments name, or else that of standard input.
func (c *call) instances(ctx context.Context, args []string, givens givenFlags) (_ *instance.Set, err error) {
	if len(args) == 0 {
		if args = []string{"-"}; c.isTyped() {
			if args[0], err = c.prompt(ctx); err != nil {
				return nil, err
			}
		}
	}
	set := &instance.Set{Several: len(args) > 1, Read: func(path string, use func(io.Reader) error) error { return c.read(ctx, path, use) }}
	noted := map[string]bool{}
	set.Parse = func(name string, content io.Reader) (board.Problem, error) {
		return c.parseProblem(name, content, func(note string) {
			if !noted[note] {
				noted[note] = true
				c.note("%s: %s", inputName(name), note)
			}
		})
	}
	for _, arg := range args {
		if !instance.IsSize(arg) && holds(arg, checkpoint.ManifestName) {
			return nil, fmt.Errorf("%s is the directory of a count: 'nqueens merge' reads it, and its %s is the problem", arg, checkpoint.ManifestName)
		}
		if err := set.Add(arg); err != nil {
			return nil, err
		}
	}
	if len(set.Skipped) > 0 {
		c.note("skipped %s by name or suffix, such as %s", text.Plural(len(set.Skipped), "file"), set.Skipped[0])
	}
	return set, set.Give(givens.Givens)
}

// parseProblem reads an instance, or the problem of a run's manifest.
func (c *call) parseProblem(name string, content io.Reader, note func(string)) (board.Problem, error) {
	buffered := bufio.NewReader(content)
	if start, _ := buffered.Peek(buffered.Size()); filepath.Base(name) != checkpoint.ManifestName && !checkpoint.IsManifest(start) {
		return format.ReadProblemWithNotes(buffered, note)
	}
	p, unique, err := checkpoint.ReadManifest(buffered)
	if err == nil && unique && !c.flags.Changed("unique") {
		note("it gives only the problem; its run also has --unique")
	}
	return p, err
}
