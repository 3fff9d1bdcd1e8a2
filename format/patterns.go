package format

import (
	"regexp"
	"sync"
)

// patternBytes is how much of a line's start is matched, since it may be very long.
const patternBytes = 400

func startOf[Text string | []byte](line Text) Text { return line[:min(len(line), patternBytes)] }

type patterns struct {
	colour, comment, hash, domain, rowLabel, boxed, quoted, object   *regexp.Regexp
	none, noneInWords, stopped, cnf, xml, model, instance            *regexp.Regexp
	numbering, run, word, fen, atom, algebraic, assignment, labelled *regexp.Regexp
	square, idle, directive                                          *regexp.Regexp
}

// Compiling waits for the first use, to keep it out of every program's start.
var pattern = sync.OnceValue(func() patterns {
	const gap, value, chess = `[\s,;|]+`, `-?\d+(?:\.0*)?`, `q?[a-z]\d{1,2}\b`
	re := func(s string) *regexp.Regexp { return regexp.MustCompile(`(?i)` + s) }
	return patterns{
		colour:  re(`\x1b\[[\d;?]*[a-z]|[\x{fe0e}\x{fe0f}]`),
		comment: re(`(?:^|\s)(?:%|//)|^\s*(?:\$|` + "``)"),
		// A # may also be a square, so it starts a comment only before words or numbers.
		hash:     re(`(?:^|\s)#(?:\s|\pL).*?[2-9a-np-wyz]|^\s*#[^.#]*\d`),
		domain:   re(`;\s*int\([\d.]+\)`),
		rowLabel: re(`^\s*(?:row\s*)?\d+\s*:`),
		boxed:    re(`[\])]\s*[\[(]`),
		quoted:   re(`'[^']*'|"[^"]*"`),
		object:   re(`^\s*\[?\s*\{\s*(?:"|;?\s*$)`),

		none:        re(`^(?:no\s+solutions?(\s+exists?|\s+found)?\.?|=*unsatisfiable=*|none|\[\s*\])$`),
		noneInWords: re(`^\W*(?:(?:there\s+\w+\s+)?no\s+(?:valid\s+|possible\s+)?solutions?(?:\s+(?:was|were|is|exists?|found|possible))*|(?:a\s+|the\s+)?solution\s+does\s*n.t\s+exists?)(?:\s+for\D*(\d{1,8})[\w\s-]*)?\W*$`),
		stopped:     re(`^\W*(?:unknown\W*$|(?:time\s+limit|interrupted)\s*:\s*1|time\s+limit\s+exceeded|info.*interrupted\s+by\s+signal)`),
		cnf:         re(`^p\s+cnf\s+\d`),
		xml:         re(`^<[?!a-z][^>]*(?:[=>]|$)`),
		model:       re(`^(?:s\s+(?:un)?satisfiable$|v\s+-?\d|(?:un)?sat$|\W*(?:-?1` + gap + `-2` + gap + `-?3|-1` + gap + `2` + gap + `-3)\b)`),
		instance:    re(`^(?:letting\s+)?(?:blocks|diags)\s*(?:=|be)`),

		numbering: re(`^(?:\d+[:)]\s|\d+\.\s+(?:\D|\d+[^.\d])|\d+(?:\t|\s{3,})\d+(?: \d+){2,}$|\[\d+\]\s+\d)`),
		// Where a board starts after a label: numbers, chess squares or a FEN.
		run:        re(`(?:^|[\s:=,;])(` + value + gap + value + gap + value + `(?:$|` + gap + `)|` + chess + gap + chess + `|[\dq]+/[\dq]+/)`),
		word:       re(`(?:solution|board|answer|result)\s*#?\d*\s*[:=]\s*(\d{4,}$|[.q-]{3}.*)`),
		fen:        re(`^"?([\dq]+/[\dq/]+)(?:$|[\s",;])`),
		atom:       re(`\b(?:queens?|q)\(\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\)`),
		algebraic:  re(`^[\[("']*(?:` + chess + `(?:$|[\s,;"'\])]+))+$`),
		assignment: re(`(\d{1,9})[\]'"]*\s*(?:=|:|-+>?|/)\s*(\d{1,9})\b`),
		labelled:   re(`\b(?:row\D{0,4}(\d{1,9})\D*col\D{0,8}(\d{1,9})|queen.*\(\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\))`),

		square:    re(`\d[\s,;]+\d|\b[a-z]\d\d?\b`),
		idle:      re(`^(?:#const\s|#program\s+base\s*\.|#(?:show|defined)\b[^.]*\.|int\s*\([\d.\s]+\))`),
		directive: re(`^#(?:program|include|external|script|minimi[sz]e|maximi[sz]e)\b`),
	}
})
