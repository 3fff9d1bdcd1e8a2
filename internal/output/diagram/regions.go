package diagram

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nqueens/nqueens/board"
)

const borderWidth = .08

// beside returns the squares above, right of, below and left of s. They may be off the board.
func beside(s board.Square) [4]board.Square {
	return [4]board.Square{
		{Row: s.Row - 1, Col: s.Col}, {Row: s.Row, Col: s.Col + 1}, {Row: s.Row + 1, Col: s.Col}, {Row: s.Row, Col: s.Col - 1},
	}
}

// paintRegions fills the regions, and gives them borders and names, which tell them apart without colour.
func paintRegions(c Canvas, regions *board.Regions) {
	n := regions.Size()
	squares := make([][][]Point, n)
	eachSquare(n, func(s board.Square) {
		region := regions.Of(s)
		squares[region] = append(squares[region], rectangle(float64(s.Col), float64(s.Row), 1, 1))
	})
	for region, colour := range RegionColours(regions) {
		c.Draw(Shape{Outlines: squares[region], Fill: colour})
	}
	var grid [][]Point
	for line, side := 1.0, float64(n); line < side; line++ {
		grid = append(grid, []Point{{line, 0}, {line, side}}, []Point{{0, line}, {side, line}})
	}
	c.Draw(Shape{Outlines: grid, Stroke: Ink, Width: .015})
	c.Draw(Shape{Outlines: borders(regions, func(int) bool { return true }), Stroke: black, Width: borderWidth})
	for _, piece := range pieces(regions) {
		paintName(c, piece, RegionLabel(regions, regions.Of(piece[0]), c.CanWrite))
	}
}

// paintName writes in the corner of a piece's first square. A queen there would hide a long name, so its last has that too.
func paintName(c Canvas, piece []board.Square, label string) {
	const margin, room, largest, letterWidth = .08, .8, .22, .65
	letters := utf8.RuneCountInString(label)
	width := letterWidth * float64(letters)
	size := min(largest, room/width)
	write := func(s board.Square) {
		c.Write(Point{float64(s.Col) + margin + size*width/2, float64(s.Row) + .16}, size, label)
	}
	write(piece[0])
	if letters > 2 && len(piece) > 1 {
		write(piece[len(piece)-1])
	}
}

// borders returns the edges of the chosen regions.
func borders(regions *board.Regions, isChosen func(region int) bool) (edges [][]Point) {
	n := regions.Size()
	eachSquare(n, func(s board.Square) {
		if !isChosen(regions.Of(s)) {
			return
		}
		corners := rectangle(float64(s.Col), float64(s.Row), 1, 1)
		for side, next := range beside(s) {
			// An edge between two chosen regions is drawn once, for the first of them.
			if next.On(n) && isChosen(regions.Of(next)) && regions.Of(next) <= regions.Of(s) {
				continue
			}
			from, to := corners[side], corners[(side+1)%4]
			// Turning back at each end makes it a joint, so that corners are whole on a canvas with no line caps.
			edges = append(edges, []Point{from, to, from, to})
		}
	})
	return edges
}

// pieces returns the squares of each connected piece of each region.
func pieces(regions *board.Regions) (all [][]board.Square) {
	n, seen := regions.Size(), map[board.Square]bool{}
	eachSquare(n, func(first board.Square) {
		if seen[first] {
			return
		}
		seen[first] = true
		piece := []board.Square{first}
		for i := 0; i < len(piece); i++ {
			for _, next := range beside(piece[i]) {
				if next.On(n) && !seen[next] && regions.Of(next) == regions.Of(first) {
					seen[next] = true
					piece = append(piece, next)
				}
			}
		}
		all = append(all, piece)
	})
	return all
}

// RegionLabel returns a region's name, or the word for its coloured square.
// In place of a name that is too long or cannot be written, it returns the region's number, as in "#3".
func RegionLabel(regions *board.Regions, region int, canWrite func(string) bool) string {
	const longest = 12
	name := regions.Name(region)
	if s, isSwatch := swatchOf(name); isSwatch {
		return s.word
	}
	isVisible := strings.TrimSpace(name) != "" && !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) })
	if isVisible && utf8.ValidString(name) && utf8.RuneCountInString(name) <= longest && canWrite(name) {
		return name
	}
	return "#" + strconv.Itoa(region+1)
}

// paintCrowded outlines the regions that have several queens.
func paintCrowded(c Canvas, regions *board.Regions, queens []board.Square) {
	held := make([]int, regions.Size())
	for _, q := range queens {
		held[regions.Of(q)]++
	}
	paintWarning(c, borders(regions, func(region int) bool { return held[region] > 1 }), borderWidth)
}
