package diagram

import (
	"bufio"
	"fmt"
	"html"
	"image/color"
	"io"
	"math"
	"strconv"
	"strings"
)

// WriteSVG writes the sheet as a file of its own.
func (s *Sheet) WriteSVG(to io.Writer) error {
	c := &svg{out: bufio.NewWriter(to), defined: map[*Part]bool{}}
	extent, pixels := s.Size()
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%.0f" height="%.0f"`+
		` viewBox="0 0 %s %s" stroke-linejoin="round" stroke-linecap="round" font-family="sans-serif" text-anchor="middle">`,
		extent.X*pixels, extent.Y*pixels, number(extent.X), number(extent.Y))
	c.printf("\n<title>%d queens</title>\n", s.largest)
	s.Paint(c)
	c.printf("</svg>\n")
	return c.out.Flush()
}

type svg struct {
	out     *bufio.Writer
	defined map[*Part]bool
}

func (c *svg) printf(format string, args ...any) { _, _ = fmt.Fprintf(c.out, format, args...) } // Flush reports a failure.

func number(x float64) string { return strconv.FormatFloat(math.Round(1000*x)/1000, 'f', -1, 64) }

func paint(attribute string, c color.NRGBA) string {
	if c.A == 0 {
		return fmt.Sprintf(`%s="none"`, attribute)
	}
	text := fmt.Sprintf(`%s="#%02x%02x%02x"`, attribute, c.R, c.G, c.B)
	if c.A < math.MaxUint8 {
		text += fmt.Sprintf(` %s-opacity="%s"`, attribute, number(float64(c.A)/math.MaxUint8))
	}
	return text
}

func (c *svg) Draw(s Shape) {
	if len(s.Outlines) == 0 {
		return
	}
	c.printf(`<path d="`)
	for _, outline := range s.Outlines {
		c.printf("M")
		for _, p := range outline {
			c.printf(" %s %s", number(p.X), number(p.Y))
		}
		if s.Fill.A > 0 {
			c.printf("z")
		}
	}
	c.printf(`" %s %s stroke-width="%s"/>`+"\n", paint("fill", s.Fill), paint("stroke", s.Stroke), number(s.Width))
}

// Write sets the text large and scales it down, because some viewers round font sizes to whole units.
func (c *svg) Write(at Point, size float64, text string) {
	c.printf(`<text transform="translate(%s %s) scale(%.5f)" y="35" font-size="100" %s>%s</text>`+"\n",
		number(at.X), number(at.Y), size/100, paint("fill", Ink), html.EscapeString(text))
}

// CanWrite cannot see the viewer's fonts, so it trusts only the alphabets that all of them have.
func (c *svg) CanWrite(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		isLatin, isGreek, isCyrillic := r <= 'ž', 'Α' <= r && r <= 'ώ', 'Ѐ' <= r && r <= 'џ'
		return !isLatin && !isGreek && !isCyrillic
	})
}

func (c *svg) Place(part *Part, at Point) {
	if part.Name == "" {
		c.printf(`<g transform="translate(%s %s)">`, number(at.X), number(at.Y))
		part.Paint(c)
		c.printf("</g>\n")
		return
	}
	if !c.defined[part] {
		c.defined[part] = true
		c.printf(`<defs><g id="%s">`, part.Name)
		part.Paint(c)
		c.printf("</g></defs>\n")
	}
	c.printf(`<use xlink:href="#%s" x="%s" y="%s"/>`, part.Name, number(at.X), number(at.Y))
}
