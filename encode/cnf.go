package encode

import (
	"errors"
	"io"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/dimacs"
)

// maxLiterals bounds the memory of a CNF, at 4 bytes each.
const maxLiterals = 4 * maxClauses

// A CNF is someone else's formula for a board of size n with no givens, under the problem's rule, in which square (r,c) is variable r·n+c+1.
// Or else every square has a line "c nqueens square R C L1 L2 …" before the header, and a queen just when those literals hold.
type CNF struct {
	squares            squareLines
	variables, clauses int
	lits               []z.Lit // with z.LitNull after each clause
}

// ReadCNF reads DIMACS. The header must be true, since it is all that shows a file to be whole.
// An error for a formula that is past the limits wraps [ErrTooLarge].
func ReadCNF(r io.Reader) (*CNF, error) {
	if r == nil {
		return nil, errors.New("the reader is nil")
	}
	c, hasHeader := new(CNF), false
	err := dimacs.Reader{
		Comment: func(line int, comment []byte) error {
			words, found := cutSquareLine(comment)
			if !found {
				return nil
			}
			if hasHeader {
				return text.Errorf(line, `the "c nqueens square" lines must come before the header`)
			}
			if err := c.squares.read(line, words); err != nil {
				return text.Errorf(line, "%w", err)
			}
			return nil
		},
		Header: func(line int, variables, clauses uint64) error {
			if max(variables, clauses) > maxClauses {
				return text.Errorf(line, "%w: %d clauses over %d variables, and the limit is %d of each", ErrTooLarge, clauses, variables, maxClauses)
			}
			c.variables, c.clauses, hasHeader = int(variables), int(clauses), true
			return c.squares.checkLiterals(c.variables)
		},
		Literal: c.add,
	}.Read(r)
	if err != nil {
		return nil, err
	}
	return c, nil
}

func (c *CNF) add(line, literal int) error {
	switch {
	case len(c.lits) == maxLiterals:
		return text.Errorf(line, "%w: the limit is %d literals", ErrTooLarge, maxLiterals)
	case literal == 0:
		c.lits = append(c.lits, z.LitNull)
	default:
		c.lits = append(c.lits, z.Dimacs2Lit(literal))
	}
	return nil
}
