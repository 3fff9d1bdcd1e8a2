package format

import (
	"regexp"
	"sync"

	"github.com/nqueens/nqueens/internal/text"
)

// patternBytes is how much of a line's start is matched, since it may be very long.
const patternBytes = 400

func startOf[Text string | []byte](line Text) Text { return line[:min(len(line), patternBytes)] }

type patterns struct {
	decoration, comment, hash, domain, rowLabel, boxed, quoted, object func() *regexp.Regexp
	none, noneInWords, stopped, cnf, xml, model, instance              func() *regexp.Regexp
	numbering, run, word, fen, atom, algebraic, assignment, labelled   func() *regexp.Regexp
	chain, variable, square, idle, directive                           func() *regexp.Regexp
}

var pattern = sync.OnceValue(func() patterns {
	const gap, value, chess = `[\s,;|]+`, `-?\d+(?:\.0*)?`, `q?[a-z]\d{1,2}\b`
	re := func(s string) func() *regexp.Regexp { return text.Pattern(`(?i)` + s) }
	return patterns{
		// Colours, a log's prefix, R's indices, and what wraps a number: none of them says anything of a board.
		decoration: re(`\x1b\[[\d;?]*[a-z]|[\x{fe0e}\x{fe0f}]|^(?:\d{4}[-/]\d\d[-/]\d\d[ t][\d:.,]+\s|\[?info\]?:?\s|>\s)+` +
			`|\[,\d+\]|\[\d+,\]|^\s*\[\d+\]\s+([\d"])|np\.int\d+\((\d+)\)|\*\*(\d+)\*\*|\b(\d)\.0+e\+00`),
		comment: re(`(?:^|\s)(?:%|//)|^\s*(?:\$|` + "``)"),
		// A # may also be a square, so it starts a comment only before words or numbers.
		hash:     re(`(?:^|\s)#(?:\s|\pL).*?[2-9a-npr-wyz]|^\s*#[^.#]*\d`),
		domain:   re(`;\s*int\([\d.]+\)`),
		rowLabel: re(`^\s*(?:row\s*)?\d+\s*:`),
		boxed:    re(`[\])]\s*[\[(]`),
		quoted:   re(`'[^']*'|"[^"]*"`),
		object:   re(`^\s*\[?\s*\{\s*(?:"|;?\s*$)`),

		none:        re(`^(?:no\s+solutions?(\s+exists?|\s+found)?\.?|=*unsat(?:isfiable)?=*|none|\[\s*\])$`),
		noneInWords: re(`^\W*(?:(?:there\s+\w+\s+)?no\s+(?:valid\s+|possible\s+)?solutions?(?:\s+(?:was|were|is|exists?|found|possible))*|(?:a\s+|the\s+)?solution\s+does\s*n.t\s+exists?)(?:\s+for\D*(\d{1,8})[\w\s-]*)?\W*$`),
		stopped:     re(`^\W*(?:unknown\W*$|(?:time\s+limit|interrupted)\s*:\s*1|time\s+limit\s+exceeded|info.*interrupted\s+by\s+signal)`),
		cnf:         re(`^p\s+cnf\s+\d`),
		xml:         re(`^<[?!a-z][^>]*(?:[=>]|$)`),
		model:       re(`^(?:s\s+(?:un)?satisfiable$|v\s+-?\d|\W*(?:-?1` + gap + `-2` + gap + `-?3|-1` + gap + `2` + gap + `-3)\b)`),
		instance:    re(`^(?:letting\s+)?(?:blocks|diags)\s*(?:=|be)`),

		numbering: re(`^(?:\d+[:)]\s|\d+\.\s+(?:\D|\d+[^.\d])|\d+(?:\t|\s{3,})\d+(?: \d+){2,}$)`),
		// Where a board starts after a label: numbers, chess squares or a FEN.
		run:        re(`(?:^|[\s:=,;])(` + value + gap + value + gap + value + `(?:$|` + gap + `)|` + chess + gap + chess + `|[\dq]+/[\dq]+/)`),
		word:       re(`(?:solution|board|answer|result)\s*#?\d*\s*[:=]\s*(\d{4,}$|[.q-]{3}.*)`),
		fen:        re(`^"?([\dq]+/[\dq/]+)(?:$|[\s",;])`),
		atom:       re(`\b(?:queens?|q)\(\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\)`),
		algebraic:  re(`^[\[("']*(?:` + chess + `(?:$|[\s,;"'\])]+))+$`),
		assignment: re(`(\d{1,9})[\]'"]*\s*(?:=>?|:|-+>?|/)\s*(\d{1,9})\b|\(q_?(\d{1,9})\s+(\d{1,9})\)`),
		chain:      re(`^\d+(?:\s*-+>?\s*\d+){3,}$`),
		variable:   re(`^\pL+[_\[(]+(\d{1,9})[_,\s]+(\d{1,9})[\])]?\s*=?\s*-?([01])(?:\.0*)?$`),
		labelled:   re(`\b(?:(?:row|queen)\D{0,4}(\d{1,9})\D*col\D{0,8}(\d{1,9})|queen.*\(\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\))`),

		square:    re(`\d[\s,;]+\d|\b[a-z]\d\d?\b`),
		idle:      re(`^(?:#const\s|#program\s+base\s*\.|#(?:show|defined)\b[^.]*\.|int\s*\([\d.\s]+\))`),
		directive: re(`^#(?:program|include|external|script|minimi[sz]e|maximi[sz]e)\b`),
	}
})
