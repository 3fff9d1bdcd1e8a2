package program

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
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
	// The totals, from the most trusted to the least.
	exact    stated // a solver's or counter's own line, which says that it is exact
	reported stated // such a line that does not say so
	total    stated // a number of solutions, in any words
	tally    stated // a count or a result, of anything
	number   stated // a line that is just a number
	// estimated says that some number is an estimate, and approximate that the counter gives nothing else.
	estimated, approximate bool
	// marked says that this kind of output tells a whole list from a part of one.
	marked, whole, partial bool
	satisfiable            bool
	work                   engine.Solver
	cost                   engine.Program
}

// A stated is the last number of its kind.
type stated struct {
	digits string
	line   int
	varies bool
}

func (s *stated) set(digits []byte, line int) {
	plain := strings.Join(strings.FieldsFunc(string(digits), func(r rune) bool { return r < '0' || r > '9' }), "")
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

// statedTotal returns the most trusted number that is said to be one of solutions.
func (r *remarks) statedTotal() stated {
	if r.approximate {
		return r.exact
	}
	return cmp.Or(r.exact, r.reported, r.total)
}

type patterns struct {
	solver, exact, reported, approximate, partial *regexp.Regexp
	noise, progress, estimate, classes            *regexp.Regexp
	before, after, tally, cutShort                *regexp.Regexp
}

var pattern = sync.OnceValue(func() patterns {
	const (
		number = `(\d{1,3}(?:[,_']\d{3})+|\d+)\b`
		noun   = `(?:solutions|ways|placements|arrangements|configurations|boards|models)`
		kind   = `(?:(?:distinct|different|valid|possible|total|unique|fundamental)\s+)*`
		filler = `(?:[\s"']+(?:found|counted|count|is|are|was|were|equals|for|to|of|on|in|the|a|an|this|place|total|all|board|problem|puzzle|queens|n)|\s*\([\s,]*\))*`
	)
	return patterns{
		solver:      regexp.MustCompile(`(?im)^(?:[csv]\s|(?:un)?sat(?:isfiable)?\s*$|indet|[^a-z\n]*[\s\[,]-\d|-\d)`),
		exact:       regexp.MustCompile(`^c s exact \w+ int +(\d+)$`),
		reported:    regexp.MustCompile(`^(?:s +(?:mc |pmc |solutions )?|(?:c )?models *:) *(\d+)$`),
		approximate: regexp.MustCompile(`^c s approx |appmc|approxmc`),
		partial:     regexp.MustCompile(`^(?:[c%] )?(?:models *: \d+\+|maxsol reached)|^"more": "yes"|(?:at least|more than) \d+ ` + noun + `|\d\+ ` + noun),

		// noise is the numbers that are no total: sizes, times, fractions and the place in a list.
		noise: regexp.MustCompile(`\b(?:n|size)\s*[=:]?\s*\d+|\b\d+(?:\s*[x×]\s*\d+|[\s-]*queens?)|\bfor \d+(?:\s*[x×]\s*\d+|[\s-]*queens?)?|\b(?:q|queens)\(\d+\)|` +
			`(?:\bin )?\b\d[\d.]*\s*(?:[mnµu]?s|secs?|(?:milli)?seconds?)\b|\d+\.\d+(?:e\+?\d+)?|\d+(?:e\+?|\*|\^)[\d*^]+|\bfirst \d+`),
		progress: regexp.MustCompile(`so far|until now|\b(?:max|maximum|limit|invalid|wrong|partial|expected|tried|checked|tested|visited|explored|rejected)\W*(?:of |number of )?` + noun +
			`|` + noun + ` (?:tried|checked|tested|visited|explored|rejected|per)\b`),
		estimate: regexp.MustCompile(`estimat|approx|(?:about|roughly|around|[~≈±]|\+/-) *\d`),
		// cutShort is what makes the total on its line a partial one. A setting, such as timeout=60, does not.
		cutShort: regexp.MustCompile(`(?:^|[^\w"-])(?:time ?out|timed out|time limit|incomplete|interrupted|aborted|gave up|lower bound)(?:$|[.,;!)]| [^\d=:]|: \d+ ` + noun + `)|` +
			`\d\+(?:$|\s)`),
		classes: regexp.MustCompile(`unique|fundamental|up to symmetry`),
		before:  regexp.MustCompile(`(?:^|[\s:=(])(?:` + number + `\s+` + kind + noun + `\b|(1) solution\b(?:\s+\D*)?\.?$)`),
		after:   regexp.MustCompile(`(?:` + noun + `|solution[ _]?count)` + filler + `(?:[\s"',]*(?:[:=]|[-=]>)\s*|\s+)` + number),
		tally: regexp.MustCompile(`(?:^[\s\W]*(?:the |final )?(?:(?:count|cnt|total|result|answer|ans|found|n?sols?)` + filler + `[\s"]*[:=]?|[:=]|->)|"(?:count|total)":)\s*` +
			number + `\s*(?:$|[.,;!}(]|\w+ ?[:=])|^\s*` + number + ` (?:in )?total\W*$`),
	}
})

func (r *remarks) take(line []byte) {
	if r.lines++; len(line) == 0 {
		return
	}
	r.work.Read(line)
	readCost(&r.cost, line)
	if bytes.HasPrefix(line, []byte("%%%mzn-stat")) { // Its "solutions=0" is also said after a failure.
		return
	}
	switch {
	case len(bytes.TrimLeft(line, "0123456789")) > 0:
		r.readWords(line)
	case r.previous == "# solutions": // sharpSAT
		r.reported.set(line, r.lines)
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
	if r.whole = r.whole || string(line) == "=========="; !bytes.ContainsAny(line, "sStT:=") { // Few boards have these, and the rest is slow.
		return
	}
	line, p := bytes.ToLower(line), pattern()
	if bytes.Contains(line, []byte("(s)")) {
		line = bytes.ReplaceAll(line, []byte("(s)"), []byte("s"))
	}
	status := string(bytes.TrimPrefix(line, []byte("s ")))
	r.satisfiable = r.satisfiable || status == "satisfiable" || status == "sat"
	r.whole = r.whole || bytes.Contains(line, []byte(`"status": "all_solutions"`)) // MiniZinc's JSON
	r.partial = r.partial || p.partial.Match(line)
	if p.approximate.Match(line) {
		r.estimated, r.approximate = true, true
	} else if match := p.exact.FindSubmatch(line); match != nil {
		r.exact.set(match[1], r.lines)
		r.whole = true
	} else if match := p.reported.FindSubmatch(line); match != nil {
		r.reported.set(match[1], r.lines)
		r.whole = true
	} else if len(line) < text.LongestHead && mayStateTotal(line) {
		r.readTotal(line)
	}
}

// mayStateTotal spares the slow patterns to the title or the atoms of each board.
func mayStateTotal(line []byte) bool {
	for _, word := range []string{"solutions", "1 solution", "ways", "ments", "configurations", "boards", "models", "count", "total", "found"} {
		if bytes.Contains(line, []byte(word)) {
			return true
		}
	}
	// What is left is a label and one number, as in "Result: 92" or "N=8: 92".
	isBoard := bytes.HasPrefix(line, []byte("solution")) || bytes.HasPrefix(line, []byte("board ")) && !bytes.Contains(line, []byte("size"))
	return !isBoard && bytes.Count(line, []byte(",")) < 4 && bytes.Count(line, []byte("(")) < 3
}

// readTotal reads a total in any words: the number next to a word for solutions, once sizes and times are left out.
func (r *remarks) readTotal(line []byte) {
	p := pattern()
	words := p.noise.ReplaceAll(line, []byte(" "))
	before, after := p.before.FindAllSubmatch(words, -1), p.after.FindAllSubmatch(words, -1)
	if len(after) > 0 && bytes.ContainsAny(after[0][0], ":=") { // as in "nodes: 2057 solutions: 92"
		before = nil
	}
	matches, into := slices.Concat(before, after), &r.total
	if len(matches) == 0 {
		matches, into = p.tally.FindAllSubmatch(words, 1), &r.tally
	}
	switch {
	case p.progress.Match(line):
		return
	case p.estimate.Match(line):
		r.estimated = r.estimated || len(matches) > 0 || bytes.Contains(line, []byte("solutions")) || bytes.HasSuffix(line, []byte(":"))
		return
	case len(matches) > 0 && p.cutShort.Match(line):
		r.partial = true
	case len(matches) > 1 && p.classes.Match(line): // as in "92 solutions, 12 unique solutions"
		matches = slices.DeleteFunc(matches, func(match [][]byte) bool { return p.classes.Match(match[0]) })
	case len(matches) == 1 && p.classes.Match(words[:bytes.Index(words, matches[0][0])+len(matches[0][0])]):
		into = &r.tally
	}
	for _, match := range matches {
		into.set(bytes.Join(match[1:], nil), r.lines)
	}
	// A closing "Solutions: 92" vouches for a list. A solver's statistics also count the boards of a list that was cut short.
	isStatistic := bytes.HasPrefix(line, []byte("c ")) || bytes.ContainsAny(line, `%"`)
	r.whole = r.whole || len(after) > 0 && !isStatistic
}
