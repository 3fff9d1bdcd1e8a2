package table

import (
	"bufio"
	"crypto/sha256"
	_ "embed" // for the parts of a page
	"encoding/base64"
	"html/template"
	"io"
	"strings"
)

// HTML is the name of the format that writes a [Page].
const HTML = "html"

// A Page is one HTML file that needs nothing from outside. Its tables sort by any column.
type Page struct {
	Title   string
	Figures []Figure
	Tables  []Table
	// Warnings stand before all else.
	Warnings []string
	// Facts say how the tables came about.
	Facts []Fact
}

// A Figure is a drawing with its caption. With no drawing, the caption says why.
type Figure struct {
	SVG     template.HTML
	Caption string
}

// A Fact is a named line of text.
type Fact struct{ Name, Value string }

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// Write stops at the first failed write.
func (p Page) Write(to io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"printable": Printable,
		"board":     func(rows string) string { return strings.ReplaceAll(rows, "/", "\n") },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	// The browser is told to run the script with this hash, and no other. It reads any line end as LF.
	hash := sha256.Sum256([]byte(strings.ReplaceAll(pageScript, "\r\n", "\n")))
	out := bufio.NewWriter(to)
	err = page.Execute(out, struct {
		Page
		Style      template.CSS
		Script     template.JS
		ScriptHash string
	}{p, template.CSS(pageStyle), template.JS(pageScript), base64.StdEncoding.EncodeToString(hash[:])})
	if err != nil {
		return err
	}
	return out.Flush()
}

func plainPage(to io.Writer, tables []Table) error {
	return Page{Title: "nqueens", Tables: tables}.Write(to)
}
