package format

import (
	"fmt"
	"image/color"

	"github.com/mattn/go-runewidth"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/output/diagram"
)

// A regionLook is how a region shows on a terminal.
type regionLook struct {
	colour string // the escape code for black on the region's colour
	label  string // as wide as that of any other region
}

func regionLooks(regions *board.Regions) []regionLook {
	looks, width := make([]regionLook, regions.Size()), 0
	for region, colour := range diagram.RegionColours(regions) {
		label := diagram.RegionLabel(regions, region, func(name string) bool { return runewidth.StringWidth(name) > 0 })
		looks[region] = regionLook{fmt.Sprintf("\x1b[0;38;5;16;48;5;%dm", terminalColour(colour)), label}
		width = max(width, runewidth.StringWidth(label))
	}
	for region := range looks {
		looks[region].label = runewidth.FillRight(looks[region].label, width)
	}
	return looks
}

// terminalColour returns the number of the nearest of a terminal's 256 colours to a light one.
// Their levels of red, green and blue are 0, and then 95 to 255 in steps of 40.
func terminalColour(c color.NRGBA) int {
	level := func(value uint8) int { return (int(value) - 35) / 40 }
	return 16 + 36*level(c.R) + 6*level(c.G) + level(c.B)
}

// regionGrid draws a board on its regions. Where colours cannot tell them apart,
// each square has its region's name, and a queen is a pair of brackets around that.
func (w *Writer) regionGrid(b board.Board) {
	const bold, boldUnderlined, reset = "\x1b[1m", "\x1b[1;4m", "\x1b[0m"
	regions := w.problem.Rule.Regions
	if w.looks == nil {
		w.looks = regionLooks(regions)
	}
	byName := !w.Color || len(b) > diagram.MostTerminalColours
	given, ruledOut := w.givenColumns(), w.problem.RuledOut()
	w.rows(b, func(row int) {
		for col := range b {
			square := board.Square{Row: row, Col: col}
			look, hasQueen := w.looks[regions.Of(square)], col == b[row]
			if w.Color {
				w.put(look.colour)
			}
			switch {
			case byName && hasQueen:
				w.put("[" + look.label + "]")
			case byName:
				w.put(" " + look.label + " ")
			case hasQueen && given[row] == col:
				w.put(" " + boldUnderlined + "Q" + look.colour + " ")
			case hasQueen:
				w.put(bold + " Q ")
			case ruledOut(square):
				w.put(" x ")
			default:
				w.put(" . ")
			}
		}
		if w.Color {
			w.put(reset)
		}
	})
}
