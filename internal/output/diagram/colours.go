package diagram

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
)

// MostTerminalColours is the most regions whose colours are all among a terminal's 256.
const MostTerminalColours = 32

func rgb(r, g, b uint8) color.NRGBA { return color.NRGBA{r, g, b, 255} }

// firstColours are soft ones, which are used before any other.
var firstColours = []color.NRGBA{
	rgb(175, 215, 255), rgb(255, 215, 135), rgb(175, 255, 175), rgb(215, 175, 255), rgb(255, 175, 175),
	rgb(255, 255, 175), rgb(135, 215, 215), rgb(215, 215, 215), rgb(175, 215, 135), rgb(255, 215, 255),
	rgb(175, 255, 255), rgb(215, 175, 135), rgb(175, 175, 255), rgb(215, 255, 135), rgb(255, 175, 215),
	rgb(135, 215, 175), rgb(255, 175, 135), rgb(175, 175, 175),
}

// A swatch is what a coloured-square emoji stands for. Its colour is light enough to show a black queen.
type swatch struct {
	word   string
	colour color.NRGBA
}

var swatches = map[string]swatch{
	"🟥": {"red", rgb(255, 135, 135)},
	"🟧": {"orange", rgb(255, 175, 95)},
	"🟨": {"yellow", rgb(255, 255, 135)},
	"🟩": {"green", rgb(135, 215, 135)},
	"🟦": {"blue", rgb(135, 175, 255)},
	"🟪": {"purple", rgb(215, 135, 255)},
	"🟫": {"brown", rgb(175, 135, 95)},
	"⬛": {"black", rgb(175, 175, 175)},
	"⬜": {"white", white},
}

func swatchOf(name string) (swatch, bool) {
	const variationSelectors = "\ufe0e\ufe0f"
	s, isSwatch := swatches[strings.TrimRight(name, variationSelectors)]
	return s, isSwatch
}

// RegionColours returns a light colour for each region. No two are the same, and neighbours are far apart.
func RegionColours(regions *board.Regions) []color.NRGBA {
	colours := make([]color.NRGBA, regions.Size())
	var named []color.NRGBA
	for region := range colours {
		if s, isSwatch := swatchOf(regions.Name(region)); isSwatch && !slices.Contains(named, s.colour) {
			colours[region] = s.colour
			named = append(named, s.colour)
		}
	}
	unused := palette(named, len(colours))[len(named):]
	for region, others := range neighbours(regions) {
		if colours[region].A > 0 {
			continue
		}
		var around []color.NRGBA
		for other, isNeighbour := range others {
			if isNeighbour && colours[other].A > 0 {
				around = append(around, colours[other])
			}
		}
		best := farthest(unused, around)
		colours[region] = unused[best]
		unused = slices.Delete(unused, best, best+1)
	}
	return colours
}

// palette extends a list to n colours, each as far from the earlier ones as it can be.
func palette(start []color.NRGBA, n int) []color.NRGBA {
	colours := slices.Clone(start)
	if len(colours) == 0 {
		colours = append(colours, firstColours[:min(n, len(firstColours))]...)
	}
	candidates := lightColours(135, 175, 215, 255) // levels that a terminal has
	if n > MostTerminalColours {
		candidates = lightColours(135, 150, 165, 180, 195, 210, 225, 240, 255)
	}
	for len(colours) < n {
		colours = append(colours, candidates[farthest(candidates, colours)])
	}
	return colours
}

// lightColours mixes levels of red, green and blue. It leaves out white, which would look like a hole in the board.
func lightColours(levels ...uint8) (colours []color.NRGBA) {
	const darkest = 165
	for _, r := range levels {
		for _, g := range levels {
			for _, b := range levels {
				if c := rgb(r, g, b); c != white && greyLevel(c) >= darkest {
					colours = append(colours, c)
				}
			}
		}
	}
	return colours
}

func greyLevel(c color.NRGBA) int { return (30*int(c.R) + 59*int(c.G) + 11*int(c.B)) / 100 }

// farthest returns the index of the candidate that is least like any of the others.
func farthest(candidates, others []color.NRGBA) int {
	best, widest := 0, -1
	for i, c := range candidates {
		gap := math.MaxInt
		for _, other := range others {
			r, g, b := int(c.R)-int(other.R), int(c.G)-int(other.G), int(c.B)-int(other.B)
			gap = min(gap, 3*r*r+4*g*g+2*b*b) // roughly as the eye weighs them
		}
		if gap > widest {
			best, widest = i, gap
		}
	}
	return best
}

// neighbours says for each pair of regions whether they share an edge.
func neighbours(regions *board.Regions) [][]bool {
	n := regions.Size()
	touch := slices.Collect(slices.Chunk(make([]bool, n*n), n))
	eachSquare(n, func(s board.Square) {
		for _, next := range beside(s) {
			if next.On(n) {
				touch[regions.Of(s)][regions.Of(next)] = true
			}
		}
	})
	return touch
}
