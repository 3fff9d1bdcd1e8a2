package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
)

func decodeCommand() command {
	return command{
		name: "decode", args: "[OUTPUT]", summary: "print a SAT solver's output as boards",
		details: "Give --cnf with the file that the solver read, or -n for a plain board on which square (r,c) is\n" +
			"variable r*n+c+1. Every board is checked, and repeats are dropped.",
		examples: []string{"decode --cnf queens.cnf solver.out", "decode -n 8 -f perm < solver.out"},
		flags:    append([]string{"cnf", "size", boardFormat}, outputFlags()...),
		run:      decodeOutput,
	}
}

func decodeOutput(ctx context.Context, c *call) error {
	path, err := c.oneArg()
	if err != nil {
		return err
	}
	numbering, err := c.numbering(ctx, path)
	if err != nil {
		return err
	}
	w, err := c.boardWriter(numbering.Problem)
	if err != nil {
		return err
	}
	err = c.read(ctx, path, func(r io.Reader) error {
		// One board is written as by solve, and several as by all, so each waits for the next.
		_, err := c.writeBoards(w, func(yield func(board.Board, error) bool) {
			var held board.Board
			for b, err := range decode.New(numbering).Output(r) {
				w.Spaced = w.Spaced || held != nil && err == nil
				if held != nil && !yield(held, nil) || err != nil && !yield(nil, err) {
					return
				}
				held = b
			}
			if held != nil {
				yield(held, nil)
			}
		})
		return err
	})
	if errors.Is(err, decode.ErrWrongModel) && c.n != "" {
		return fmt.Errorf("%w (-n assumes a plain board numbered row by row; --cnf reads the numbering)", err)
	}
	if errors.Is(err, decode.ErrUnsatisfiable) {
		return c.noSolution(nil)
	}
	return err
}

func (c *call) numbering(ctx context.Context, outputPath string) (numbering *encode.Numbering, err error) {
	switch {
	case (c.cnf == "") == (c.n == ""):
		return nil, errors.New("decode needs either --cnf FILE, the formula that the solver read, or -n N for a plain board")
	case c.cnf == "-" && outputPath == "-":
		return nil, errors.New("the formula and the solver's output cannot both come from standard input")
	case c.cnf != "":
		err = c.read(ctx, c.cnf, func(r io.Reader) error { numbering, err = encode.ReadNumbering(r); return err })
		return numbering, err
	}
	n, err := strconv.Atoi(c.n)
	if err != nil {
		return nil, fmt.Errorf("-n %q is not a board size", c.n)
	}
	return encode.RowByRow(n)
}
