package dimacs

import (
	"bytes"
	"encoding/binary"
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

// What an output can say in place of a model. ErrUnknown and ErrCutOff may follow some.
var (
	ErrUnsatisfiable = errors.New("the solver found the formula unsatisfiable")
	ErrUnknown       = errors.New("the solver stopped without an answer")
	ErrNoModel       = errors.New("the solver says satisfiable but gives no model; run it with its option to print one")
	ErrCutOff        = errors.New("the solver's output is cut off")
)

// A Model holds the values of a range of variables. Those not mentioned are false.
type Model struct {
	first z.Var
	signs []int8
}

// Value reports whether the literal is true.
func (m Model) Value(lit z.Lit) bool { return (m.signs[lit.Var()-m.first] > 0) == lit.IsPos() }

// Clone returns a copy that outlives the call of found.
func (m Model) Clone() Model { return Model{m.first, slices.Clone(m.signs)} }

// Key is equal for models with the same true variables.
func (m Model) Key() string {
	var key []byte
	for i, sign := range m.signs {
		if sign > 0 {
			key = binary.AppendUvarint(key, uint64(i))
		}
	}
	return string(key)
}

// ReadOutput reads what a solver printed, and calls found with the values of
// count variables from first in each model. It returns nil only after a model.
// The text decides, because solvers do not agree on exit codes.
func ReadOutput(r io.Reader, first z.Var, count int, found func(Model) (more bool, err error)) error {
	o := output{model: Model{first, make([]int8, count)}, found: found, declared: -1}
	lines := text.NewLines(r, MaxLine)
	for lines.Next() {
		if err := o.read(text.Words(lines.Bytes())); err != nil {
			if !lines.Ended() && errors.Is(err, errLiteral) {
				return ErrCutOff
			}
			return lines.Errorf("%w", err)
		}
		if o.stopped {
			return nil
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	// z3 prints a whole model on one line, with no closing 0.
	if o.modelLines == 1 && o.satisfiable > 0 && !slices.Contains(o.model.signs, 0) {
		if err := o.endModel(); err != nil {
			return lines.Errorf("%w", err)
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
	case bytes.EqualFold(word, []byte("p")) && bytes.HasPrefix(bytes.ToLower(rest), []byte("cnf")):
		return errors.New("this is a formula, not a solver's answer to one")
	case bytes.EqualFold(line, []byte("satisfiable")) && o.models > 0: // MiniSat's summary, after its result file
	case isSpoiltModel(line):
		return fmt.Errorf("%w in %s", errLiteral, text.Quote(line))
	default:
		o.status(line)
	}
	return nil
}

// isSpoiltModel reports whether a line that is no model starts like one, and has several numbers.
func isSpoiltModel(line []byte) bool {
	isOther := func(r rune) bool { return r < '0' || r > '9' }
	start := bytes.TrimLeft(line[:min(len(line), 200)], "vV-")
	return len(start) > 0 && !isOther(rune(start[0])) && len(bytes.FieldsFunc(start, isOther)) >= 3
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

func (o *output) ending() error {
	switch {
	case o.modelLines > 0, o.models > 0 && o.satisfiable > o.models, o.models > 0 && o.declared > o.models:
		return ErrCutOff
	case o.unknown:
		return ErrUnknown
	case o.models > 0 && o.competition && o.satisfiable == 0: // clasp's status comes last
		return ErrCutOff
	case o.models > 0:
		return nil
	case o.satisfiable > 0, o.declared > 0:
		return ErrNoModel
	case o.unsatisfiable, o.declared == 0:
		return ErrUnsatisfiable
	case o.competition:
		return ErrCutOff
	case o.stray != "":
		return fmt.Errorf("this is not a SAT solver's answer: it starts with %s", o.stray)
	}
	return errors.New("the solver's output is empty")
}
