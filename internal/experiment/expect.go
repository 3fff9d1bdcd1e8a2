package experiment

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/big"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

const maxExpectLine = 1 << 20

// Expectations are published answers: "sat", "unsat" or a number of boards.
// The key is the name of an instance, after its rule and a line break if the table names that.
type Expectations map[string]string

func under(rule, name string) string { return rule + "\n" + name }

func (e Expectations) namesRules() bool {
	for key := range e {
		if strings.Contains(key, "\n") {
			return true
		}
	}
	return false
}

// ReadExpectations reads a table whose cells are parted by tabs, commas,
// semicolons or spaces. Its header names a column of instances (file, instance,
// name or n; or n, m and id together) and one of answers (answer, sat, count,
// solutions, result or value). It may have a column rule. With no header, it is what "count" prints.
func ReadExpectations(r io.Reader) (Expectations, error) {
	expected := Expectations{}
	var layout *layout
	lines := text.NewLines(r, maxExpectLine)
	for lines.Next() {
		line := strings.TrimSpace(lines.Text())
		if strings.Trim(line, `,;"`+" \t") == "" || isRemark(line) {
			continue
		}
		// A comment mark may also be a part of a name, so the whole line is tried first.
		readings := slices.AppendSeq([]string{lines.Text()}, text.BeforeComments(lines.Text()))
		isHeader := false
		for i := 0; i < len(readings) && layout == nil; i++ {
			layout, isHeader = findLayout(readings[i])
		}
		if layout == nil || isHeader {
			continue
		}
		key, answer, err := layout.read(readings[0])
		for i := 1; i < len(readings) && err != nil; i++ {
			key, answer, err = layout.read(readings[i])
		}
		if err != nil {
			return nil, lines.Errorf("%w", err)
		}
		if key == "" {
			continue
		}
		if earlier, seen := expected[key]; seen && earlier != answer {
			return nil, lines.Errorf("%s has the answer %s here, and %s above", text.Quote(key), answer, earlier)
		}
		if expected[key] = answer; len(expected) > maxRuns {
			return nil, lines.Errorf("a table may have at most %d answers", maxRuns)
		}
	}
	if err := lines.Err(); err != nil || len(expected) > 0 {
		return expected, err
	}
	return nil, errors.New("no answers: expected a header with a column such as file or n, and one such as answer or count")
}

// isRemark leaves out marks such as % where they may start a file's name.
func isRemark(line string) bool {
	return line[0] == '#' || line[0] == '`' || text.IsComment(line) && strings.Trim(strings.Fields(line)[0], "$%/") == ""
}

// A layout says where a table keeps what we need.
type layout struct {
	separator          rune
	key                []int
	answer, width      int
	isFlag             bool // 1 means satisfiable, and not one board
	task, status, rule int  // columns of our own CSV, or -1
}

// findLayout returns nil for a title.
func findLayout(line string) (l *layout, isHeader bool) {
	for _, separator := range "\t;, " {
		cells := splitCells(strings.ToLower(line), separator)
		find := func(names ...string) int {
			for _, name := range names {
				if i := slices.Index(cells, name); i >= 0 {
					return i
				}
			}
			return -1
		}
		l = &layout{separator, []int{find("file", "instance", "name", "n")}, find("answer", "sat", "count", "solutions", "result", "value"), len(cells), false, -1, -1, -1}
		if triple := []int{find("n"), find("m"), find("id")}; slices.Min(triple) >= 0 && l.key[0] == triple[0] {
			l.key = triple
		}
		if m := find("m"); m >= 0 && len(l.key) == 1 {
			l.key = append(l.key, m)
		}
		if l.key[0] >= 0 && l.answer >= 0 {
			l.task, l.status, l.rule = find("task"), find("status"), find("rule")
			l.isFlag = cells[l.answer] == "sat"
			return l, true
		}
		l.key, l.answer = []int{0}, 1
		if _, _, err := l.read(line); len(cells) == 2 && err == nil && (separator != ' ' || strings.ContainsAny(cells[0], "0123456789.")) {
			return l, false
		}
	}
	return nil, false
}

