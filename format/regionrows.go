package format

import (
	"slices"
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/internal/text"
)

// This file cuts the text of a region puzzle into rows of symbols.

// A symbolRow is a row of a puzzle, or a line that may be one.
type symbolRow struct {
	line    int
	symbols []string
}

// rowsOfSymbols returns nothing for a text that is too long to be a puzzle, or has the keys of an instance.
func rowsOfSymbols(lines []string) []symbolRow {
	const mostBytes = 4 << 20
	var bare []string
	size := 0
	for _, line := range lines {
		if size += len(line) + 1; size > mostBytes {
			return nil
		}
		line = withoutRemark(line)
		isSize := strings.ContainsAny(line, "=:") && pattern().sizeAlone().MatchString(line)
		if !isSize && isStatement(line) && !pattern().namedGrid().MatchString(startOf(line)) {
			return nil
		}
		bare = append(bare, line)
	}
	if rows := listedRows(bare); rows != nil {
		return rows
	}
	var rows []symbolRow
	for i, line := range bare {
		for _, symbols := range rowsOnLine(line) {
			rows = append(rows, symbolRow{i + 1, symbols})
		}
	}
	return rows
}

// withoutRemark drops a comment, but keeps what may be a row with # for a queen.
func withoutRemark(line string) string {
	line = strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == '|' || r == ';' })
	if text.IsComment(line) && line[0] != '#' {
		return ""
	}
	if !text.IsComment(line) && strings.ContainsAny(line, "#%/") {
		return pattern().remark().ReplaceAllString(line, "")
	}
	return line
}

// listedRows reads a list of lists, or one list of strings, however it is laid out. It returns nil for any other text.
func listedRows(lines []string) (rows []symbolRow) {
	first := slices.IndexFunc(lines, func(line string) bool { return !text.IsComment(line) && strings.Contains(line, "[") })
	if first < 0 {
		return nil
	}
	_, content, _ := strings.Cut(strings.Join(lines[first:], "\n"), "[")
	content = "[" + content
	items := pattern().innermost().FindAllStringIndex(content, -1)
	if len(items) == 1 {
		items = pattern().quoted().FindAllStringIndex(content, -1)
	}
	line, end := first+1, 0
	for _, item := range items {
		between, row := content[end:item[0]], content[item[0]:item[1]]
		line += strings.Count(between, "\n")
		rows = append(rows, symbolRow{line, symbolsOfRow(row)})
		if len(wordsOfRow(between)) > 0 {
			return nil
		}
		line, end = line+strings.Count(row, "\n"), item[1]
	}
	areBoxes := !slices.ContainsFunc(rows, func(r symbolRow) bool { return len(r.symbols) > 1 }) // as in [A][A][B]
	if areBoxes || len(wordsOfRow(content[end:])) > 0 {
		return nil
	}
	return rows
}

// rowsOnLine returns the one row of a line, or those that it joins with slashes.
func rowsOnLine(line string) (rows [][]string) {
	if isRule([]byte(line)) || strings.Trim(line, "-=+_~|: \t") == "" {
		return nil
	}
	if text.IsComment(line) && strings.Contains(line, "/") && strings.Contains(line, " ") {
		return nil
	}
	// What stands before the rows, as in a table of levels, is their title.
	if words := wordsOfRow(line); len(words) > 1 && strings.Count(words[len(words)-1], "/") > 1 {
		if !strings.Contains(strings.Join(words[:len(words)-1], ""), "/") {
			line = words[len(words)-1]
		}
	}
	if strings.Count(line, "/") == 1 && len(wordsOfRow(line)) > 1 { // It is rather in a cell, such as #N/A.
		return [][]string{symbolsOfRow(line)}
	}
	for part := range strings.SplitSeq(line, "/") {
		if symbols := symbolsOfRow(part); len(symbols) > 0 {
			rows = append(rows, symbols)
		}
	}
	return rows
}

func wordsOfRow(row string) []string {
	return strings.FieldsFunc(row, func(r rune) bool {
		return unicode.IsSpace(r) || isFrame(r) || strings.ContainsRune(",;[](){}"+quotes, r)
	})
}

// symbolsOfRow cuts a row at whatever parts its squares, or else into its characters.
func symbolsOfRow(row string) []string {
	row = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Variation_Selector, r) { // It only says how to draw the character before it.
			return -1
		}
		return r
	}, row)
	if names := namesOfRow(row); names != nil {
		return names
	}
	words := wordsOfRow(row)
	if len(words) == 1 {
		return strings.Split(words[0], "")
	}
	for i, word := range words {
		if _, isNumber := wholeNumber([]byte(word)); isNumber { // A spreadsheet may write 3 as 3.0.
			words[i], _, _ = strings.Cut(word, ".")
		}
	}
	return words
}

