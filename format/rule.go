package format

import (
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/identity"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/dimacs"
)

// This file reads the keys of an instance that state its rule and its clauses.

func (in *instance) piece() error {
	name, err := in.name("the name of a piece")
	if err != nil {
		return err
	}
	if in.rule.Piece, err = board.ParsePiece(name); err != nil {
		return text.Errorf(in.line, "%w", err)
	}
	in.next()
	return nil
}

func (in *instance) torus() error {
	in.next()
	in.rule.Torus = in.take("true", "1")
	if !in.rule.Torus && !in.take("false", "0") {
		return in.expected("true or false")
	}
	return nil
}

// regions reads its text as it stands, since tokens have lost their case and their quotes.
func (in *instance) regions(v *value) error {
	var rows [][]string
	err := in.names("a list of rows", func() error {
		row, err := in.regionRow()
		switch {
		case err != nil:
			return err
		case len(rows) > 0 && len(row) != len(rows[0]):
			return text.Errorf(in.line, "this row of the regions has %s, but the first has %d", text.Plural(len(row), "square"), len(rows[0]))
		}
		rows = append(rows, row)
		return nil
	})
	if err != nil {
		return err
	}
	if in.rule.Regions, err = board.NewRegions(rows); err != nil {
		return text.Errorf(v.line, "%w", err)
	}
	v.numbers, v.lines = []int32{int32(len(rows))}, []int32{int32(v.line)} // It states the size too.
	in.next()
	return nil
}

func (in *instance) regionRow() (row []string, err error) {
	if in.comesNext("[") {
		err = in.names("a row", func() error {
			name, err := in.name("the name of a region")
			row = append(row, name)
			return err
		})
		return row, err
	}
	symbols, err := in.name("a row of regions")
	const longest = 64 * board.MaxRegions
	if len(symbols) > longest {
		return nil, text.Errorf(in.line, "a row of regions may have at most %d squares, in %d bytes", board.MaxRegions, longest)
	}
	return symbolsOf(symbols), err
}

// symbolsOf cuts a row at its blanks and commas, or else into its characters.
func symbolsOf(row string) []string {
	const asEmoji = "\ufe0f" // only says how to draw the character before it
	words := strings.Fields(strings.NewReplacer(",", " ", asEmoji, "").Replace(row))
	if len(words) == 1 {
		return strings.Split(words[0], "")
	}
	return words
}

// names reads a list in square brackets, with no more items than there may be regions.
func (t *tokens) names(what string, item func() error) error {
	if !t.skips("[") {
		t.next()
		return t.expected(what + " in square brackets")
	}
	for count := 0; !t.skips("]"); count++ {
		if count == board.MaxRegions {
			return text.Errorf(t.line, "a board with regions may have a size of at most %d", board.MaxRegions)
		}
		if err := item(); err != nil {
			return err
		}
		t.skips(",")
	}
	return nil
}

// comesNext reports whether the text after the token goes on with a mark.
func (t *tokens) comesNext(mark string) bool {
	return t.skipSpace(";") && strings.HasPrefix(t.rest, mark)
}

// skips is like comesNext, and moves past the mark.
func (t *tokens) skips(mark string) bool {
	found := t.comesNext(mark)
	if found {
		t.rest = t.rest[len(mark):]
	}
	return found
}

// name reads a string, or a bare word or number, from the text after the token.
func (t *tokens) name(what string) (string, error) {
	t.skipSpace(";")
	if first, size := utf8.DecodeRuneInString(t.rest); strings.ContainsRune(quotes, first) {
		return t.quoted(first, t.rest[size:])
	}
	rest := strings.TrimLeftFunc(t.rest, func(r rune) bool { return isWordRune(r) || strings.ContainsRune("+-.", r) })
	word := t.rest[:len(t.rest)-len(rest)]
	if word == "" || strings.EqualFold(word, "null") {
		t.next()
		return "", t.expected(what)
	}
	t.rest = rest
	return strings.TrimSuffix(strings.TrimSuffix(word, ".0"), "."), nil
}

// quoted reads a string from what follows its opening quote. Between plain double quotes, escapes are those of JSON.
func (t *tokens) quoted(opening rune, rest string) (name string, err error) {
	closing := map[rune]string{'"': `"`, '\'': "'", '“': "“”", '”': "“”", '‘': "‘’", '’': "‘’"}[opening]
	escaped := false
	for i, r := range rest {
		if escaped || !strings.ContainsRune(closing, r) {
			escaped = !escaped && r == '\\'
			continue
		}
		name, t.rest = strings.ReplaceAll(rest[:i], "\t", " "), rest[i+utf8.RuneLen(r):]
		if opening == '"' && json.Unmarshal([]byte(`"`+name+`"`), &name) != nil {
			return "", text.Errorf(t.line, "%s is not a string of JSON", text.Quote(rest[:i]))
		}
		return strings.ToValidUTF8(name, "\ufffd"), nil
	}
	return "", text.Errorf(t.line, "a string does not end on its line")
}

// clauseList keeps the literals as DIMACS does, with a 0 after each clause. A file may have that 0 too.
func (in *instance) clauseList(v *value) error {
	clauses := 0
	return in.items(func() error {
		clauses++
		ended := false
		err := in.items(func() error {
			if ended {
				return in.expected("the end of the clause after its 0")
			}
			if ended = in.take("0"); ended {
				return nil
			}
			if err := dimacs.CheckSize(clauses, len(v.numbers)+2-clauses); err != nil {
				return text.Errorf(in.line, "%w", err)
			}
			if strings.Trim(in.token, "-0") == "" {
				return in.expected("a literal")
			}
			return in.numberOf(v)
		})
		v.numbers, v.lines = append(v.numbers, 0), append(v.lines, int32(in.line))
		if tooMany := dimacs.CheckSize(clauses, 0); tooMany != nil {
			return text.Errorf(in.line, "%w", tooMany)
		}
		return err
	})
}

// addRule gives p, which has its size, the rule and the clauses.
func (in *instance) addRule(p *board.Problem) error {
	p.Rule = in.rule
	if in.values["piece"] == nil && p.Rule.Regions != nil {
		p.Rule.Piece = board.PuzzleRule(nil).Piece
	}
	v := in.value("clauses")
	var literals []int
	for i, literal := range v.numbers {
		if literal != 0 {
			literals = append(literals, int(literal))
			continue
		}
		clause, err := identity.ClauseOf(literals, p.N)
		if err != nil {
			return text.Errorf(int(v.lines[i-len(literals)]), "%w", err)
		}
		p.Clauses, literals = append(p.Clauses, clause), literals[:0]
	}
	return nil
}

// regionRows returns each row as one string if all the names are single letters or digits, and otherwise as a list.
func regionRows(regions *board.Regions) (written json.RawMessage) {
	if regions == nil {
		return nil
	}
	for number := range regions.Size() {
		name := []rune(regions.Name(number))
		if len(name) != 1 || !unicode.IsLetter(name[0]) && !unicode.IsDigit(name[0]) {
			written, _ = json.Marshal(regions) // Strings always marshal.
			return written
		}
	}
	written, _ = json.Marshal(text.Map(regions.Rows(), func(row []string) string { return strings.Join(row, "") }))
	return written
}
