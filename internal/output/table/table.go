// Package table is the one table writer: for a terminal, CSV, JSON, Markdown,
// LaTeX and HTML. In each, the text of a cell stays text.
package table

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// A Column has a heading, and holds numbers or text.
type Column struct {
	Name string
	// Numeric cells are set to the right, and are JSON numbers where they can be.
	Numeric bool
	// Board cells are rows of symbols with slashes between them, which the formats for people draw. Only the last column may have them.
	Board bool
}

// A Table has a cell for each column in each row. An empty cell does not apply.
type Table struct {
	Columns []Column
	Rows    iter.Seq[[]string]
	// Notes follow the table in the formats meant for people.
	Notes []string
	// Keys is the number of leading columns that name a row. If there are any, LaTeX makes the table fit a page's width.
	Keys int
}

// A Format writes tables.
type Format struct {
	Name string
	// ForPeople is false for the formats that programs read, which hold one table and no notes.
	ForPeople bool
	write     func(io.Writer, []Table) error
}

func formats() []Format {
	return []Format{
		{"table", true, inTurn((*printer).aligned)},
		{"csv", false, inTurn((*printer).csv)},
		{"json", false, inTurn((*printer).json)},
		{"markdown", true, inTurn((*printer).markdown)},
		{"latex", true, inTurn((*printer).latex)},
		{HTML, true, plainPage},
	}
}

// Names returns the names of the formats.
func Names() []string { return text.Map(formats(), func(f Format) string { return f.Name }) }

// Find returns the format of that name, or "table" if it is empty.
func Find(name string) (Format, error) {
	if name == "" {
		return formats()[0], nil
	}
	return suggest.Pick("table format", name, formats(), func(f Format) string { return f.Name })
}

// Write writes the tables. It stops at the first failed write.
func (f Format) Write(to io.Writer, tables ...Table) error { return f.write(to, tables) }

// inTurn writes tables with an empty line between them.
func inTurn(write func(*printer, Table)) func(io.Writer, []Table) error {
	return func(to io.Writer, tables []Table) error {
		p := &printer{out: bufio.NewWriter(to)}
		for i, t := range tables {
			if i > 0 {
				p.print("\n")
			}
			rows := t.Rows
			t.Rows = func(yield func([]string) bool) {
				for row := range rows {
					if p.err != nil || !yield(row) {
						return
					}
				}
			}
			write(p, t)
		}
		return p.out.Flush()
	}
}

type printer struct {
	out *bufio.Writer
	err error
}

func (p *printer) print(parts ...string) {
	for _, part := range parts {
		_, p.err = p.out.WriteString(part)
	}
}

func (t Table) header() []string {
	return text.Map(t.Columns, func(c Column) string { return c.Name })
}

// Printable replaces the characters that would break a line or steer a terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '?'
		}
		return r
	}, s)
}

// aligned sizes the columns by the first rows, so that a long table can stream.
func (p *printer) aligned(t Table) {
	const sizedRows = 10_000
	widths := make([]int, len(t.Columns))
	held := [][]string{t.header()}
	flush := func() {
		for _, row := range held {
			for i, cell := range row {
				widths[i] = max(widths[i], runewidth.StringWidth(cell))
			}
		}
		for _, row := range held {
			for i, cell := range row {
				if t.Columns[i].Numeric {
					row[i] = runewidth.FillLeft(cell, widths[i])
				} else {
					row[i] = runewidth.FillRight(cell, widths[i])
				}
			}
			p.print(strings.TrimRight(strings.Join(row, "  "), " "), "\n")
		}
		held = held[:0]
	}
	for row := range t.Rows {
		if held = append(held, t.spread(text.Map(row, Printable))...); len(held) >= sizedRows {
			flush()
		}
	}
	flush()
	if len(t.Notes) > 0 {
		p.print("\n", strings.Join(text.Map(t.Notes, Printable), "\n"), "\n")
	}
}

func (p *printer) csv(t Table) {
	// A spreadsheet would run these as formulas. In some countries it also starts a cell at a semicolon.
	formula := regexp.MustCompile(`(^|;)( *[=+\-@\t\r])`)
	w := csv.NewWriter(p.out)
	p.err = w.Write(text.Map(t.header(), func(name string) string { return formula.ReplaceAllString(name, "$1'$2") }))
	for row := range t.Rows {
		row = slices.Clone(row)
		for i, cell := range row {
			if !t.Columns[i].Numeric && strings.ContainsAny(cell, "=+-@\t\r") {
				row[i] = formula.ReplaceAllString(cell, "$1'$2")
			}
		}
		p.err = w.Write(row)
	}
	w.Flush()
}

func (p *printer) json(t Table) {
	quote := func(s string) string {
		quoted, _ := json.Marshal(s) // A string always marshals.
		return string(quoted)
	}
	names, separator := text.Map(t.header(), quote), "\n"
	p.print("[")
	for row := range t.Rows {
		fields := make([]string, len(row))
		for i, cell := range row {
			if cell == "" {
				cell = "null"
			} else if !t.Columns[i].Numeric || json.Unmarshal([]byte(cell), new(float64)) != nil { // Readers take a number past 1e308 for infinity.
				cell = quote(cell)
			}
			fields[i] = names[i] + ":" + cell
		}
		p.print(separator, "{", strings.Join(fields, ","), "}")
		separator = ",\n"
	}
	p.print("\n]\n")
}

func (p *printer) markdown(t Table) {
	markup := regexp.MustCompile("[][\\\\`*_<>|&~$#!]")
	escape := func(s string) string { return markup.ReplaceAllString(Printable(s), `\$0`) }
	line := func(cells []string) { p.print("| ", strings.Join(cells, " | "), " |\n") }
	line(text.Map(t.header(), escape))
	line(text.Map(t.Columns, func(c Column) string { return either(c.Numeric, "---:", "---") }))
	for row := range t.Rows {
		line(t.cells(row, escape, markdownBoard))
	}
	for _, note := range t.Notes {
		p.print("\n", escape(note), "\n")
	}
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
