// Package figure is the one way to write a drawing: as SVG, PNG or PDF.
package figure

import (
	"fmt"
	"html/template"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

func suffixOf(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// IsName reports whether a file's suffix is that of a picture, of any kind.
func IsName(path string) bool {
	const suffixes = "svg png pdf jpg jpeg gif bmp tif tiff webp avif heic ico ppm pgm pbm eps ps svgz"
	return slices.Contains(strings.Fields(suffixes), suffixOf(path))
}

// Format returns the format that a file's suffix asks for.
func Format(path string) (string, error) {
	if !slices.Contains([]string{"svg", "png", "pdf"}, suffixOf(path)) {
		return "", fmt.Errorf("a picture's name must end in .svg, .png or .pdf, and %q does not", path)
	}
	return suffixOf(path), nil
}

// Write writes a white page, and what paint puts on it.
func Write(to io.Writer, format string, width, height vg.Length, paint func(page draw.Canvas)) error {
	canvas, err := draw.NewFormattedCanvas(width, height, format)
	if err != nil {
		return err
	}
	if format == "png" {
		const dotsPerInch = 200
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dotsPerInch))}
	}
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	paint(page)
	_, err = canvas.WriteTo(to)
	return err
}

// InlineSVG returns what write draws, as an element for a page. Its text is escaped by the canvas of [Write].
func InlineSVG(write func(to io.Writer, format string) error) (template.HTML, error) {
	var file strings.Builder
	if err := write(&file, "svg"); err != nil {
		return "", err
	}
	_, element, _ := strings.Cut(file.String(), "<svg")
	return template.HTML("<svg" + element), nil
}
