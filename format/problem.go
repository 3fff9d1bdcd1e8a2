package format

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// The limits on an instance, after unpacking.
const (
	maxInstanceBytes = 64 << 20
	maxInstanceLines = 8 << 20
)

// ReadProblem reads an instance of up to 64 MiB. The content decides the form,
// and with it whether squares count from 0 or 1:
//
//	8                                             a plain board
//	letting n = 4  letting blocks = [[1,1]]       Essence', from 1
//	letting n = 8  letting init = [[4,1]]         Essence', from 0
//	n = 10  numdiags = 1  diags = [[4,1]]         excluded diagonals, in their order
//	{"n": 4, "blocks": [[0,0]]}                   PyCSP3, from 0
//	num(1..4). block(1,1).                        ASP, from 1; or board(4).
//	n = 4; m = 1; row = [1]; col = [1];           MiniZinc, from 1
//
// or a drawn grid, with Q for a placed queen and x for a blocked square. Any other n rows of n symbols,
// with n different ones, are a region puzzle, in which # or Q may stand for a placed queen.
// The keys piece, torus, regions and clauses state another rule:
//
//	{"n": 8, "piece": "superqueen", "torus": true, "clauses": [[1, -10]]}
//	{"regions": ["AABB", "ACBB", "CCDB", "CDDD"]}
//
// A row of regions may also be a list of names. With regions, the piece is rook+king unless one is named.
// In a clause, square (r,c) is variable r·n+c+1.
//
// An unknown key is an error: to skip it might drop a constraint.
func ReadProblem(r io.Reader) (board.Problem, error) { return ReadProblemWithNotes(r, nil) }

// ReadProblemWithNotes is like [ReadProblem], and tells note, if it is not nil, how it read what
// could mean two things: a drawn * is a queen, or a blocked square if the stars attack each other.
func ReadProblemWithNotes(r io.Reader, note func(string)) (board.Problem, error) {
	if r == nil {
		return board.Problem{}, errors.New("there is no reader")
	}
	if note == nil {
		note = func(string) {}
	}
	var all []string
	lines := text.NewLines(r, maxInstanceBytes)
	for size := 0; lines.Next(); {
		if size += len(lines.Bytes()) + 1; size > maxInstanceBytes || len(all) == maxInstanceLines {
			return board.Problem{}, lines.Errorf("an instance may have at most %d MiB and %d lines", maxInstanceBytes>>20, maxInstanceLines)
		}
		all = append(all, lines.Text())
	}
	if err := lines.Err(); err != nil {
		return board.Problem{}, err
	}
	// A drawn instance comes before a puzzle, but its errors come after.
	refusal := nameForeign(all)
	if refusal == nil {
		p, drawn, err := readDrawing(all, note)
		if drawn && err == nil {
			return p, nil
		}
		refusal = err
	}
	if p, isPuzzle, err := readRegionGrid(all, note); isPuzzle {
		return p, err
	}
	if refusal != nil {
		return board.Problem{}, refusal
	}
	blankTitle(all)
	in := instance{tokens: newTokens(all), values: map[string]*value{}}
	if err := in.parse(); err != nil {
		return board.Problem{}, err
	}
	return in.problem()
}

// nameForeign says what a text is, if it is of a known kind that holds no problem of ours.
func nameForeign(lines []string) error {
	const firstLines = 1 << 16
	for i, line := range lines[:min(len(lines), firstLines)] {
		line = strings.ToLower(strings.TrimSpace(startOf(line)))
		numbers, _ := numbersOf(bracketsAs(' ', []byte(line)))
		switch {
		case pattern().cnf().MatchString(line):
			return text.Errorf(i+1, "this is CNF, a formula and not a problem; give it to a SAT solver, and that solver's output to 'nqueens decode --cnf'")
		case pattern().xml().MatchString(line):
			return text.Errorf(i+1, `this is XML, which nqueens does not read; write its data as {"n": 8, "blocks": [[0,1]]}`)
		case len(numbers) == 2:
			return text.Errorf(i+1, `bare pairs do not say what they are; write {"n": 8, "init": [[0,1]]} for queens, or "blocks" for blocked squares, from 0`)
		case len(numbers) > 2 && slices.Max(numbers) <= 1:
			return text.Errorf(i+1, "a 1 may be a queen, a blocked square or an open one; draw the grid with Q, x and . in their place")
		case len(numbers) > 2:
			return text.Errorf(i+1, "this is a list of numbers and not a problem; 'nqueens verify' checks boards")
		case isStatement(line), strings.HasPrefix(line, "%*"), strings.Trim(line, ".qx*| \t") == "" && line != "":
			return nil
		}
	}
	return nil
}

// blankTitle blanks the lines of plain words at the top, if a size or a key follows them.
func blankTitle(lines []string) {
	for i, line := range lines {
		line = strings.TrimSpace(line)
		first := newTokens([]string{line}).token
		switch {
		case isStatement(line), first != "" && isNumbers(first) && len(strings.Fields(line)) == 1, strings.HasPrefix(line, "%*"), first == "#":
			clear(lines[:i])
			return
		case first == "", strings.Trim(line, "=") == "":
		case givesData(line), strings.ContainsAny(line, "=[]()"):
			return
		}
	}
}

