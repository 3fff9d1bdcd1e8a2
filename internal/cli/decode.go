package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/identity"
	"github.com/nqueens/nqueens/internal/instance"
)

func decodeCommand() command {
	return command{
		name: "decode", args: "[OUTPUT]", summary: "print a SAT solver's output as boards",
		details: "Give --cnf with the file that the solver read, or -n for a plain board on which square (r,c) is\n" +
			"variable r*n+c+1. Every board is checked, and repeats are dropped. The list of a lex formula gets its images back.",
		examples: []string{"decode --cnf queens.cnf solver.out", "decode -n 8 -f perm < solver.out"},
		draws:    true,
		options:  new(decodeOptions),
	}
}

type decodeOptions struct {
	cnf, size string
	rule      instance.Givens
	boards    boardFlags
	unique    bool
}

func (d *decodeOptions) declare(f *flagSet) {
	f.in(groupMain).StringVar(&d.cnf, "cnf", "", "the `FILE` that the solver was given: from 'nqueens encode', or with 'c nqueens square' lines")
	f.in(groupMain).StringVarP(&d.size, "size", "n", "", "the board size `N`")
	f.in(groupMain).BoolVar(&d.unique, "unique", false, uniqueUsage)
	declareRule(f, &d.rule)
	d.boards.declare(f)
	f.declareWork()
}

func (d *decodeOptions) run(ctx context.Context, c *call) error {
	path, err := c.oneOf(c.args)
	if err != nil {
		return err
	}
	numbering, err := d.numbering(ctx, c, path)
	if err != nil {
		return err
	}
	if err := d.applyRule(numbering); err != nil {
		return err
	}
	out, err := d.boards.printer(c, numbering.Problem)
	if err != nil {
		return err
	}
	err = out.end(c.read(ctx, path, func(r io.Reader) error {
		// One board is written as by solve, and several as by all, so each waits for the next.
		var held []board.Board
		var writing error
		take := func(b board.Board) bool {
			if held != nil {
				out.spaceOut()
			}
			writing = out.print(held)
			held = append(held[:0], b)
			return writing == nil
		}
		if d.unique {
			take = onePerClass(numbering.Problem.Symmetries(), take)
		}
		all, err := decode.New(numbering).Each(r, take)
		if writing == nil {
			writing = out.print(held)
		}
		if err = cmp.Or(writing, err); err == nil && !all && out.printed > 1 {
			c.note("the solver does not say that these %d boards are all", out.printed)
		}
		return err
	}))
	if errors.Is(err, decode.ErrWrongModel) && d.size != "" {
		return fmt.Errorf("%w (-n assumes a plain board numbered row by row; --cnf reads the numbering)", err)
	}
	if errors.Is(err, decode.ErrUnsatisfiable) {
		return out.noSolution(nil)
	}
	return err
}

func (d *decodeOptions) numbering(ctx context.Context, c *call, outputPath string) (numbering *encode.Numbering, err error) {
	switch {
	case (d.cnf == "") == (d.size == ""):
		return nil, errors.New("decode needs either --cnf FILE, the formula that the solver read, or -n N for a plain board")
	case d.cnf == "-" && outputPath == "-":
		return nil, errors.New("the formula and the solver's output cannot both come from standard input")
	case d.cnf != "":
		err = c.read(ctx, d.cnf, func(r io.Reader) error { numbering, err = encode.ReadNumbering(r); return err })
		return numbering, err
	}
	n, err := strconv.Atoi(d.size)
	if err != nil {
		return nil, fmt.Errorf("-n %q is not a board size", d.size)
	}
	return encode.RowByRow(n)
}

// applyRule gives the flags' rule to -n, or to an encoder's file, which cannot state one.
func (d *decodeOptions) applyRule(numbering *encode.Numbering) error {
	p, err := d.rule.Apply(numbering.Problem)
	if err != nil {
		return err
	}
	mayChange := d.cnf == "" || numbering.Literals != nil && numbering.Problem.Plain() && numbering.Lex == nil
	if !mayChange && !identity.Equal(p, numbering.Problem) {
		return fmt.Errorf("%s is a formula for the %v, not the %v; leave out --piece and --torus", inputName(d.cnf), numbering.Problem.Rule, p.Rule)
	}
	numbering.Problem = p
	return nil
}

// onePerClass passes on the least board of each class that it meets.
func onePerClass(symmetries []board.Symmetry, take func(board.Board) bool) func(board.Board) bool {
	seen := map[string]bool{}
	return func(b board.Board) bool {
		least := b.LeastImage(symmetries)
		key := least.String()
		if seen[key] {
			return true
		}
		seen[key] = true
		return take(least)
	}
}
