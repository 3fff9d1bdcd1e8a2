package format

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// ErrBadPuzzle is wrapped by the error for a text that is plainly meant as a region puzzle, but is none.
var ErrBadPuzzle = errors.New("bad region puzzle")

func badPuzzle(line int, format string, args ...any) error {
	return text.Errorf(line, "%w: %s", ErrBadPuzzle, fmt.Sprintf(format, args...))
}

// readRegionGrid reads n rows of n symbols, with n different ones. It leaves a text that is not even close to that to other readers.
func readRegionGrid(lines []string, note func(string)) (p board.Problem, isPuzzle bool, err error) {
	rows, n := gridAmong(rowsOfSymbols(lines))
	isOneLetter := len(rows) == 1 && n == 1 && rows[0].symbols[0] == board.RegionName(0) && len(lines) == 1
	if !isOneLetter && (n < 2 || len(rows) < 2) || areOtherNumbers(rows, n) || isMostlyDrawn(rows) {
		return p, false, nil
	}
	if p, err = puzzleOf(rows, n); err != nil {
		return p, resemblesPuzzle(rows, n), err
	}
	for i, line := range lines[:rows[0].line-1] {
		if line = strings.TrimSpace(line); !text.IsComment(line) && pattern().square().MatchString(startOf(line)) {
			note(fmt.Sprintf("line %d is read as a title, and places no queen", i+1))
		}
	}
	if len(p.Queens) > 0 {
		note(fmt.Sprintf("it shows %s, and each is taken to be in the region of a square beside it, or else alone in one",
			text.Plural(len(p.Queens), "placed queen")))
	}
	return p, true, nil
}

func puzzleOf(rows []symbolRow, n int) (p board.Problem, err error) {
	for _, r := range rows {
		if len(r.symbols) != n {
			return p, badPuzzle(r.line, "this row has %s, but the others have %d", text.Plural(len(r.symbols), "square"), n)
		}
	}
	switch {
	case n > board.MaxRegions:
		return p, badPuzzle(rows[0].line, "its size may be at most %d, not %d", board.MaxRegions, n)
	case len(rows) > n:
		return p, badPuzzle(rows[n].line, "it must be square, but has %d rows of %d squares; a file holds one puzzle", len(rows), n)
	case len(rows) < n:
		return p, badPuzzle(rows[len(rows)-1].line, "it must be square, but has %d rows of %d squares", len(rows), n)
	}
	queens := queensAmong(rows)
	names, err := uncover(rows, queens)
	if err != nil {
		return p, err
	}
	regions, err := board.NewRegions(names)
	if err != nil {
		line, advice := blameSymbol(rows, names)
		return p, badPuzzle(line, "%v%s", err, advice)
	}
	return board.Problem{N: n, Queens: queens, Rule: board.PuzzleRule(regions)}, nil
}

// blameSymbol finds the likeliest slip where there are too many regions. With too few, the line is the first.
func blameSymbol(rows []symbolRow, names [][]string) (line int, advice string) {
	counts := symbolSet(text.Map(names, func(row []string) symbolRow { return symbolRow{symbols: row} }))
	if len(counts) < len(rows) {
		return rows[0].line, ""
	}
	fewest := len(rows) * len(rows)
	for i, row := range names {
		for _, name := range row {
			for _, twin := range []string{strings.ToUpper(name), strings.ToLower(name)} {
				if twin != name && counts[twin] >= counts[name] {
					return rows[i].line, fmt.Sprintf("; %s and %s are different regions", text.Quote(name), text.Quote(twin))
				}
			}
			if name == "x" || name == "X" || name == "." {
				return rows[i].line, fmt.Sprintf("; %s is a region here, and --block crosses a square out", text.Quote(name))
			}
			if counts[name] <= fewest {
				fewest, line = counts[name], rows[i].line
				advice = fmt.Sprintf("; the smallest is %s, which starts or ends on this line", text.Quote(name))
			}
		}
	}
	return line, advice
}

// areOtherNumbers reports whether the rows are pairs of numbers, or each the columns of a solution.
func areOtherNumbers(rows []symbolRow, n int) bool {
	for _, r := range rows {
		numbers, ok := numbersOf([]byte(strings.Join(r.symbols, " ")))
		if !ok {
			return false
		}
		base := slices.Min(numbers)
		columns := text.Map(numbers, func(number int) int { return number - base })
		if n > 2 && board.NewChecker(board.Problem{N: len(columns)}).Check(columns) != nil {
			return false
		}
	}
	return true
}

// isMostlyDrawn reports whether most squares are open ones of a drawn instance.
func isMostlyDrawn(rows []symbolRow) bool {
	open, all := 0, 0
	for symbol, count := range symbolSet(rows) {
		if all += count; strings.Trim(symbol, blanks) == "" {
			open += count
		}
	}
	return 2*open > all
}

// resemblesPuzzle reports whether most rows have the usual width and repeat a symbol, among few symbols that no board is drawn with.
func resemblesPuzzle(rows []symbolRow, n int) bool {
	alike := 0
	for _, r := range rows {
		if len(r.symbols) == n && len(symbolSet([]symbolRow{r})) < n {
			alike++
		}
	}
	symbols := slices.Collect(maps.Keys(symbolSet(rows)))
	isName := func(symbol string) bool { return !strings.Contains(known, strings.ToLower(symbol)) }
	return n > 2 && alike > 1 && 2*alike >= len(rows) && len(symbols) <= 2*n && slices.ContainsFunc(symbols, isName)
}

// WriteRegions writes a puzzle as a grid that [ReadProblem] reads back. Names that are single symbols are joined, and others
// are separated by spaces. It refuses names that a grid cannot hold, such as # or one with a comma.
func WriteRegions(to io.Writer, regions *board.Regions) error {
	if to == nil || regions == nil || regions.Size() == 0 {
		return errors.New("there is no writer, or there are no regions")
	}
	gap := ""
	for number := range regions.Size() {
		if utf8.RuneCountInString(regions.Name(number)) != 1 {
			gap = " "
		}
	}
	var grid strings.Builder
	for _, row := range regions.Rows() {
		grid.WriteString(strings.Join(row, gap) + "\n")
	}
	back, err := ReadProblem(strings.NewReader(grid.String()))
	if err != nil || !reflect.DeepEqual(back, board.Problem{N: regions.Size(), Rule: board.PuzzleRule(regions)}) {
		return errors.New("the form grid cannot state regions with these names; json can")
	}
	_, err = io.WriteString(to, grid.String())
	return err
}

// writePuzzle refuses whatever the regions alone do not say.
func writePuzzle(to io.Writer, s statement) error {
	switch {
	case s.rule.Torus || s.rule.Piece.String() != board.PuzzleRule(nil).Piece.String():
		return fmt.Errorf("the form grid cannot state the rule, %v; json can", s.rule)
	case len(s.queens)+len(s.blocked)+len(s.diagonals)+len(s.clauses) > 0:
		return errors.New("the form grid cannot state both regions and givens or clauses; json can")
	}
	return WriteRegions(to, s.rule.Regions)
}
