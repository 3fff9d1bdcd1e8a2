package program

import (
	"bytes"
	"regexp"
	"sync"
)

// remarks are what an output says around its boards. They are written to as it is read.
type remarks struct {
	first          string // line with anything on it
	total          string // as counters and summaries state it
	number         string // the last of the lines that are just a number
	numbers        int
	numberLine     int
	whole, partial bool
	satisfiable    bool
	awaitsTotal    bool
	line           []byte // its start
	lines          int
}

type patterns struct{ solver, total, partial *regexp.Regexp }

var pattern = sync.OnceValue(func() patterns {
	return patterns{
		solver: regexp.MustCompile(`(?im)^(?:[csv]\s|(?:un)?sat(?:isfiable)?\s*$|indet|[^a-z\n]*[\s\[,]-\d|-\d)`),
		total: regexp.MustCompile(`^(?:(?:s (?:mc|pmc|solutions)|c s exact arb int) (\d+)|(?:c )?models *: (\d+)` +
			`|(?:total |number of )*(?:solutions|count|total)(?: found)? *[:=] *(\d+)|(?:found )?(\d+) solutions?(?: found)?)\.?$`),
		partial: regexp.MustCompile(`^(?:c )?models *: \d+\+`),
	}
})

func (r *remarks) Write(p []byte) (int, error) {
	const longest = 100
	for part := range bytes.SplitAfterSeq(p, []byte("\n")) {
		if r.line = append(r.line, part[:min(len(part), longest-len(r.line))]...); bytes.HasSuffix(part, []byte("\n")) {
			r.endLine()
		}
	}
	return len(p), nil
}

func (r *remarks) endLine() {
	line := bytes.TrimSpace(r.line)
	r.line, r.lines = r.line[:0], r.lines+1
	if r.first == "" {
		r.first = string(line)
	}
	switch {
	case len(line) == 0:
	case len(bytes.TrimLeft(line, "0123456789")) == 0:
		r.number, r.numbers, r.numberLine = string(line), r.numbers+1, r.lines
		if r.awaitsTotal {
			r.total, r.awaitsTotal = r.number, false
		}
	case string(line) == "==========": // MiniZinc
		r.whole = true
	case bytes.ContainsAny(line, "sStT"): // Few boards have these, and the rest is slow.
		r.readWords(bytes.ToLower(line))
	}
}

func (r *remarks) readWords(line []byte) {
	words := string(bytes.TrimPrefix(line, []byte("s ")))
	r.satisfiable = r.satisfiable || words == "satisfiable" || words == "sat"
	r.awaitsTotal = words == "# solutions" // sharpSAT
	r.partial = r.partial || pattern().partial.Match(line)
	if match := pattern().total.FindSubmatch(line); match != nil {
		r.total, r.whole = string(bytes.Join(match[1:], nil)), true
	}
}