// namesOfRow cuts a row only at its commas or semicolons, if that leaves names such as "light blue". Otherwise it returns nil.
func namesOfRow(row string) (names []string) {
	const shortestWord = 3
	isNoWord := func(word string) bool {
		return len(word) < shortestWord || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	for cell := range strings.FieldsFuncSeq(row, func(r rune) bool { return r == ',' || r == ';' }) {
		words := wordsOfRow(cell)
		if slices.ContainsFunc(words, isNoWord) {
			return nil
		}
		if len(words) > 0 {
			names = append(names, strings.Join(words, " "))
		}
	}
	if len(names) < 2 {
		return nil
	}
	return names
}

// gridAmong returns the rows without the titles, comments and labels among them, and their usual width.
func gridAmong(all []symbolRow) (rows []symbolRow, n int) {
	isComment := func(r symbolRow) bool { return len(r.symbols) > 0 && strings.HasPrefix(r.symbols[0], "#") }
	plain := slices.DeleteFunc(slices.Clone(all), isComment)
	if len(plain) == 0 {
		return nil, 0
	}
	n = usualWidth(plain)
	rows = withoutTitle(plain, n)
	if len(rows) < n { // The missing row may start with a queen.
		rows = slices.DeleteFunc(all, func(r symbolRow) bool { return isComment(r) && len(r.symbols) != n })
		if rows = withoutTitle(rows, n); len(rows) > n {
			rows = slices.DeleteFunc(rows, func(r symbolRow) bool { return isComment(r) && strangers(r, plain) > 2 })
		}
	}
	// A data frame numbers its rows, and may have a line that names its columns.
	if header := len(rows) - (n - 1); header == 0 || header == 1 && n > 0 && len(rows[0].symbols) == n-1 {
		if rows := rows[header:]; areNumbered(rows) {
			return text.Map(rows, func(r symbolRow) symbolRow { return symbolRow{r.line, r.symbols[1:]} }), n - 1
		}
	}
	if len(rows) == n+1 && numbersColumns(rows[0], n) {
		return rows[1:], n
	}
	return rows, n
}

// numbersColumns reports whether a row is the numbers of n columns, from 0 or 1.
func numbersColumns(row symbolRow, n int) bool {
	return len(row.symbols) == n && areNumbered(text.Map(row.symbols, func(symbol string) symbolRow {
		return symbolRow{symbols: []string{symbol}}
	}))
}

func usualWidth(rows []symbolRow) (usual int) {
	counts := map[int]int{}
	for _, r := range slices.Backward(rows) {
		width := len(r.symbols)
		if counts[width]++; counts[width] > counts[usual] {
			usual = width
		}
	}
	return usual
}

// withoutTitle drops the first lines while they are unlike a row: in their width, or by symbols that no row has.
func withoutTitle(rows []symbolRow, n int) []symbolRow {
	const longestTitle = 100
	for dropped := 0; len(rows) > 1 && dropped < longestTitle; dropped++ {
		width := len(rows[0].symbols)
		isFarOff := max(width-n, n-width) > max(1, n/3)
		isSpare := len(rows) > n || width != n && len(rows) < n
		if width == n && len(rows) <= n {
			break
		}
		foreign := strangers(rows[0], rows[1:])
		isWords := width != n && foreign == width
		if !isFarOff && !isWords && (!isSpare || foreign < 2) {
			break
		}
		rows = rows[1:]
	}
	return rows
}

// strangers counts the different symbols of a row that none of the others has.
func strangers(row symbolRow, others []symbolRow) int {
	own := symbolSet([]symbolRow{row})
	for _, other := range others {
		for _, symbol := range other.symbols {
			delete(own, symbol)
		}
	}
	return len(own)
}

// symbolSet counts the squares of each symbol.
func symbolSet(rows []symbolRow) map[string]int {
	counts := map[string]int{}
	for _, r := range rows {
		for _, symbol := range r.symbols {
			counts[symbol]++
		}
	}
	return counts
}

// areNumbered reports whether each row starts with its number, from 0 or 1.
func areNumbered(rows []symbolRow) bool {
	first := 0
	for i, r := range rows {
		if len(r.symbols) == 0 {
			return false
		}
		label, isNumber := wholeNumber([]byte(r.symbols[0]))
		if i == 0 {
			first = label
		}
		if !isNumber || first > 1 || label != first+i {
			return false
		}
	}
	return len(rows) > 2
}
