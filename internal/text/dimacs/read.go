package dimacs

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/text"
)

// A Reader passes the parts of a formula to its functions, each with the number of its line.
// It returns their errors as they are. A header is checked against the clauses.
type Reader struct {
	// ByHand takes a file that a person wrote. It needs no header and no last 0, and may have commas, and comments after clauses.
	ByHand bool

	Comment func(line int, text []byte) error // may be nil
	Header  func(line int, variables, clauses uint64) error
	Literal func(line, literal int) error // 0 ends a clause
}

// A reading is the state of one Read.
type reading struct {
	Reader
	lines               *text.Lines
	hasHeader           bool
	variables, declared uint64
	clauses             uint64
	first, last         int    // the lines of the clause that is open, or 0
	title               string // the first line of one, as an error would add it
	suspect             error  // of a title that may be a mistyped clause
}

// Read reads one formula.
func (r Reader) Read(from io.Reader) error {
	in := reading{Reader: r, lines: text.NewLines(from, MaxLine)}
	for in.lines.Next() {
		line := bytes.TrimSpace(in.lines.Bytes())
		if isPercent(line) && in.endsAtPercent() {
			break
		}
		if err := in.take(line); err != nil {
			return err
		}
	}
	if err := in.lines.Err(); err != nil {
		return err
	}
	return in.finish()
}

func isPercent(line []byte) bool { return string(bytes.TrimRight(line, ",; ")) == "%" }

// endsAtPercent is for the files of SATLIB, which end in a % and then a 0 that is no clause.
func (in *reading) endsAtPercent() bool { return in.hasHeader && in.clauses == in.declared }

func (in *reading) hasBegun() bool { return in.hasHeader || in.clauses > 0 || in.first > 0 }

func (in *reading) take(line []byte) error {
	if in.ByHand {
		if isPercent(line) && in.hasBegun() && !in.hasHeader {
			return in.lines.Errorf("a lone %% may end a formula only if it has a header")
		}
		line = text.Words(bytes.ReplaceAll(line, []byte(","), []byte(" ")))
	}
	switch {
	case len(line) == 0, line[0] == '#':
		return nil
	case line[0] == 'c', line[0] == 'C':
		if in.Comment == nil {
			return nil
		}
		return in.Comment(in.lines.Number(), line)
	case in.hasBegun():
		return in.literals(line)
	case isHeader(line):
		return in.header(line)
	case !bytes.ContainsAny(line[:1], "-0123456789"):
		in.title = cmp.Or(in.title, ", but it starts with "+text.Quote(line))
		if in.suspect == nil && bytes.ContainsAny(line, "0123456789") {
			in.suspect = in.lines.Errorf("%s is not a clause; if it is a title, start it with c", text.Quote(line))
		}
		return nil
	case in.ByHand:
		return cmp.Or(in.suspect, in.literals(line))
	}
	return in.header(line)
}

func isHeader(line []byte) bool {
	return bytes.EqualFold(bytes.Fields(line[:min(len(line), 2)])[0], []byte("p"))
}

// ParseHeader reads the line "p cnf VARIABLES CLAUSES".
func ParseHeader(line []byte) (variables, clauses uint64, ok bool) {
	words := strings.Fields(strings.ToLower(string(line[:min(len(line), 200)])))
	if len(words) != 4 || words[0] != "p" || words[1] != "cnf" {
		return 0, 0, false
	}
	variables, errVariables := strconv.ParseUint(words[2], 10, 64)
	clauses, errClauses := strconv.ParseUint(words[3], 10, 64)
	return variables, clauses, errVariables == nil && errClauses == nil
}

func (in *reading) header(line []byte) error {
	in.variables, in.declared, in.hasHeader = ParseHeader(line)
	if !in.hasHeader {
		return in.lines.Errorf(`expected "p cnf VARIABLES CLAUSES", but found %s`, text.Quote(line))
	}
	return in.Header(in.lines.Number(), in.variables, in.declared)
}

func (in *reading) literals(line []byte) error {
	for word := range bytes.FieldsSeq(line) {
		literal, err := strconv.Atoi(string(word))
		switch {
		case in.ByHand && bytes.EqualFold(word, []byte("c")):
			return nil
		case err != nil, literal == math.MinInt:
			return in.lines.Errorf("%s is not a literal", text.Quote(word))
		case in.hasHeader && uint64(max(literal, -literal)) > in.variables:
			return in.lines.Errorf("literal %d is past the header's %s", literal, text.Plural(int(in.variables), "variable"))
		}
		if err := in.add(literal); err != nil {
			return err
		}
	}
	return nil
}

func (in *reading) add(literal int) error {
	line := in.lines.Number()
	in.first, in.last = cmp.Or(in.first, line), line
	if literal == 0 {
		in.clauses, in.first = in.clauses+1, 0
	}
	return in.Literal(line, literal)
}

func (in *reading) finish() error {
	switch {
	case !in.hasBegun() && in.ByHand:
		return errors.New(`there are no clauses: expected lines such as "1 -10 0", or "p cnf 0 0" for none` + in.title)
	case !in.hasBegun():
		return errors.New(`there is no formula: expected "p cnf VARIABLES CLAUSES" and then the clauses` + in.title)
	case in.first == 0:
	case !in.ByHand:
		return in.lines.Errorf("the last clause does not end in 0")
	case in.first < in.last && !in.hasHeader:
		return text.Errorf(in.first, "the lines from here on may be one clause or several; end each clause with 0")
	default:
		if err := in.add(0); err != nil {
			return err
		}
	}
	if in.hasHeader && in.clauses != in.declared {
		return fmt.Errorf("the header declares %s, but there are %d", text.Plural(int(in.declared), "clause"), in.clauses)
	}
	return nil
}
