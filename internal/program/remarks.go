package program

import (
	"bytes"
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/text"
)

// remarks are what an output says around its boards.
type remarks struct {
	lines           int
	first, previous string // lines with anything on them
	// total is what counters and summaries state, tally what is called a count of anything, and number a line that is just that.
	total, tally, number stated
	// marked says that this kind of output tells a whole list from a part of one.
	marked, whole, partial bool
	satisfiable            bool
	work                   engine.Solver
}

// A stated is the last number of its kind.
type stated struct {
	digits string
	line   int
	varies bool
}

func (s *stated) set(digits []byte, line int) {
	plain := strings.ReplaceAll(string(digits), ",", "")
	*s = stated{plain, line, s.varies || s.digits != "" && s.digits != plain}
}

// value is 0 if there is none.
func (s stated) value() (uint64, error) {
	value, unfit := strconv.ParseUint(cmp.Or(s.digits, "0"), 10, 64)
	switch {
	case s.varies:
		return value, text.Errorf(s.line, "the total may be %s, or another number before it; print just one", text.Quote(s.digits))
	case unfit != nil:
		return value, text.Errorf(s.line, "the total %s is past 64 bits", text.Quote(s.digits))
	}
	return value, nil
}

type patterns struct{ solver, summary, sentence, tally, partial *regexp.Regexp }

var pattern = sync.OnceValue(func() patterns {
	const number = `(\d{1,3}(?:,\d{3})+|\d+)`
	return patterns{
		solver:   regexp.MustCompile(`(?im)^(?:[csv]\s|(?:un)?sat(?:isfiable)?\s*$|indet|[^a-z\n]*[\s\[,]-\d|-\d)`),
		summary:  regexp.MustCompile(`^(?:s (?:mc|pmc|solutions) |c s exact arb int |(?:c )?models *:|.*(?:solutions|solution count)(?:[^:]*:|(?: found)? *=)) *` + number + `\.?$`),
		sentence: regexp.MustCompile(`(?:^|[a-z:,] )` + number + ` solutions\b|^(?:found )?(1) solution(?: found)?\.?$`),
		tally:    regexp.MustCompile(`^(?:count|total|total count) *[:=] *` + number + `$`),
		partial:  regexp.MustCompile(`^(?:c )?models *: \d+\+`),
	}
})

func (r *remarks) take(line []byte) {
	if r.lines++; len(line) == 0 {
		return
	}
	r.work.Read(line)
	switch {
	case len(bytes.TrimLeft(line, "0123456789")) > 0:
		r.readWords(line)
	case r.previous == "# solutions": // sharpSAT
		r.total.set(line, r.lines)
	default:
		r.number.set(line, r.lines)
	}
	if r.previous = string(line); r.first == "" {
		r.first = r.previous
	}
}

func (r *remarks) readWords(line []byte) {
	// Other programs print dashes too, but only MiniZinc after its own syntax.
	r.marked = r.marked || string(line) == "----------" && (strings.HasSuffix(r.previous, ";") || strings.HasSuffix(r.previous, "}"))
	if r.whole = r.whole || string(line) == "=========="; !bytes.ContainsAny(line, "sStT") { // Few boards have these, and the rest is slow.
		return
	}
	line, p := bytes.ToLower(line), pattern()
	status := string(bytes.TrimPrefix(line, []byte("s ")))
	r.satisfiable = r.satisfiable || status == "satisfiable" || status == "sat"
	r.partial = r.partial || p.partial.Match(line)
	if match := p.summary.FindSubmatch(line); match != nil {
		r.total.set(match[1], r.lines)
		r.whole = true
	} else if match := p.sentence.FindSubmatch(line); match != nil {
		r.total.set(bytes.Join(match[1:], nil), r.lines)
	} else if match := p.tally.FindSubmatch(line); match != nil {
		r.tally.set(match[1], r.lines)
	}
}
