package encode

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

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
	var c *CNF
	var squares squareLines
	clauses, open, title := 0, false, ""
	lines := text.NewLines(r, dimacs.MaxLine)
	for lines.Next() {
		line := bytes.TrimSpace(lines.Bytes())
		var err error
		switch {
		case len(line) == 0, line[0] == '#':
		case line[0] == 'c', line[0] == 'C':
			if words, found := cutSquareLine(line); found && c == nil {
				err = squares.read(lines.Number(), words)
			} else if found {
				err = errors.New(`the "c nqueens square" lines must come before the header`)
			}
		case c == nil && !bytes.ContainsAny(line[:1], "-0123456789") && !isHeader(line):
			title = cmp.Or(title, ", but it starts with "+text.Quote(line))
		case c == nil:
			if c, err = readHeader(line); err != nil {
				break
			}
			c.squares = squares
			if err := squares.checkLiterals(c.variables); err != nil {
				return nil, err
			}
		case string(line) == "%" && clauses == c.clauses: // SATLIB's files end so, with a 0 that is no clause.
			return c, nil
		default:
			from := len(c.lits)
			err = c.readLiterals(line)
			for _, lit := range c.lits[from:] {
				if open = lit != z.LitNull; !open {
					clauses++
				}
			}
		}
		if err != nil {
			return nil, lines.Errorf("%w", err)
		}
	}
	switch {
	case lines.Err() != nil:
		return nil, lines.Err()
	case c == nil:
		return nil, errors.New(`there is no formula: expected "p cnf VARIABLES CLAUSES" and then the clauses` + title)
	case open:
		return nil, lines.Errorf("the last clause does not end in 0")
	case clauses != c.clauses:
		return nil, fmt.Errorf("the header declares %s, but there are %d", text.Plural(c.clauses, "clause"), clauses)
	}
	return c, nil
}

func isHeader(line []byte) bool {
	return bytes.EqualFold(bytes.Fields(line[:min(len(line), 2)])[0], []byte("p"))
}

func readHeader(line []byte) (*CNF, error) {
	words := strings.Fields(strings.ToLower(string(line[:min(len(line), 200)])))
	if len(words) == 4 && words[0] == "p" && words[1] == "cnf" {
		variables, errVariables := strconv.ParseUint(words[2], 10, 64)
		clauses, errClauses := strconv.ParseUint(words[3], 10, 64)
		switch {
		case errVariables != nil || errClauses != nil:
		case max(variables, clauses) > maxClauses:
			return nil, fmt.Errorf("%w: %d clauses over %d variables, and the limit is %d of each", ErrTooLarge, clauses, variables, maxClauses)
		default:
			return &CNF{variables: int(variables), clauses: int(clauses)}, nil
		}
	}
	return nil, fmt.Errorf(`expected "p cnf VARIABLES CLAUSES", but found %s`, text.Quote(line))
}

func (c *CNF) readLiterals(line []byte) error {
	for word := range bytes.FieldsSeq(line) {
		number, err := strconv.Atoi(string(word))
		switch {
		case err != nil:
			return fmt.Errorf("%s is not a literal", text.Quote(word))
		case number > c.variables || number < -c.variables:
			return fmt.Errorf("literal %d is past the header's %s", number, text.Plural(c.variables, "variable"))
		case len(c.lits) == maxLiterals:
			return fmt.Errorf("%w: the limit is %d literals", ErrTooLarge, maxLiterals)
		case number == 0:
			c.lits = append(c.lits, z.LitNull)
		default:
			c.lits = append(c.lits, z.Dimacs2Lit(number))
		}
	}
	return nil
}
