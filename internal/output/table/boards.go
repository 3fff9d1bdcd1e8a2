package table

import (
	"fmt"
	"strings"

	"github.com/nqueens/nqueens/internal/text"
)

func (t Table) hasBoards() bool { return t.Columns[len(t.Columns)-1].Board }

// spread gives a board a line for each of its rows, and an empty one after them.
func (t Table) spread(row []string) (lines [][]string) {
	if !t.hasBoards() {
		return [][]string{row}
	}
	before := row[: len(row)-1 : len(row)-1]
	for line := range strings.SplitSeq(row[len(before)]+"/", "/") {
		lines, before = append(lines, append(before, line)), make([]string, len(before))
	}
	return lines
}

// cells escapes a row, and draws its board.
func (t Table) cells(row []string, escape func(string) string, draw func(rows []string) string) []string {
	cells := text.Map(row, escape)
	if last := len(row) - 1; t.hasBoards() {
		cells[last] = draw(strings.Split(row[last], "/"))
	}
	return cells
}

func markdownBoard(rows []string) string { return "`" + strings.Join(rows, "`<br>`") + "`" }

// latexBoard needs no package.
func latexBoard(rows []string, escape func(string) string) string {
	var out strings.Builder
	fmt.Fprintf(&out, `\setlength{\tabcolsep}{0pt}\begin{tabular}[t]{|*{%d}{c|}}\hline`, len(rows))
	for _, row := range rows {
		out.WriteString("\n" + strings.Join(text.Map(strings.Split(row, ""), func(square string) string {
			drawn, known := map[string]string{".": "", "x": `{\tiny$\times$}`}[square]
			if !known {
				drawn = `\textbf{` + escape(square) + "}"
			}
			return `\makebox[1.2em]{` + drawn + "}"
		}), "&") + `\\\hline`)
	}
	return out.String() + `\noalign{\vskip3pt}\end{tabular}`
}