func splitCells(line string, separator rune) []string {
	if separator != ';' {
		line = strings.TrimRight(line, "; ")
	}
	if separator == ' ' {
		return strings.Fields(line)
	}
	r := csv.NewReader(strings.NewReader(line))
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = separator, true, separator != '\t'
	cells, _ := r.Read() // With lazy quotes, any line is a record.
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

func (l *layout) read(line string) (key, answer string, err error) {
	cells := splitCells(line, l.separator)
	if need := max(slices.Max(l.key), l.answer) + 1; len(cells) < need {
		return "", "", fmt.Errorf("expected at least %d cells, but found %d", need, len(cells))
	}
	if len(cells) > l.width && strings.Join(cells[l.width:], "") != "" { // as when 14,200 is not in quotes
		return "", "", fmt.Errorf("it has %d cells, but the table has %d columns", len(cells), l.width)
	}
	if l.task >= 0 && l.status >= 0 && len(cells) == l.width {
		if cells[l.answer] == "" { // The run gave no answer.
			return "", "", nil
		}
		if strings.EqualFold(cells[l.task], string(strategy.Solve)) { // Its one board is no count.
			cells[l.answer] = cells[l.status]
		}
	}
	var parts []string
	for _, i := range l.key {
		if parts = append(parts, strings.TrimSuffix(cells[i], ".0")); cells[i] == "" {
			return "", "", errors.New("the instance is not named")
		}
	}
	if name := parts[0]; len(name) > 1 && name[0] == '\'' && strings.ContainsRune("=+-@", rune(name[1])) {
		parts[0] = name[1:] // Our own CSV guards such a name from spreadsheets.
	}
	key, answer = strings.ToLower(strings.Join(parts, " ")), strings.TrimSuffix(strings.ToLower(cells[l.answer]), ".0")
	if l.rule >= 0 && l.rule < len(cells) && cells[l.rule] != "" {
		key = under(strings.ToLower(strings.Join(strings.Fields(cells[l.rule]), " ")), key)
	}
	count, isCount := new(big.Int).SetString(answer[:min(len(answer), 200)], 10)
	switch {
	case slices.Contains([]string{"sat", "satisfiable", "true", "yes"}, answer), l.isFlag && answer == "1":
		return key, string(Sat), nil
	case slices.Contains([]string{"unsat", "unsatisfiable", "false", "no"}, answer), l.isFlag && answer == "0":
		return key, string(Unsat), nil
	case isCount && count.Sign() >= 0 && !l.isFlag && len(answer) < 200:
		return key, count.String(), nil
	}
	return "", "", fmt.Errorf("%s is not an answer: write SAT, UNSAT or a number of boards, in digits alone", text.Quote(cells[l.answer]))
}

// answerFor tries the instance's path with fewer and fewer folders, and then its n, m and the number that ends its name.
func (e Expectations) answerFor(r Run) string {
	if e == nil {
		return ""
	}
	find := func(key string) string { return cmp.Or(e[under(r.Rule.String(), key)], e[key]) }
	name := strings.ToLower(strings.ReplaceAll(r.Instance, `\`, "/"))
	stem := strings.TrimSuffix(name, ".gz")
	stem = strings.TrimSuffix(stem, path.Ext(stem))
	for _, rest := range []string{name, strings.TrimSuffix(name, ".gz"), stem} {
		for more := true; more; _, rest, more = strings.Cut(rest, "/") {
			// A bare number is a plain board, and not a file of that name or a board with givens.
			isSize := strings.Trim(rest, "0123456789") == ""
			if answer := cmp.Or(find(rest+" "+strconv.Itoa(r.M)), find(rest)); answer != "" && (!isSize || r.Sized && r.M == 0) {
				return answer
			}
		}
	}
	id := stem[len(strings.TrimRight(stem, "0123456789")):]
	return find(strconv.Itoa(r.N) + " " + strconv.Itoa(r.M) + " " + id)
}
