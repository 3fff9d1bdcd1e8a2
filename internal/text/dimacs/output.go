package dimacs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/internal/text"
)

// MaxLine is the longest line in bytes: room for a model of the largest formula.
const MaxLine = 256 << 20

// ReadOutput reads what a solver printed, and calls found with the values of count variables from
// first in each model. It returns no error only after a model, and reports whether the solver
// says that there are no more. The text decides, because solvers do not agree on exit codes.
func ReadOutput(r io.Reader, first z.Var, count int, found func(Model) (more bool, err error)) (all bool, err error) {
	o := output{model: Model{first, make([]int8, count)}, found: found, verdict: verdict{declared: -1}}
	lines := text.NewLines(r, MaxLine)
	for lines.Next() {
		if err := o.read(text.Words(lines.Bytes())); err != nil {
			if !lines.Ended() && errors.Is(err, errLiteral) {
				return false, o.cutOff()
			}
			return false, lines.Errorf("%w", err)
		}
		if o.enough {
			return false, nil
		}
	}
	if err := lines.Err(); err != nil {
		return false, err
	}
	// z3 prints a whole model on one line, with no closing 0.
	if o.modelLines == 1 && o.satisfiable > 0 && !slices.Contains(o.model.signs, 0) {
		if err := o.endModel(); err != nil {
			return false, lines.Errorf("%w", err)
		}
	}
	switch {
	case o.enough:
		return false, nil
	case o.modelLines > 0:
		return false, o.cutOff()
	}
	return o.ending()
}

var errLiteral = errors.New("bad literal")

type output struct {
	verdict
	model  Model
	found  func(Model) (bool, error)
	enough bool // for the caller

	modelLines int  // of the model being read
	inList     bool // whose bracket is still open
	plain      bool // a model came as DIMACS has it, so a list is something else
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
	case o.inList:
		return o.list(line)
	case bytes.EqualFold(word, []byte("c")):
		o.competition = true
		o.remark(rest)
	case bytes.EqualFold(word, []byte("v")):
		o.competition, o.plain = true, true
		return o.literals(rest)
	case len(bytes.Trim(line, "-0123456789 \t")) == 0 && len(bytes.Trim(word, "-")) > 0:
		o.plain = true
		return o.literals(line)
	case bytes.EqualFold(word, []byte("s")):
		o.competition = true
		o.status(rest)
	case bytes.EqualFold(word, []byte("p")) && bytes.HasPrefix(bytes.ToLower(rest), []byte("cnf")):
		return errors.New("this is a formula, not a solver's answer to one")
	case bytes.EqualFold(line, []byte("satisfiable")) && o.models > 0: // MiniSat's summary, after its result file
	case !o.plain && startsList(line):
		return o.list(line[bytes.IndexByte(line, '['):])
	case isSpoiltModel(line):
		return fmt.Errorf("%w in %s", errLiteral, text.Quote(line))
	default:
		o.remark(line)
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

// startsList reports whether a line ends in a list of literals, as PySAT and pycosat give
// them, or in the start of one. A list with a label and no false variable could be anything.
func startsList(line []byte) bool {
	label, list, _ := bytes.Cut(line, []byte("["))
	numbers := bytes.TrimRight(list, "], \t")
	if len(numbers) == 0 || len(bytes.Trim(list, "-0123456789[], \t")) > 0 {
		return false
	}
	closedEarly := bytes.Contains(numbers, []byte("]")) && bytes.IndexByte(numbers, '[') < 0 // as in a shell's "[1] 4242"
	return !closedEarly && (len(label) == 0 || bytes.Contains(list, []byte("-")))
}

// list reads a line of lists, each of which is a model.
func (o *output) list(line []byte) error {
	for part := range bytes.SplitAfterSeq(line, []byte("]")) {
		part, closed := bytes.CutSuffix(part, []byte("]"))
		for i, c := range part {
			if c == '[' || c == ',' {
				part[i] = ' '
			}
		}
		var err error
		if len(bytes.TrimSpace(part)) > 0 {
			err = o.literals(part)
		}
		if err == nil && closed && o.modelLines > 0 {
			err = o.endModel()
		}
		if o.inList = o.modelLines > 0; err != nil || o.enough {
			return err
		}
	}
	return nil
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
			if err := o.endModel(); err != nil || o.enough {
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
	o.models, o.modelLines, o.enough = o.models+1, 0, !more
	return err
}
