package dimacs

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/text"
)

// What an output can say in place of a model. ErrUnknown and ErrCutOff may follow some.
var (
	ErrUnsatisfiable = errors.New("the solver found the formula unsatisfiable")
	ErrUnknown       = errors.New("the solver stopped without an answer")
	ErrNoModel       = errors.New("the solver says satisfiable but gives no model; run it with its option to print one")
	ErrCutOff        = errors.New("the solver's output is cut off")
)

// A verdict is what an output says around its models.
type verdict struct {
	models, satisfiable    int // models, and status lines that announce one
	declared               int // by picosat's "s SOLUTIONS", or -1
	unsatisfiable, stopped bool
	counted                bool   // clasp's total is that of the models, with no "+"
	numbered               bool   // clasp has numbered a model, so its status is due
	searching              bool   // CryptoMiniSat has gone on since its last status
	competition            bool   // a "c", "v" or "s" line was seen
	stray                  string // the first line that means nothing to us
}

// plainly gives the start of a line in lower case, with single blanks.
func plainly(line []byte) string {
	const longest = 80
	return strings.Join(strings.Fields(strings.ToLower(string(line[:min(len(line), longest)]))), " ")
}

func (v *verdict) status(line []byte) {
	switch status := plainly(line); status {
	case "satisfiable", "sat":
		v.satisfiable, v.searching = v.satisfiable+1, false
	case "unsatisfiable", "unsat":
		v.unsatisfiable = true
	case "unknown", "indeterminate", "indet", "timeout":
		v.stopped = true
	default:
		count, isCount := strings.CutPrefix(status, "solutions ")
		if declared, err := strconv.Atoi(count); isCount && err == nil && declared >= 0 {
			v.declared = declared
		} else if v.stray == "" {
			v.stray = text.Quote(line)
		}
	}
}

// remark reads a comment or a line of standard error, which is where most solvers say that they were stopped.
func (v *verdict) remark(line []byte) {
	remark := plainly(line)
	starts := func(words string) bool { return strings.HasPrefix(remark, words) }
	switch {
	case remark == "unknown", remark == "time limit : 1", remark == "interrupted : 1", starts("caught signal "),
		starts("***") && (strings.Contains(remark, "interrupted") || strings.Contains(remark, "caught signal")):
		v.stopped = true
	case starts("answer: "):
		v.numbered = remark == fmt.Sprint("answer: ", v.models+1)
	case starts("models : "):
		v.counted = remark == fmt.Sprint("models : ", v.models)
	case starts("number of solutions found until now"), starts("total time (this thread)"):
		v.searching = true
	case remark == "maxsol reached":
		v.searching = false
	}
}

// ending judges an output that does not end within a model.
func (v *verdict) ending() (all bool, err error) {
	switch {
	case v.models > 0 && max(v.satisfiable, v.declared) > v.models:
		return false, v.cutOff()
	case v.models > 0 && v.stopped:
		return false, partial{ErrUnknown, "the solver was stopped", v.models}
	case v.stopped:
		return false, ErrUnknown
	case v.models > 0 && (v.unsatisfiable || v.counted || v.declared == v.models):
		return true, nil
	case v.models > 0 && v.numbered && v.satisfiable == 0,
		v.models > 1 && (v.searching || v.competition && v.satisfiable == 0): // One model needs no status.
		return false, v.cutOff()
	case v.models > 0:
		return false, nil
	case v.satisfiable > 0, v.declared > 0:
		return false, ErrNoModel
	case v.unsatisfiable, v.declared == 0:
		return false, ErrUnsatisfiable
	case v.competition:
		return false, ErrCutOff
	case v.stray != "":
		return false, fmt.Errorf("this is not a SAT solver's answer: it starts with %s", v.stray)
	}
	return false, errors.New("the solver's output is empty")
}

func (v *verdict) cutOff() error {
	if v.models == 0 {
		return ErrCutOff
	}
	return partial{ErrCutOff, ErrCutOff.Error(), v.models}
}

// partial is the error of a listing that ended early. Whatever the cause, the total is unknown.
type partial struct {
	cause  error
	how    string
	models int
}

func (p partial) Error() string {
	return fmt.Sprintf("%s after %s, so there may be more boards", p.how, text.Plural(p.models, "model"))
}

func (p partial) Unwrap() []error { return []error{p.cause, ErrUnknown} }
