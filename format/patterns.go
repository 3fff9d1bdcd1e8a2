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
	decoration, comment, hash, domain, rowLabel, boxed, quoted, object   func() *regexp.Regexp
	denial, partialDenial, gaveUp, size, rowName, colName, stem, summary func() *regexp.Regexp
	missing, titleWord, capitalised, sheetError, remarked                func() *regexp.Regexp
	badValue, badChess, badDigits, badFEN, queenName, atomStart          func() *regexp.Regexp
	none, stopped, cnf, xml, model, instance                             func() *regexp.Regexp
	numbering, run, word, fen, atom, algebraic, assignment, labelled     func() *regexp.Regexp
	chain, variable, square, idle, directive, sizeAlone                  func() *regexp.Regexp
	namedGrid, remark, innermost                                         func() *regexp.Regexp
}

var pattern = sync.OnceValue(func() patterns {
	const gap, value, chess = `[\s,;|]+`, `-?\d+(?:\.0*)?`, `q?[a-z]\d{1,2}\b`
	// missing is what programs and people put in a cell that has no value.
	const missing = `(?:n/?a|<na>|nan|null|nil|none|undefined|unknown|missing|err(?:or)?|tbd|x+|-\d+|\?+|#[a-z/0]+[!?]|#n/a)`
	const numberWord = `(?:zero|one|two|three|four|five|six|seven|eight|nine|ten)`
	const answer = `(?:solutions?|placements?|arrangements?|configurations?|boards?|answers?)`
	const valid = `(?:(?:an?|any|the|valid|possible|feasible|legal|safe|such)\s+)*`
	re := func(s string) func() *regexp.Regexp { return text.Pattern(`(?i)` + s) }
	return patterns{
		// Colours, a log's prefix, R's indices, and what wraps a number: none of them says anything of a board.
		decoration: re(`\x1b\[[\d;?]*[a-z]|[\x{fe0e}\x{fe0f}]|^(?:\d{4}[-/]\d\d[-/]\d\d[ t][\d:.,]+\s|\[?info\]?:?\s|>\s)+` +
			`|\[,\d+\]|\[\d+,\]|^\s*\[\d+\]\s+([\d"])|np\.int\d+\((\d+)\)|\*\*(\d+)\*\*|(^|[^\w.])(\d)(?:\.0+)?e\+00`),
		comment: re(`(?:^|\s)(?:%|//)|^\s*(?:\$|` + "``)"),
		// A # may also be a square, so it starts a comment only before words or numbers.
		hash:     re(`(?:^|\s)#(?:\s|\pL).*?[2-9a-npr-wyz]|^\s*#[^.#]*\d`),
		domain:   re(`;\s*int\([\d.]+\)`),
		rowLabel: re(`^\s*(?:row\s*)?\d+\s*:`),
		boxed:    re(`[\])]\s*[\[(]`),
		quoted:   re(`'[^']*'|"[^"]*"`),
		object:   re(`^\s*\[?\s*\{\s*(?:"|;?\s*$)`),

		none: re(`^(?:no\s+solutions?(\s+exists?|\s+found)?\.?|=*unsat(?:isfiable)?=*|none|\[\s*\])$`),
		stopped: re(`^\W*(?:unknown\W*$|(?:time\s+limit|interrupted)\s*:\s*1|info.*interrupted\s+by\s+signal|` +
			`(?:(?:time|solution|search)\s+)?limit\s+(?:exceeded|reached)|` +
			`(?:search\s+(?:was\s+)?)?(?:stopped|aborted|interrupted|timed\s+out|timeout)(?:\W*$|\s+(?:after|early|by|reached)\b))`),
		cnf:      re(`^p\s+cnf\s+\d`),
		xml:      re(`^<[?!a-z][^>]*(?:[=>]|$)`),
		model:    re(`^(?:s\s+(?:un)?satisfiable$|v\s+-?\d|\W*(?:-?1` + gap + `-2` + gap + `-?3|-1` + gap + `2` + gap + `-3)\b)`),
		instance: re(`^(?:letting\s+)?(?:blocks|diags)\s*(?:=|be)`),

		denial: re(`\b(?:no|zero|(?:not|n['’]t)(?:\s+(?:have|find))?|unable\s+to\s+find|failed\s+to\s+find)\s+` + valid + `(?:solutions?|placements?|arrangements?|configurations?)\b|` +
			`n['’]t\s+(?:have|find)\s+` + valid + answer + `|^\W*no\s+` + valid + answer + `\b|\bno\s+way\s+to\s+place|` +
			answer + `\s+(?:(?:does|do|is|was|could|can)\s*)?n(?:o|['’])t\s+(?:be\s+)?(?:exist|found|possible)|` +
			`(?:can\s*not|can['’]t|not\s+possible\s+to|impossible\s+to|unable\s+to)\s+(?:be\s+(?:solved|placed)|solve|place\s+(?:all\s+|the\s+|\w+\s+)?queens)|` +
			`(?:^\W*|\bis\s+|(?:status|result|\d)\s*[:=]\s*)(?:unsolvable|infeasible|impossible|unsatisfiable|not\s+(?:solvable|possible))(?:\W*$|\s+for\b|\s*\()|` +
			`(?:^|\b(?:found|are|has|total:?)\s+|\d:\s+)0\s+` + valid + `solutions\b|` +
			`^\W*(?:(?:the|total|number|of)\s+)*solutions(?:\s+found)?\s*(?:[:=]|is)\s*0\.?$`),
		// These words make a denial one about a part of the search, or about something else.
		partialDenial: re(`\b(?:more|other|further|yet|so\s+far|if|when|rows?|col(?:umn)?s?|branch|here|backtrack\w*|` +
			`repeat\w*|duplicat\w*|skipped|missing|twice|wrong|invalid|file|given\s*$)\b|\d\s*(?:,|and|or)\s*\d`),
		gaveUp: re(`limit|time\s*out|timed\s+out|in\s+time|within|g[ai]ve\s+up|giving\s+up|interrupt|iterations|steps|attempts|tries|restarts|generations|` +
			`incomplete|memory|stuck|local\s+(?:min|max|opt)|try\s+again|this\s+seed`),
		size:      re(`\b(?:n|size)\s*[=:]?\s*(\d+)|\b(\d+)(?:\s*[x×]\s*\d+|[\s-]*queens)|\bfor\s+(\d+)(?:\s*[x×]\s*\d+)?\b`),
		sizeAlone: re(`^\W*(?:(?:n|(?:board\s+)?size)\s*[=:]\s*(\d+)(?:\s*[x×]\s*\d+)?|(\d+)\s*[x×]\s*\d+)\W*$`),

		rowName: re(`^(?:queen[\s_])?(?:row|r)(?:[\s_]?(?:index|idx|no|number))?$`),
		colName: re(`^(?:queen[\s_])?(?:col|column|c)(?:[\s_]?(?:index|idx|no|number))?$`),
		summary: re(`^(?:totals?|sum|mean|average):?$`),
		stem:    re(`^(?:\pL{2,}|[cqrvx])[\s_]?$`),

		missing:     re(`^(?:` + missing + `|` + numberWord + `|-)$`),
		sheetError:  re(`^\s?#(?:[a-z/0]+[!?]|n/a)(?:$|[\s,;])`),
		capitalised: text.Pattern(`^\p{Lu}\pL{2,}`),
		titleWord: re(`\b(?:n|no|nr|sol|size|case|test|run|step|page|total|count|found|time|took|elapsed|seed|version|ms|s|sec|seconds|nodes|ways|` +
			`queens?|models?|results?|` + answer + `)\b|[:=]|^#$|\pL.*\s\d`),
		remarked:  re(`^["\s]*(\d+)"?(?:\s*[,;\t|]\s*"?(\d+)"?\s*[,;\t|]["\s]*\pL[^,;\t|]*| +(\d+) +\(?\pL)\D*$`),
		badValue:  re(`(?:\d[\]'"]*\s*(?:=>?|:|-+>)|\d\D*\bcol(?:umn)?\s*[=:]?|\d[\[(])\s*(?:` + missing + `(?:$|[\s,;\])}])|\d+\.\d*[1-9]|[,;}])`),
		queenName: re(`^\W*(?:q|queen|row)[\s_\[]*(?:\d+\b|.*\bcol\D*\d)`),
		badChess:  re(`^(?:[a-z][^\pL\d\s:.)]|[^\pL\d\s#]\d\d?)$`),
		badDigits: re(`^(?:\d+[a-z?_]\d+|[x?_]\d{3,}|\d{3,}[x?_])$`),
		badFEN:    re(`^"?[\w?]{1,9}(?:/[\w?]{0,9}){3,}(?:$|[\s",;])`),
		atomStart: re(`\b(?:queen|q)\([^()]*,|\bqueen\(`),

		numbering: re(`^(?:\d+[:)]\s|\d+\.\s+(?:\D|\d+[^.\d])|\d+(?:\t|\s{3,})\d+(?: \d+){2,}$)`),
		// Where a board starts after a label: numbers, chess squares or a FEN.
		run:        re(`(?:^|[\s:=,;])(` + value + gap + value + gap + value + `(?:$|` + gap + `)|` + chess + gap + chess + `|[\dq]+/[\dq]+/)`),
		word:       re(`(?:solution|board|answer|result)\s*#?\d*\s*[:=]\s*(\d{4,}$|[.q-]{3}.*)`),
		fen:        re(`^"?([\dq]+/[\dq/]+)(?:$|[\s",;])`),
		atom:       re(`\b(?:queens?|q)\(\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\)`),
		algebraic:  re(`^[\[("']*(?:` + chess + `(?:$|[\s,;"'\])]+))+$`),
		assignment: re(`(\d{1,9})[\]'"]*\s*(?:=>?|:|-+>?|/)\s*(\d{1,9})\b|\(q_?(\d{1,9})\s+(\d{1,9})\)|\pL_?(\d{1,9})[\[(](\d{1,9})[\])]`),
		chain:      re(`^\d+(?:\s*-+>?\s*\d+){3,}$`),
		variable:   re(`^\pL+[_\[(]+(\d{1,9})[_,\s]+(\d{1,9})[\])]?\s*=?\s*-?([01])(?:\.0*)?$`),
		labelled:   re(`\b(?:(?:row|queen)\D{0,4}(\d{1,9})\D*col\D{0,8}(\d{1,9})|queen.*\(\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\))`),

		namedGrid: re(`^board\s*[=:]`),
		remark:    re(`\s(?:#|%|//)[^#]*\pL{3}[^#]*$`),
		innermost: re(`\[[^\[\]]*\]`),

		square:    re(`\d[\s,;]+\d|\b[a-z]\d\d?\b`),
		idle:      re(`^(?:#const\s|#program\s+base\s*\.|#(?:show|defined)\b[^.]*\.|int\s*\([\d.\s]+\))`),
		directive: re(`^#(?:program|include|external|script|minimi[sz]e|maximi[sz]e)\b`),
	}
})
