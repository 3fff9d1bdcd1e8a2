package cli

import (
	"errors"
	"strconv"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/output/figure"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search"
)

// squareFlags ask for the number of boards on each square.
type squareFlags struct{ by, plot string }

func (s *squareFlags) declare(f *flagSet) {
	f.in(groupOutput).choice(&s.by, "by", "", "grouping", []string{"square"},
		"print a table of the boards that use each `square`")
	f.in(groupOutput).StringVar(&s.plot, "plot", "",
		"with --by square, draw a heat map in `FILE`, which ends in .svg, .png or .pdf")
	f.checks = append(f.checks, func() error {
		if s.plot != "" && s.by == "" {
			return errors.New("--plot draws the table of --by square; add that")
		}
		return nil
	})
}

// print prints the squares that work returns, with a title for their picture. It starts the file first, so that no work is lost.
func (s squareFlags) print(c *call, as table.Format, p board.Problem, work func() (search.Squares, string, error)) error {
	file, kind, err := c.createPicture(s.plot)
	if err != nil {
		return err
	}
	squares, title, err := work()
	if err == nil && file != nil {
		err = figure.HeatMap(file, kind, title, p, squares)
	}
	if err != nil {
		return err
	}
	c.bar.stop()
	return as.Write(c.stdout, table.Table{
		Columns: []table.Column{{Name: "row", Numeric: true}, {Name: "col", Numeric: true}, {Name: "boards", Numeric: true}},
		Rows: func(yield func([]string) bool) {
			for row := range squares {
				for col, boards := range squares[row] {
					if !yield([]string{strconv.Itoa(row), strconv.Itoa(col), strconv.FormatUint(boards, 10)}) {
						return
					}
				}
			}
		},
	})
}
