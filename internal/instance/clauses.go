package instance

import (
	"fmt"
	"io"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/identity"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/dimacs"
)

// Clauses are those of some DIMACS files. The square of a variable depends on the size of the board,
// so they are kept as numbers until that is known. The zero value has none. They are for one goroutine.
type Clauses struct {
	literals []int // with a 0 after each clause
	count    int
	// largest is the greatest variable that is used or declared, and place says where.
	largest     uint64
	file, place string
	line        int
	bySize      map[int][]board.Clause
}

// Read adds the clauses of a file. Its name is for later errors.
func (c *Clauses) Read(name string, content io.Reader) error {
	check := func(line, clauses, literals int) error {
		if err := dimacs.CheckSize(clauses, literals); err != nil {
			return text.Errorf(line, "%w", err)
		}
		return nil
	}
	mention := func(line int, variable uint64, place string) {
		if variable > c.largest {
			c.largest, c.file, c.line, c.place = variable, name, line, place
		}
	}
	return dimacs.Reader{
		ByHand: true,
		Header: func(line int, variables, clauses uint64) error {
			mention(line, variables, "the header")
			return check(line, c.count+int(min(clauses, dimacs.MaxClauses+1)), 0)
		},
		Literal: func(line, literal int) error {
			mention(line, uint64(max(literal, -literal)), "a clause")
			if literal == 0 {
				c.count++
			}
			c.literals = append(c.literals, literal)
			return check(line, c.count, len(c.literals)-c.count)
		},
	}.Read(content)
}

// on returns the clauses for a board of size n.
func (c *Clauses) on(n int) ([]board.Clause, error) {
	if clauses, isKnown := c.bySize[n]; isKnown || c.count == 0 {
		return clauses, nil
	}
	if squares := uint64(n) * uint64(n); c.largest > squares {
		return nil, fmt.Errorf("%s: %w", c.file, text.Errorf(c.line,
			"%s has the variable %d, but for n=%d they end at %d: square (r,c) is r·n+c+1, and there are no others", c.place, c.largest, n, squares))
	}
	if sizes := len(c.bySize) + 1; sizes > dimacs.MaxClauses/c.count || sizes*(len(c.literals)-c.count) > dimacs.MaxLiterals {
		return nil, fmt.Errorf("over all the sizes, there may be at most %d clauses with %d literals", dimacs.MaxClauses, dimacs.MaxLiterals)
	}
	clauses, start := make([]board.Clause, 0, c.count), 0
	for end, literal := range c.literals {
		if literal != 0 {
			continue
		}
		clause, err := identity.ClauseOf(c.literals[start:end], n)
		if err != nil {
			return nil, err
		}
		clauses, start = append(clauses, clause), end+1
	}
	if c.bySize == nil {
		c.bySize = map[int][]board.Clause{}
	}
	c.bySize[n] = clauses
	return clauses, nil
}

// addTo returns p with the clauses after its own. Problems of one size share them.
func (c *Clauses) addTo(p board.Problem) (board.Problem, error) {
	clauses, err := c.on(p.N)
	if len(p.Clauses) == 0 {
		p.Clauses = clauses
	} else {
		p.Clauses = append(p.Clauses[:len(p.Clauses):len(p.Clauses)], clauses...)
	}
	return p, err
}

// Weight returns the number of squares and diagonals that a problem lists, by which its memory grows.
func Weight(p board.Problem) int {
	const perClause = 3 // for its two lists
	weight := p.Givens()
	if p.Rule.Regions != nil {
		weight += p.N * p.N
	}
	for _, c := range p.Clauses {
		weight += perClause + len(c.Queen) + len(c.Empty)
	}
	return weight
}
