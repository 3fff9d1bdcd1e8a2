package format

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nqueens/nqueens/internal/text"
)

// tokens splits the languages that instances are written in: Essence', JSON,
// ASP and MiniZinc. Words come in lower case, without quotes around them.
type tokens struct {
	lines []string
	rest  string // of the current line
	line  int    // from 1
	token string // empty at the end
}

func newTokens(lines []string) *tokens {
	t := &tokens{lines: lines}
	t.next()
	return t
}

// next moves on, and returns the token that it leaves.
func (t *tokens) next() string {
	left := t.token
	t.token = ""
	for t.token == "" && t.skipSpace(";"+quotes) {
		first, size := utf8.DecodeRuneInString(t.rest)
		switch {
		case isWordRune(first), first == '-' && len(t.rest) > 1 && isWordRune(rune(t.rest[1])):
			size = len(t.rest) - len(strings.TrimLeftFunc(t.rest[size:], isWordRune))
		case strings.HasPrefix(t.rest, ".."):
			size = 2
		}
		t.token, t.rest = strings.ToLower(t.rest[:size]), t.rest[size:]
		if fraction, ok := strings.CutPrefix(t.rest, ".0"); ok && (unicode.IsDigit(first) || first == '-' && size > 1) { // as a notebook writes whole numbers
			if rest := strings.TrimLeft(fraction, "0"); strings.TrimLeftFunc(rest, isWordRune) == rest {
				t.rest = rest
			}
		}
		if t.token == "language" { // as in: language ESSENCE' 1.0
			rest := strings.TrimLeftFunc(t.rest, unicode.IsSpace)
			t.token, t.rest = "", strings.TrimLeft(strings.TrimLeftFunc(rest, unicode.IsLetter), "'’ \t.0123456789")
		}
	}
	return left
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

const quotes = `"'“”‘’`

// skipSpace also skips these marks and comments, and reports whether any text is left.
func (t *tokens) skipSpace(marks string) bool {
	for closer := ""; ; { // of the block comment that we are in
		if closer != "" {
			var closed bool
			if _, t.rest, closed = strings.Cut(t.rest, closer); closed {
				closer = ""
			}
		}
		t.rest = strings.TrimLeftFunc(t.rest, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(marks, r) })
		switch {
		case strings.HasPrefix(t.rest, "/*"), strings.HasPrefix(t.rest, "%*"):
			t.rest, closer = t.rest[2:], "*"+t.rest[:1]
		case pattern().idle().MatchString(t.start()):
			t.rest = t.rest[len(pattern().idle().FindString(t.start())):]
		case t.rest != "" && !text.IsComment(t.rest), pattern().directive().MatchString(t.start()): // To skip that might drop givens.
			return true
		case t.line < len(t.lines):
			t.rest, t.line = t.lines[t.line], t.line+1
		case closer != "": // It may have swallowed givens, so it must be an error.
			t.rest = "/"
			return true
		default:
			t.rest = ""
			return false
		}
	}
}

// start returns the start of what is left of the line, if that could be a directive or an index domain.
func (t *tokens) start() string {
	if t.rest == "" || !strings.ContainsRune("#iI", rune(t.rest[0])) {
		return ""
	}
	return startOf(t.rest)
}

// take moves past the token if it is one of these.
func (t *tokens) take(options ...string) bool {
	for _, option := range options {
		if t.token == option {
			t.next()
			return true
		}
	}
	return false
}

func (t *tokens) number() (int, error) {
	number, err := strconv.ParseInt(t.token, 10, 32)
	if err != nil {
		if t.token != "" && strings.Trim(t.token, "-0123456789") == "" && t.token != "-" {
			return 0, text.Errorf(t.line, "the number %s is out of range", text.Quote(t.token))
		}
		return 0, t.expected("a whole number")
	}
	t.next()
	return int(number), nil
}

func (t *tokens) expected(what string) error {
	found := "the end of the file"
	if t.token != "" {
		found = text.Quote(t.token)
	}
	return text.Errorf(max(t.line, 1), "expected %s, but found %s", what, found)
}
