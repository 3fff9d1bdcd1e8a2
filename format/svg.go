package format

import (
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/output/diagram"
)

// hold keeps a board for the sheet, whose layout depends on how many there are.
func (w *Writer) hold(b board.Board) {
	w.err = w.sheet.Add(diagram.Panel{Problem: &w.problem, Queens: b.Queens()})
	if w.err != nil {
		w.written = 0
	}
}

func (w *Writer) drawSheet() { w.err = w.sheet.WriteSVG(w.out) }
