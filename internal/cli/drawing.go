package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/output/diagram"
	"github.com/nqueens/nqueens/internal/output/figure"
	"github.com/nqueens/nqueens/internal/text"
)

// A drawing is where a command's boards go as a picture.
type drawing struct {
	to     io.Writer
	format string
	drawn  bool
}

func (d *drawing) draw(sheet *diagram.Sheet) error {
	d.drawn = true
	return figure.WriteSheet(d.to, d.format, sheet)
}

// openDrawing starts the file of -o, whose name is a picture's. Text stays on standard output.
func (c *call) openDrawing(cmd command, path string) error {
	if !cmd.draws {
		return c.nothingToDraw()
	}
	file, kind, err := c.createPicture(path)
	c.drawing = &drawing{to: file, format: kind}
	return err
}

// drawingFor returns the picture that -o or the format of -f asks for, or nil if they ask for text.
func (c *call) drawingFor(name string) (*drawing, error) {
	switch {
	case c.drawing != nil && name != "" && name != c.drawing.format:
		return nil, fmt.Errorf("%s names a picture, which -f %s is not; leave -f out, or choose another name", c.flags.output, name)
	case c.drawing == nil && name == "svg":
		return &drawing{to: c.stdout, format: name}, nil
	}
	return c.drawing, nil
}

// drawProblem draws an instance unsolved, with its givens.
func (d *drawing) drawProblem(p board.Problem) error {
	panel := diagram.Panel{Problem: &p}
	if len(p.Clauses) > 0 {
		panel.Label = "not shown: " + text.Plural(len(p.Clauses), "clause")
	}
	var sheet diagram.Sheet
	if err := sheet.Add(panel); err != nil {
		return err
	}
	return d.draw(&sheet)
}

func (c *call) nothingToDraw() error {
	message := fmt.Sprintf("%s names a picture, but this result is text", c.flags.output)
	if c.flags.Lookup("plot") != nil {
		message += "; pictures go to --plot"
	}
	return errors.New(message)
}

// A sheetWriter is like a format.Writer, for any kind of picture.
type sheetWriter struct {
	*drawing
	problem board.Problem
	sheet   diagram.Sheet
}

func (w *sheetWriter) Write(b board.Board) error {
	return w.sheet.Add(diagram.Panel{Problem: &w.problem, Queens: b.Queens()})
}

func (w *sheetWriter) Flush() error { return nil }

func (w *sheetWriter) Close() error {
	if w.sheet.Len() == 0 {
		return nil
	}
	return w.draw(&w.sheet)
}

// A verdictSheet gathers the wrong boards of a stream, or the right ones while none is wrong.
type verdictSheet struct {
	diagram.Sheet
	problem       *board.Problem
	checker       *board.Checker
	boards, wrong int
	refusal       error
}

// add takes a board that was checked against a problem.
func (v *verdictSheet) add(placed format.Placement, against board.Problem) {
	if v.problem == nil || v.problem.N != against.N {
		v.problem, v.checker = &against, board.NewChecker(against)
	}
	v.boards++
	panel := diagram.Panel{Problem: v.problem, Label: fmt.Sprint("board ", v.boards)}
	if placed.N != against.N {
		moves := against.Rule
		moves.Regions = nil // They are those of another size.
		panel.Problem = &board.Problem{N: placed.N, Rule: moves}
	}
	if placed.Board == nil || v.checker.Check(placed.Board) != nil {
		if v.wrong == 0 {
			v.Sheet, v.refusal = diagram.Sheet{}, nil
		}
		v.wrong++
		panel.ShowFaults = true
	}
	if v.refusal == nil && (panel.ShowFaults || v.wrong == 0) {
		panel.Queens = append(placed.Board.Queens(), placed.Queens...)
		v.refusal = v.Add(panel)
	}
}

func (v *verdictSheet) drawOn(d *drawing) error {
	if v.Len() == 0 {
		return v.refusal
	}
	v.Caption = "valid: " + text.Plural(v.boards, "board")
	if v.wrong > 0 {
		v.Caption = fmt.Sprintf("wrong: %d of %s", v.wrong, text.Plural(v.boards, "board"))
	}
	if v.refusal != nil {
		v.Caption += fmt.Sprintf(", of which these are the first %d", v.Len())
	}
	return d.draw(&v.Sheet)
}