// An instance is the keys of a file and their numbers, in whatever language it is written.
type instance struct {
	*tokens
	json   bool
	values map[string]*value
	rule   board.Rule
}

// A value is the numbers of a key, flattened, each with its line.
type value struct {
	numbers, lines []int32
	line           int
}

// A shape is how a key's numbers are written.
type shape int

const (
	scalar      shape = iota // n = 4
	list                     // row = [1, 2]
	pairs                    // blocks = [[1, 1], [2, 2]]
	pieceName                // piece = "rook+king"
	truth                    // torus = true
	regionGrid               // regions = ["AB", "AB"]
	clauseLists              // clauses = [[1, -2], [3]]
	fact                     // board(4).
	pairFact                 // block(1, 1).
)

type key struct {
	name  string
	shape shape
}

func keys() []key {
	return []key{
		{"n", scalar}, {"blocks", pairs}, {"init", pairs}, {"diags", pairs}, {"numdiags", scalar},
		{"m", scalar}, {"row", list}, {"col", list},
		{"piece", pieceName}, {"torus", truth}, {"regions", regionGrid}, {"clauses", clauseLists},
		{"num", fact}, {"board", fact}, {"block", pairFact}, {"queen", pairFact},
	}
}

func (in *instance) parse() error {
	if in.token != "" && strings.Trim(in.token, "-0123456789") == "" {
		err := in.numberOf(in.value("n"))
		if in.skipSeparators(); err != nil || in.token == "" {
			return err
		}
		return in.expected("nothing after the size")
	}
	in.json = in.take("{")
	for in.token != "" && in.token != "}" {
		if err := in.statement(); err != nil {
			return err
		}
		in.skipSeparators()
	}
	if in.json && !in.take("}") {
		return in.expected(`"}"`)
	}
	if in.skipSeparators(); in.token != "" {
		return in.expected("the end of the file")
	}
	return nil
}

func (in *instance) skipSeparators() {
	for in.take(",", ".") {
		continue
	}
}

func (in *instance) value(name string) *value {
	if in.values[name] == nil {
		in.values[name] = &value{line: in.line}
	}
	return in.values[name]
}

func (in *instance) statement() error {
	in.take("letting")
	k, err := suggest.Pick("key", in.token, keys(), func(k key) string { return k.name })
	if err != nil {
		if line := max(in.line-1, 0); len(in.values) == 0 && !in.json && slices.ContainsFunc(in.lines[min(line+1, len(in.lines)):], isStatement) {
			err = fmt.Errorf("%w (if this line is a title, start it with #)", err)
		}
		return text.Errorf(in.line, "%w", err)
	}
	if in.values[k.name] != nil && k.shape < fact {
		return text.Errorf(in.line, "%s is given twice", k.name)
	}
	v := in.value(k.name)
	in.next()
	if k.shape < fact && !slices.Contains([]string{"=", ":", "be"}, in.token) {
		return in.expected(`"="`)
	}
	switch k.shape {
	case pieceName:
		return in.piece()
	case truth:
		return in.torus()
	case regionGrid:
		return in.regions(v)
	}
	if k.shape < fact {
		in.next()
	}
	switch k.shape {
	case clauseLists:
		return in.clauseList(v)
	case scalar:
		return in.numberOf(v)
	case list:
		return in.items(func() error { return in.numberOf(v) })
	case pairs:
		return in.items(func() error { return in.pairOf(v) })
	case pairFact:
		return in.pairOf(v)
	default:
		return in.rangeOf(v)
	}
}

func (in *instance) numberOf(v *value) error {
	v.lines = append(v.lines, int32(in.line))
	number, err := in.number()
	v.numbers = append(v.numbers, int32(number))
	return err
}

// items reads a list in square brackets, whose last comma is optional. MiniZinc may wrap it as array1d(1..3, [...]).
func (in *instance) items(item func() error) error {
	if in.take("array1d") {
		for in.token != "[" && in.token != "" {
			in.next()
		}
		defer in.take(")")
	}
	if !in.take("[") {
		return in.expected(`"["`)
	}
	for !in.take("]") {
		if err := item(); err != nil {
			return err
		}
		in.take(",")
	}
	return nil
}

func (in *instance) pairOf(v *value) error {
	if !in.take("[", "(") {
		return in.expected("a pair such as [1,2]")
	}
	for range 2 {
		if err := in.numberOf(v); err != nil {
			return err
		}
		in.take(",")
	}
	if !in.take("]", ")") {
		return in.expected("the end of the pair")
	}
	return nil
}

// limitOf also takes the name n, once that has a value.
func (in *instance) limitOf(v *value) error {
	if n := in.values["n"]; in.token == "n" && n != nil && len(n.numbers) > 0 {
		in.token = fmt.Sprint(n.numbers[0])
	}
	return in.numberOf(v)
}

