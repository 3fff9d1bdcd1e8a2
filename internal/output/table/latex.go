package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/internal/text"
)

// The page of LaTeX's article class, for a table in our small type.
const (
	// PageWidth is in points.
	PageWidth   = 345
	rowsOnPage  = 60
	longestName = 36 // letters on one line of a key
)

// ColumnWidth estimates the points that LaTeX gives to a column with these cells.
func ColumnWidth(cells []string) float64 {
	const letter, gap = 3.9, 6
	letters := 0
	for _, cell := range cells {
		letters = max(letters, lettersIn(cell))
	}
	return letter*float64(letters) + gap
}

// latex needs the booktabs package. A tabular cannot break across pages, so each page has its own.
func (p *printer) latex(t Table) {
	var page [][]string
	lines := 0
	for row := range t.Rows {
		height := len(t.spread(row))
		for _, key := range row[:t.Keys] {
			height = max(height, len(wrapped(key)))
		}
		if lines += height; lines > max(rowsOnPage, height) {
			p.latexPage(t, page)
			p.print("\n")
			page, lines = nil, height
		}
		page = append(page, slices.Clone(row))
	}
	p.latexPage(t, page)
	for _, note := range t.Notes {
		p.print("\n", latexText(note), "\n")
	}
}

func (p *printer) latexPage(t Table, rows [][]string) {
	for i, columns := range t.bands(rows) {
		line := func(cells []string) {
			p.print(strings.Join(text.Map(columns, func(c int) string { return cells[c] }), " & "), ` \\`, "\n")
		}
		if i > 0 {
			p.print("\n")
		}
		alignment := text.Map(columns, func(c int) string { return either(t.Columns[c].Numeric, "r", "l") })
		p.print(`\noindent{\scriptsize\setlength{\tabcolsep}{3pt}\begin{tabular}{`, strings.Join(alignment, ""), "}\n", `\toprule`, "\n")
		line(text.Map(t.header(), latexText))
		p.print(`\midrule`, "\n")
		for _, row := range rows {
			cells := t.cells(row, latexText, func(board []string) string { return latexBoard(board, latexText) })
			for c, key := range row[:t.Keys] {
				if lines := wrapped(key); len(lines) > 1 {
					cells[c] = `\begin{tabular}[t]{@{}l@{}}` + strings.Join(text.Map(lines, latexText), `\\`) + `\end{tabular}`
				}
			}
			line(cells)
		}
		p.print(`\bottomrule`, "\n", `\end{tabular}}`, "\n")
	}
}

// bands shares the columns out among tabulars that fit the page's width. Each begins with the keys.
func (t Table) bands(rows [][]string) (bands [][]int) {
	var band []int
	var keysWidth, width float64
	for c, column := range t.Columns {
		own := ColumnWidth(append(text.Map(rows, func(row []string) string { return row[c] }), column.Name))
		if c < t.Keys {
			own = min(own, ColumnWidth([]string{strings.Repeat("x", longestName)}))
			keysWidth += own
		}
		if t.Keys > 0 && len(band) > t.Keys && width+own > PageWidth {
			bands = append(bands, band)
			band, width = slices.Clone(band[:t.Keys]), keysWidth
		}
		band, width = append(band, c), width+own
	}
	return append(bands, band)
}

// wrapped cuts a long name into lines.
func wrapped(name string) (lines []string) {
	line := ""
	for _, r := range name {
		if lettersIn(line+string(r)) > longestName {
			lines, line = append(lines, line), ""
		}
		line += string(r)
	}
	return append(lines, line)
}

// lettersIn allows for the characters that appear as codes.
func lettersIn(s string) (letters int) {
	const code = 10
	for _, r := range s {
		if _, isSpecial := latexSigns[r]; isSpecial || isInDefaultFont(r) {
			letters++
		} else {
			letters += code
		}
	}
	return letters
}

// Square brackets and stars are hidden from the \\ or rule before them, which would take them as options.
var latexSigns = map[rune]string{
	'\\': `\textbackslash{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '`': `\textasciigrave{}`,
	'<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`, '&': `\&`, '%': `\%`, '$': `\$`, '#': `\#`,
	'_': `\_`, '{': `\{`, '}': `\}`, '[': "{[}", ']': "{]}", '*': "{*}", '±': `$\pm$`, 'µ': `$\mu$`,
}

// latexText keeps text text. Under pdfLaTeX, a character that would stop it appears as its code.
func latexText(s string) string {
	var out strings.Builder
	for _, r := range Printable(s) {
		switch sign, isSpecial := latexSigns[r]; {
		case isSpecial:
			out.WriteString(sign)
		case isInDefaultFont(r):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, `{\ifdefined\Umathchar %c\else(%U)\fi}`, r, r)
		}
	}
	return strings.ReplaceAll(out.String(), "--", "-{}-")
}

func isInDefaultFont(r rune) bool {
	isLatin := r >= 'À' && r <= 'ž' && !strings.ContainsRune("ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų", r)
	return r <= unicode.MaxASCII || isLatin || strings.ContainsRune("–—‘’“”…°§", r)
}
