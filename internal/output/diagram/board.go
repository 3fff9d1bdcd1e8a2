package diagram

import (
	"image/color"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens/board"
)

// Ink is the colour of text.
var Ink = color.NRGBA{70, 70, 70, 255}

var (
	lightSquare = color.NRGBA{240, 217, 181, 255}
	darkSquare  = color.NRGBA{181, 136, 99, 255}
	frame       = color.NRGBA{92, 70, 48, 255}
	black       = color.NRGBA{26, 26, 26, 255}
	white       = color.NRGBA{255, 255, 255, 255}
	shadow      = color.NRGBA{68, 68, 68, 90}
	darkRed     = color.NRGBA{139, 26, 26, 255}
	red         = color.NRGBA{220, 20, 20, 255}
)

// The pieces are drawn from shapes, so that no chess font is needed.
var (
	queen       = &Part{"queen", func(c Canvas) { paintQueen(c, black) }}
	givenQueen  = &Part{"given", func(c Canvas) { paintQueen(c, white) }}
	cross       = &Part{"cross", paintCross}
	shadedCross = &Part{"out", func(c Canvas) {
		c.Draw(Shape{Outlines: [][]Point{rectangle(0, 0, 1, 1)}, Fill: shadow})
		paintCross(c)
	}}
	dot = &Part{"attacked", func(c Canvas) {
		c.Draw(Shape{Outlines: [][]Point{circle(.5, .5, .1)}, Fill: frame})
	}}
	ring = &Part{"wrong", func(c Canvas) {
		paintWarning(c, [][]Point{circle(.5, .5, .47)}, .07)
	}}
)

func paintCross(c Canvas) {
	c.Draw(Shape{Outlines: [][]Point{{{.3, .3}, {.7, .7}}, {{.7, .3}, {.3, .7}}}, Stroke: darkRed, Width: .07})
}

// paintWarning draws red lines with a white edge, so that they show on any colour.
func paintWarning(c Canvas, lines [][]Point, width float64) {
	c.Draw(Shape{Outlines: lines, Stroke: white, Width: 1.8 * width})
	c.Draw(Shape{Outlines: lines, Stroke: red, Width: width})
}

func paintQueen(c Canvas, fill color.NRGBA) {
	crown := []Point{{.28, .73}, {.15, .33}, {.34, .54}, {.37, .23}, {.5, .52}, {.63, .23}, {.66, .54}, {.85, .33}, {.72, .73}}
	c.Draw(Shape{
		Outlines: [][]Point{
			crown, rectangle(.25, .78, .5, .08),
			circle(.14, .29, .05), circle(.37, .18, .05), circle(.63, .18, .05), circle(.86, .29, .05),
		},
		Fill: fill, Stroke: black, Width: .03,
	})
}

func cornerOf(s board.Square) Point { return Point{float64(s.Col), float64(s.Row)} }
func centreOf(s board.Square) Point { return Point{float64(s.Col) + .5, float64(s.Row) + .5} }

func eachSquare(n int, do func(board.Square)) {
	for row := range n {
		for col := range n {
			do(board.Square{Row: row, Col: col})
		}
	}
}

// largestLabelled is the largest board whose rows and columns have their numbers.
const largestLabelled = 32

func paintChequers(c Canvas, n int) {
	side := float64(n)
	c.Draw(Shape{Outlines: [][]Point{rectangle(0, 0, side, side)}, Fill: lightSquare})
	// The odd rows and the odd columns wind in opposite directions, and so cancel where they cross.
	var stripes [][]Point
	for line := 1.0; line < side; line += 2 {
		column := rectangle(line, 0, 1, side)
		slices.Reverse(column)
		stripes = append(stripes, rectangle(0, line, side, 1), column)
	}
	c.Draw(Shape{Outlines: stripes, Fill: darkSquare})
	c.Draw(Shape{Outlines: [][]Point{append(rectangle(0, 0, side, side), Point{}, Point{side, 0})}, Stroke: frame, Width: .04})
}

// paintProblem draws the squares and the givens.
func paintProblem(c Canvas, p board.Problem) {
	mark := shadedCross
	if p.Rule.Regions != nil {
		paintRegions(c, p.Rule.Regions)
		mark = cross // A shade would change the region's colour.
	} else {
		paintChequers(c, p.N)
	}
	ruledOut := p.RuledOut()
	eachSquare(p.N, func(s board.Square) {
		if ruledOut(s) {
			c.Place(mark, cornerOf(s))
		}
	})
	for _, q := range p.Queens {
		c.Place(givenQueen, cornerOf(q))
	}
	if p.N > largestLabelled {
		return
	}
	for line := range p.N {
		middle := float64(line) + .5
		c.Write(Point{middle, -.3}, .34, strconv.Itoa(line))
		c.Write(Point{-.3, middle}, .34, strconv.Itoa(line))
	}
}

// paintReach dots the squares that a given queen attacks.
func paintReach(c Canvas, p board.Problem) {
	ruledOut, isReached := p.RuledOut(), newMoves(p).reach(p.Queens)
	eachSquare(p.N, func(s board.Square) {
		isEmpty := !ruledOut(s) && !slices.Contains(p.Queens, s)
		if isEmpty && isReached(s) {
			c.Place(dot, cornerOf(s))
		}
	})
}

// paintFaults joins the queens that attack each other. It rings them,
// those on squares that are ruled out, and the given queens that are missing.
func paintFaults(c Canvas, p board.Problem, queens []board.Square) {
	if p.Rule.Regions != nil {
		paintCrowded(c, p.Rule.Regions, queens)
	}
	ruledOut, moves := p.RuledOut(), newMoves(p)
	var attacks [][]Point
	for i, q := range queens {
		if ruledOut(q) || slices.ContainsFunc(queens, func(other board.Square) bool { return moves.path(other, q) != nil }) {
			c.Place(ring, cornerOf(q))
		}
		for _, other := range queens[:i] {
			if len(attacks) >= mostAttacks {
				break
			}
			attacks = append(attacks, moves.onBoard(moves.path(other, q))...)
		}
	}
	for _, given := range p.Queens {
		if !slices.Contains(queens, given) {
			c.Place(ring, cornerOf(given))
		}
	}
	// On a large board a line must be wider than a square to be seen.
	paintWarning(c, attacks, max(.07, float64(p.N)/500))
}
