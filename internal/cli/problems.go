package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/instance"
	"github.com/nqueens/nqueens/internal/text"
)

// givenFlags change the problems that the arguments name.
type givenFlags struct{ instance.Givens }

func (g *givenFlags) declare(f *flagSet) {
	f.in(groupProblem).StringArrayVar(&g.Queens, "queen", nil,
		"place a queen on `SQ`: ROW,COL from 0, or b4 (repeatable)")
	f.in(groupProblem).StringArrayVar(&g.Blocked, "block", nil, "keep `SQ` empty (repeatable)")
	f.in(groupProblem).StringVarP(&g.Diagonals, "givens", "m", "", "use only the first `M` diagonals of a diagonals file")
	f.in(groupProblem).StringVar(&g.Piece, "piece", "",
		"how the queens move, `NAME`: queen, rook, semiqueen or superqueen, with any of +knight, +king, +nightrider, +leaper:A,B and +rider:A,B")
	f.in(groupProblem).offer("piece", board.PieceNames())
	f.in(groupProblem).BoolVar(&g.Torus, "torus", false, "every move wraps around both edges")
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
