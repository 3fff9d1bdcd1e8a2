package format

import (
	"fmt"
	"math"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// The limits on a picture, past which a viewer is of no use.
const (
	maxPictured    = 1000
	maxSheetBoards = 10_000
	maxSheetQueens = 200_000
)

// A square is one unit wide. The queen is drawn from shapes, so no chess font is needed.
const svgParts = `<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse">` +
	`<path d="M0 0h2v2H0z" fill="#f0d9b5"/><path d="M1 0h1v1H1zM0 1h1v1H0z" fill="#b58863"/></pattern>
<g id="queen" stroke-width=".03" stroke-linejoin="round">` +
	`<path d="M.28 .73L.15 .33L.34 .54L.37 .23L.5 .52L.63 .23L.66 .54L.85 .33L.72 .73zM.25 .78h.5v.08h-.5z"/>` +
	`<circle cx=".14" cy=".29" r=".05"/><circle cx=".37" cy=".18" r=".05"/>` +
	`<circle cx=".63" cy=".18" r=".05"/><circle cx=".86" cy=".29" r=".05"/></g>
<g id="out"><path d="M0 0h1v1H0z" fill="#444" opacity=".35"/>` +
	`<path d="M.3 .3l.4 .4M.7 .3l-.4 .4" stroke="#8b1a1a" stroke-width=".07" stroke-linecap="round"/></g>
`

// hold keeps a board for the sheet, whose layout depends on how many there are.
func (w *Writer) hold(b board.Board) {
	if most := min(maxSheetBoards, maxSheetQueens/len(b)); len(w.sheet) == most {
		w.err, w.written = fmt.Errorf("a picture holds at most %d boards of this size; ask for fewer", most), 0
		return
	}
	w.sheet = append(w.sheet, slices.Clone(b))
}

func (w *Writer) drawSheet() {
	n, count := float64(w.problem.N), len(w.sheet)
	across := int(math.Ceil(math.Sqrt(float64(count))))
	margin := max(n/12, 0.6)
	pitch := n + 1.5*margin
	width, height := float64(across)*pitch+margin/2, float64((count+across-1)/across)*pitch+margin/2
	pixels := min(48, max(1200/width, 120/n))
	w.put(fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%.0f" height="%.0f" viewBox="0 0 %.2f %.2f">
<title>%d queens</title>
<defs>
%s`, width*pixels, height*pixels, width, height, w.problem.N, svgParts))
	w.drawGivens()
	w.put(`</defs>` + "\n" + `<rect width="100%" height="100%" fill="#fff"/>` + "\n")
	given := w.givenColumns()
	for i, b := range w.sheet {
		w.put(fmt.Sprintf(`<g transform="translate(%.2f %.2f)" fill="#1a1a1a" stroke="#1a1a1a"><use xlink:href="#board"/>`,
			margin+float64(i%across)*pitch, margin+float64(i/across)*pitch))
		for row, col := range b {
			if given[row] != col {
				w.use("queen", row, col, "")
			}
		}
		w.put("</g>\n")
	}
	w.put("</svg>\n")
}

// drawGivens defines what all the boards of a sheet share. Given queens are white.
func (w *Writer) drawGivens() {
	const largestLabelled = 32
	n := w.problem.N
	w.put(fmt.Sprintf(`<g id="board" stroke="none"><rect width="%d" height="%[1]d" fill="url(#squares)" stroke="#5c4630" stroke-width=".04"/>`, n))
	ruledOut := w.problem.RuledOut()
	for row := range n {
		for col := range n {
			if ruledOut(board.Square{Row: row, Col: col}) {
				w.use("out", row, col, "")
			}
		}
	}
	for _, q := range w.problem.Queens {
		w.use("queen", q.Row, q.Col, ` fill="#fff" stroke="#1a1a1a"`)
	}
	if n <= largestLabelled {
		// Text is set large and scaled down, because some viewers round font sizes to whole units.
		w.put(`<g transform="scale(.01)" font-family="sans-serif" font-size="34" fill="#555" text-anchor="middle">`)
		for line := range n {
			w.put(fmt.Sprintf(`<text x="%d" y="-16">%d</text><text x="-28" y="%d">%[2]d</text>`, 100*line+50, line, 100*line+62))
		}
		w.put("</g>")
	}
	w.put("</g>\n")
}

func (w *Writer) use(id string, row, col int, attributes string) {
	w.put(fmt.Sprintf(`<use xlink:href="#%s" x="%d" y="%d"%s/>`, id, col, row, attributes))
}
