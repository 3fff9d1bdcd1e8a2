package encode

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// A squareLine is a comment "c nqueens square R C L1 L2 …": the square has a queen just when all the literals hold.
type squareLine struct {
	number int // in its file
	square board.Square
	lits   []z.Lit
}

// squareLines are those of one file.
type squareLines struct {
	lines    []squareLine
	literals int
}

// cutSquareLine returns the words after "c nqueens square", if the line starts so.
func cutSquareLine(line []byte) (words [][]byte, found bool) {
	seen, start := 0, [...]string{"c", "nqueens", "square"}
	for word := range bytes.FieldsSeq(text.Words(line)) {
		if seen == len(start) {
			words = append(words, word)
			continue
		}
		if !bytes.EqualFold(word, []byte(start[seen])) {
			return nil, false
		}
		seen++
	}
	return words, seen == len(start)
}

func (s *squareLines) read(number int, words [][]byte) error {
	if len(words) < 2 {
		return fmt.Errorf("expected %q", "c nqueens square ROW COLUMN LITERALS")
	}
	s.literals += len(words) - 2
	if len(s.lines) == maxLines*maxLines || s.literals > maxLiterals {
		return fmt.Errorf("%w: the limit is %d squares with %d literals", ErrTooLarge, maxLines*maxLines, maxLiterals)
	}
	row, errRow := strconv.Atoi(string(words[0]))
	col, errCol := strconv.Atoi(string(words[1]))
	if errRow != nil || errCol != nil {
		return fmt.Errorf("%s and %s are not a row and a column, as numbers from 0", text.Quote(words[0]), text.Quote(words[1]))
	}
	line := squareLine{number: number, square: board.Square{Row: row, Col: col}}
	literals := words[2:]
	for i, word := range literals {
		literal, err := strconv.Atoi(string(word))
		switch {
		case err == nil && literal == 0 && i == len(literals)-1: // The line may end as a clause does.
		case err != nil || literal == 0:
			return fmt.Errorf("%s is not a literal", text.Quote(word))
		case literal > maxClauses || literal < -maxClauses:
			return fmt.Errorf("literal %d is past the limit of %d variables", literal, maxClauses)
		default:
			line.lits = append(line.lits, z.Dimacs2Lit(literal))
		}
	}
	s.lines = append(s.lines, line)
	return nil
}

// checkLiterals reports one that the header does not declare.
func (s *squareLines) checkLiterals(variables int) error {
	for _, line := range s.lines {
		for _, lit := range line.lits {
			if int(lit.Var()) > variables {
				return text.Errorf(line.number, "literal %d is past the header's %s", lit.Dimacs(), text.Plural(variables, "variable"))
			}
		}
	}
	return nil
}

// size is that of the board which the lines come nearest to filling, so that one wrong line is blamed and not the rest.
func (s *squareLines) size() int { return int(math.Round(math.Sqrt(float64(len(s.lines))))) }

// byRows returns the literals of every square of a board of size n, row by row.
func (s *squareLines) byRows(n int) ([][]z.Lit, error) {
	numbers := make(map[board.Square]int, len(s.lines))
	for _, line := range s.lines {
		switch first, repeated := numbers[line.square]; {
		case !line.square.On(n):
			return nil, text.Errorf(line.number, "square %v is off a board of size %d, whose rows and columns count from 0", line.square, n)
		case repeated:
			return nil, text.Errorf(line.number, "square %v was given on line %d already", line.square, first)
		case len(line.lits) == 0 && n > 1:
			return nil, text.Errorf(line.number, "square %v has no literal", line.square)
		}
		numbers[line.square] = line.number
	}
	for i := range n * n {
		if square := (board.Square{Row: i / n, Col: i % n}); numbers[square] == 0 {
			return nil, text.Errorf(s.lines[len(s.lines)-1].number,
				`the "c nqueens square" lines end with none for square %v; give one for each of the %d squares, or none`, square, n*n)
		}
	}
	literals := make([][]z.Lit, n*n)
	for _, line := range s.lines {
		literals[line.square.Row*n+line.square.Col] = line.lits
	}
	return literals, nil
}
