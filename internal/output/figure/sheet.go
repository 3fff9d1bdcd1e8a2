package figure

import (
	"io"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nqueens/nqueens/internal/output/diagram"
)

// WriteSheet writes a sheet of boards.
func WriteSheet(to io.Writer, format string, sheet *diagram.Sheet) error {
	if format == "svg" {
		return sheet.WriteSVG(to)
	}
	const pointsPerPixel, longestSide = 0.75, 24 * vg.Inch
	extent, pixels := sheet.Size()
	square := min(vg.Length(pixels*pointsPerPixel), longestSide/vg.Length(max(extent.X, extent.Y)))
	return Write(to, format, vg.Length(extent.X)*square, vg.Length(extent.Y)*square, func(page draw.Canvas) {
		sheet.Paint(sheetCanvas{page: page, square: square, asciiOnly: format == "pdf"})
	})
}

// A sheetCanvas turns squares from the top left into points from the bottom left.
type sheetCanvas struct {
	page   draw.Canvas
	square vg.Length
	origin diagram.Point
	// asciiOnly is for the PDF canvas, which takes each byte for a character.
	asciiOnly bool
}

func (c sheetCanvas) point(p diagram.Point) vg.Point {
	return vg.Point{X: vg.Length(c.origin.X+p.X) * c.square, Y: c.page.Max.Y - vg.Length(c.origin.Y+p.Y)*c.square}
}

func (c sheetCanvas) Draw(s diagram.Shape) {
	if len(s.Outlines) == 0 {
		return
	}
	var path vg.Path
	for _, outline := range s.Outlines {
		path.Move(c.point(outline[0]))
		for _, p := range outline[1:] {
			path.Line(c.point(p))
		}
		if s.Fill.A > 0 {
			path.Close()
		}
	}
	if s.Fill.A > 0 {
		c.page.SetColor(s.Fill)
		c.page.Fill(path)
	}
	if s.Stroke.A > 0 {
		c.page.SetLineStyle(draw.LineStyle{Color: s.Stroke, Width: vg.Length(s.Width) * c.square})
		c.page.Stroke(path)
	}
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: plot.DefaultFont.Typeface, Variant: "Sans", Size: size}
}

func (c sheetCanvas) CanWrite(text string) bool {
	glyphs := font.DefaultCache.Lookup(sans(1), 1).Face
	return !strings.ContainsFunc(text, func(r rune) bool {
		index, err := glyphs.GlyphIndex(nil, r)
		return err != nil || index == 0 || c.asciiOnly && r > unicode.MaxASCII
	})
}

func (c sheetCanvas) Write(at diagram.Point, size float64, text string) {
	face := sans(vg.Length(size) * c.square)
	style := draw.TextStyle{Color: diagram.Ink, Font: face, XAlign: draw.XCenter, YAlign: draw.YCenter, Handler: plot.DefaultTextHandler}
	c.page.FillText(style, c.point(at), text)
}

func (c sheetCanvas) Place(part *diagram.Part, at diagram.Point) {
	c.origin = diagram.Point{X: c.origin.X + at.X, Y: c.origin.Y + at.Y}
	part.Paint(c)
}
