package dimacs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/internal/text"
)

// MaxLine is the longest line in bytes: room for a model of the largest formula.
const MaxLine = 256 << 20

// An Ending is what a solver's whole output amounts to.
type Ending int

// The endings. Unknown and CutOff may follow some models.
const (
	Satisfiable Ending = iota
	Unsatisfiable
	Unknown
	NoModel // satisfiable, with no model printed
	CutOff
)

// A Model holds the values of a range of variables. Those not mentioned are false.
type Model struct {
	first z.Var
	signs []int8
}

// Value reports whether the literal is true.
func (m Model) Value(lit z.Lit) bool { return (m.signs[lit.Var()-m.first] > 0) == lit.IsPos() }

// ReadOutput reads what a solver printed, and calls found with the values of
// count variables from first in each model. The text decides the ending,
// because solvers do not agree on exit codes.
func ReadOutput(r io.Reader, first z.Var, count int, found func(Model) (more bool, err error)) (Ending, error) {
	o := output{model: Model{first, make([]int8, count)}, found: found, declared: -1}
	lines := text.NewLines(r, MaxLine)
	for lines.Next() {
		if err := o.read(bytes.TrimSpace(lines.Bytes())); err != nil {
			if !lines.Ended() && errors.Is(err, errLiteral) {
				return CutOff, nil
			}
			return 0, lines.Errorf("%w", err)
		}
		if o.stopped {
			return Satisfiable, nil
		}
	}
	if err := lines.Err(); err != nil {
		return 0, err
	}
	// z3 prints a whole model on one line, with no closing 0.
	if o.modelLines == 1 && o.satisfiable > 0 && !slices.Contains(o.model.signs, 0) {
		if err := o.endModel(); err != nil {
			return 0, lines.Errorf("%w", err)
		}
	}
	return o.ending()
}

var errLiteral = errors.New("bad literal")

type output struct {
	model   Model
	found   func(Model) (bool, error)
	stopped bool

	modelLines             int // of the model being read
	models, satisfiable    int // models, and status lines that announce one
	declared               int // by picosat's "s SOLUTIONS", or -1
	unsatisfiable, unknown bool
	competition            bool   // a "c" or "v" line was seen, so a status line is due
	stray                  string // the first line that means nothing to us
}

func (o *output) read(line []byte) error {
	if len(line) == 0 {
		return nil
	}
	word, rest := line, []byte(nil)
	if end := bytes.IndexAny(line, " \t"); end >= 0 {
		word, rest = line[:end], bytes.TrimSpace(line[end:])
	}
	switch {
	case bytes.EqualFold(word, []byte("c")):
		o.competition = true
		o.unknown = o.unknown || bytes.EqualFold(rest, []byte("unknown"))
	case bytes.EqualFold(word, []byte("v")):
		o.competition = true
		return o.literals(rest)
	case len(bytes.Trim(line, "-0123456789 \t")) == 0 && len(bytes.Trim(word, "-")) > 0:
		return o.literals(line)
	case bytes.EqualFold(word, []byte("s")):
		o.competition = true
		o.status(rest)
	default:
		o.status(line)
	}
	return nil
}

func (o *output) status(line []byte) {
	switch status := strings.Join(strings.Fields(strings.ToUpper(string(line))), " "); status {
	case "SATISFIABLE", "SAT":
		o.satisfiable++
	case "UNSATISFIABLE", "UNSAT":
		o.unsatisfiable = true
	case "UNKNOWN", "INDETERMINATE", "INDET", "TIMEOUT":
		o.unknown = true
	default:
		count, isCount := strings.CutPrefix(status, "SOLUTIONS ")
		if declared, err := strconv.Atoi(count); isCount && err == nil && declared >= 0 {
			o.declared = declared
		} else if o.stray == "" {
			o.stray = text.Quote(line)
		}
	}
}

func (o *output) literals(line []byte) error {
	if o.unsatisfiable {
		return errors.New("a model follows the answer that there is none")
	}
	o.modelLines++
	for word := range bytes.FieldsSeq(line) {
		lit, err := strconv.ParseInt(string(word), 10, 32)
		if err != nil {
			return fmt.Errorf("%w %s", errLiteral, text.Quote(word))
		}
		if lit == 0 {
			if err := o.endModel(); err != nil || o.stopped {
				return err
			}
			continue
		}
		o.modelLines = max(o.modelLines, 1)
		sign := int8(1)
		if lit < 0 {
			sign, lit = -1, -lit
		}
		if i := lit - int64(o.model.first); 0 <= i && i < int64(len(o.model.signs)) {
			if o.model.signs[i] == -sign {
				return fmt.Errorf("%w: variable %d is both true and false", errLiteral, lit)
			}
			o.model.signs[i] = sign
		}
	}
	return nil
}

func (o *output) endModel() error {
	more, err := o.found(o.model)
	clear(o.model.signs)
	o.models, o.modelLines, o.stopped = o.models+1, 0, !more
	return err
}

func (o *output) ending() (Ending, error) {
	switch {
	case o.modelLines > 0, o.models > 0 && o.satisfiable > o.models, o.models > 0 && o.declared > o.models:
		return CutOff, nil
	case o.unknown:
		return Unknown, nil
	case o.models > 0 && o.competition && o.satisfiable == 0: // clasp's status comes last
		return CutOff, nil
	case o.models > 0:
		return Satisfiable, nil
	case o.satisfiable > 0, o.declared > 0:
		return NoModel, nil
	case o.unsatisfiable, o.declared == 0:
		return Unsatisfiable, nil
	case o.competition:
		return CutOff, nil
	case o.stray != "":
		return 0, fmt.Errorf("this is not a SAT solver's answer: it starts with %s", o.stray)
	}
	return 0, errors.New("the solver's output is empty")
}