// rangeOf reads "(4)" or "(1..4)", as its first and last numbers.
func (in *instance) rangeOf(v *value) error {
	if !in.take("(") {
		return in.expected(`"("`)
	}
	err := in.limitOf(v)
	if err == nil && in.take("..") {
		err = in.limitOf(v)
	} else {
		v.numbers, v.lines = append(v.numbers, v.numbers[len(v.numbers)-1]), append(v.lines, int32(in.line))
	}
	if err == nil && !in.take(")") {
		return in.expected(`")"`)
	}
	return err
}

func (in *instance) problem() (p board.Problem, err error) {
	if p.N, err = in.size(); err != nil {
		return p, err
	}
	if err := errors.Join(in.declares("numdiags", "diags", 2), in.zipRowsAndCols()); err != nil {
		return p, err
	}
	blocksBase := 1
	if in.json {
		blocksBase = 0
	}
	for _, given := range []struct {
		key  string
		base int
		to   *[]board.Square
	}{
		{"blocks", blocksBase, &p.Blocked}, {"block", 1, &p.Blocked}, {"row", 1, &p.Blocked},
		{"init", 0, &p.Queens}, {"queen", 1, &p.Queens},
	} {
		v := in.value(given.key)
		for i := 0; i < len(v.numbers); i += 2 {
			row, col := int(v.numbers[i]), int(v.numbers[i+1])
			square := board.Square{Row: row - given.base, Col: col - given.base}
			if !square.On(p.N) {
				return p, text.Errorf(int(v.lines[i]), "square [%d,%d] is off the board: here %q counts from %d to %d",
					row, col, given.key, given.base, p.N-1+given.base)
			}
			*given.to = append(*given.to, square)
		}
	}
	v := in.value("diags")
	for i := 0; i < len(v.numbers); i += 2 {
		index, direction := int(v.numbers[i]), v.numbers[i+1]
		if index < 0 || index > 2*p.N-2 || direction != 0 && direction != 1 {
			return p, text.Errorf(int(v.lines[i]), "[%d,%d] is not a diagonal: give an index from 0 to %d, then 0 or 1", index, direction, 2*p.N-2)
		}
		p.Diagonals = append(p.Diagonals, board.Diagonal{Rising: direction == 1, Index: index})
	}
	err = in.addRule(&p)
	return p, err
}

// size returns n, which a file may state in several ways, as long as they agree.
func (in *instance) size() (int, error) {
	var sizes value
	for _, name := range []string{"n", "board", "regions"} {
		v := in.value(name)
		sizes.numbers, sizes.lines = append(sizes.numbers, v.numbers...), append(sizes.lines, v.lines...)
	}
	if v := in.value("num"); len(v.numbers) > 0 {
		ranges := slices.Collect(slices.Chunk(v.numbers, 2))
		slices.SortFunc(ranges, slices.Compare)
		var last int32
		for _, r := range ranges {
			if r[0] < 1 || r[0]-1 > last {
				return 0, text.Errorf(v.line, "the num facts must run from 1 to n with no gap, but %d follows %d", r[0], last)
			}
			last = max(last, r[1])
		}
		sizes.numbers, sizes.lines = append(sizes.numbers, last), append(sizes.lines, int32(v.line))
	}
	if len(sizes.numbers) == 0 {
		return 0, errors.New("no size is given: expected a number, a drawn grid or a key such as n")
	}
	n := sizes.numbers[0]
	if i := slices.IndexFunc(sizes.numbers, func(other int32) bool { return other != n }); i >= 0 {
		return 0, text.Errorf(int(sizes.lines[i]), "the size is given as both %d and %d", n, sizes.numbers[i])
	}
	if err := (board.Problem{N: int(n)}).Validate(); err != nil {
		return 0, text.Errorf(int(sizes.lines[0]), "%w", err)
	}
	return int(n), nil
}

// declares checks a key that states the length of a list, which catches a file that lost a part.
func (in *instance) declares(length, list string, numbersPerItem int) error {
	declared, items := in.value(length), len(in.value(list).numbers)/numbersPerItem
	if len(declared.numbers) > 0 && int(declared.numbers[0]) != items {
		return text.Errorf(declared.line, "%s is %d, but %s has %d entries", length, declared.numbers[0], list, items)
	}
	return nil
}

// zipRowsAndCols turns the lists row and col into pairs, under the key row.
func (in *instance) zipRowsAndCols() error {
	if m := in.value("m"); len(m.numbers) > 0 && len(in.value("diags").numbers) > 0 {
		return text.Errorf(m.line, "the number of diagonals to use is not part of the file; give it with -m")
	}
	if err := in.declares("m", "row", 1); err != nil {
		return err
	}
	rows, cols := in.value("row"), in.value("col")
	if len(rows.numbers) != len(cols.numbers) {
		return text.Errorf(min(rows.line, cols.line), "row has %d entries, but col has %d", len(rows.numbers), len(cols.numbers))
	}
	var zipped value
	for i, row := range rows.numbers {
		zipped.numbers, zipped.lines = append(zipped.numbers, row, cols.numbers[i]), append(zipped.lines, rows.lines[i], cols.lines[i])
	}
	*rows = zipped
	return nil
}
