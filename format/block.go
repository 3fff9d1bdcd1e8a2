package format

import (
	"cmp"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

const maxQueens = board.MaxSize

// A block gathers the pieces of a board that is not yet complete.
type block struct {
	kind          kind
	line          int // of its first piece
	width, height int // of a grid
	squares       []board.Square
	crosses       []board.Square
	lastLine      int // of the latest square
	sharedLine    bool
	column        []int // numbers that stood alone, one below the other
	declared      int   // by a JSON object's "n"
}

// begin starts a block of that kind, unless one is under way.
func (in *boardReader) begin(k kind) error {
	if in.form.kind != anyKind && k != anyKind && k != in.form.kind {
		return in.lines.Errorf("this is not in the form %s", in.form.name)
	}
	if in.kind == k && k != anyKind {
		return nil
	}
	if err := in.endBlock(); err != nil {
		return err
	}
	in.kind, in.line = k, in.lines.Number()
	return nil
}

func (in *boardReader) addRow(k kind, row drawnRow) error {
	if err := in.begin(k); err != nil {
		return err
	}
	if in.height > 0 && row.width != in.width {
		return in.lines.Errorf("this row has %d squares, but the board's first row, on line %d, has %d", row.width, in.line, in.width)
	}
	for _, col := range row.queens {
		in.squares = append(in.squares, board.Square{Row: in.height, Col: col})
	}
	for _, col := range row.blocked {
		in.crosses = append(in.crosses, board.Square{Row: in.height, Col: col})
	}
	if in.width, in.height = row.width, in.height+1; in.height == in.width {
		return in.endBlock()
	}
	return nil
}

func (in *boardReader) addSquare(k kind, row, col int) error {
	if err := in.begin(k); err != nil {
		return err
	}
	if len(in.squares) == maxQueens {
		return in.lines.Errorf("a board may have at most %d queens", maxQueens)
	}
	in.sharedLine, in.lastLine = in.lastLine == in.lines.Number(), in.lines.Number()
	in.squares = append(in.squares, board.Square{Row: row, Col: col})
	return nil
}

// endLine ends a board whose squares are side by side. One with a square to a line goes on.
func (in *boardReader) endLine() error {
	if in.sharedLine {
		return in.endBlock()
	}
	return nil
}

// addNumbers decides what a record of numbers is. Digits is the text of the first.
func (in *boardReader) addNumbers(numbers []int, digits []byte) error {
	const mostDigits = 9
	if len(numbers) == 1 && len(digits) >= 3 && len(in.column) == 0 && (len(digits) <= mostDigits || isBits(digits)) &&
		(len(digits) >= int(slices.Max(digits)-'0') || len(digits) == cmp.Or(in.size, in.wordLength)) {
		in.wordLength = len(digits)
		numbers = numbers[:0] // As in 2413 or 0100, each digit is a number.
		for _, digit := range digits {
			numbers = append(numbers, int(digit-'0'))
		}
	}
	k := in.form.kind
	if k == anyKind {
		switch k = permKind; {
		case len(numbers) == 2:
			k = pairKind
		case len(numbers) > 2 && slices.Max(numbers) <= 1 && in.declared == 0:
			k = matrixKind
		}
	}
	switch {
	case k == matrixKind && slices.Max(numbers) <= 1:
		row := drawnRow{width: len(numbers)}
		for col, cell := range numbers {
			if cell == 1 {
				row.queens = append(row.queens, col)
			}
		}
		return in.addRow(matrixKind, row)
	case k == pairKind && len(numbers) == 2:
		return in.addSquare(pairKind, numbers[0], numbers[1])
	case len(numbers) == 1:
		err := in.begin(permKind)
		in.column = append(in.column, numbers[0])
		return err
	case in.kind == matrixKind:
		return in.lines.Errorf("a row of the matrix that starts on line %d has a number other than 0 and 1", in.line)
	}
	return in.emitAlone(permKind, Placement{N: len(numbers), Board: numbers})
}

// emitAlone yields a board that is complete in one piece.
func (in *boardReader) emitAlone(k kind, p Placement) error {
	if err := in.endBlock(); err != nil {
		return err
	}
	if err := in.begin(k); err != nil {
		return err
	}
	p.Line, in.kind = in.line, anyKind
	return in.emit(p)
}

func (in *boardReader) endBlock() error {
	b := in.block
	in.block = block{declared: b.declared}
	if len(b.squares) == 0 { // Where no Q is drawn, the crosses are the queens.
		b.squares = b.crosses
	}
	p := Placement{Line: b.line, N: b.width, Queens: b.squares}
	switch {
	case b.kind == anyKind:
		return nil
	case len(b.column) == 1 && b.column[0] > 1: // A lone number is a size or a count.
		in.skipped(b.line)
		return nil
	case b.kind == permKind:
		p.N, p.Board = len(b.column), b.column
	case b.kind == matrixKind && b.height == 1 && b.width > 1 && in.form.kind == anyKind:
		p.Board, p.Queens = make(board.Board, b.width), nil // One line of 0s and 1s is a list of columns.
		for _, q := range b.squares {
			p.Board[q.Col] = 1
		}
	case b.height != b.width:
		return text.Errorf(b.line, "the board that starts here has %d rows of %d squares", b.height, b.width)
	case b.height == 0:
		if err := in.placeSquares(&p, b.kind); err != nil {
			return err
		}
	}
	return in.emit(p)
}

// placeSquares finds the size and the base of a list of squares.
func (in *boardReader) placeSquares(p *Placement, k kind) error {
	least, most := maxQueens, 0
	for _, s := range p.Queens {
		least, most = min(least, s.Row, s.Col), max(most, s.Row, s.Col)
	}
	base := 1
	if k == pairKind {
		if in.form.kind == anyKind && len(p.Queens) <= 2 && most <= 2 && (len(p.Queens) == 2 || in.opened != p.Line) {
			return text.Errorf(p.Line, "lines of two small numbers may be pairs, a matrix or lists of columns; name the form")
		}
		var err error
		if base, err = in.base(p.Line, least, most, cmp.Or(in.size, len(p.Queens))); err != nil {
			return err
		}
	}
	if p.N = cmp.Or(in.size, max(len(p.Queens), most+1-base)); p.N > maxQueens {
		return text.Errorf(p.Line, "n must be at most %d, not %d", maxQueens, p.N)
	}
	for i, s := range p.Queens {
		if p.Queens[i] = (board.Square{Row: s.Row - base, Col: s.Col - base}); k == algebraicKind {
			p.Queens[i].Row = p.N - s.Row
		}
	}
	return nil
}

// base returns what a list of numbers from least to most counts from.
func (in *boardReader) base(line, least, most, n int) (int, error) {
	switch {
	case in.form.base != unknownBase:
		return in.form.base, nil
	case least == 0 && most == n:
		return 0, text.Errorf(line, "the numbers hold both 0 and %d, so they count from neither 0 nor 1 for n=%[1]d; name the form and the size", n)
	case least == 0:
		in.lastBase = 0
	case most == n:
		in.lastBase = 1
	}
	// With neither, it is no solution in either base, and is shown like the one before it.
	return in.lastBase, nil
}

func (in *boardReader) emit(p Placement) error {
	if in.declared > 0 && in.declared != p.N {
		return text.Errorf(p.Line, "n is given as %d, but the board has %d rows", in.declared, p.N)
	}
	if p.Board != nil {
		least, most := slices.Min(p.Board), slices.Max(p.Board)
		if most == 0 && (in.form.base == 1 || p.N > 1 && in.form.base == unknownBase) { // OEIS writes n zeros for none.
			p.Board, p.None = nil, true
		} else if base, err := in.base(p.Line, least, most, p.N); err != nil {
			return err
		} else if base == 1 {
			for row := range p.Board {
				p.Board[row]--
			}
		}
	}
	if b := onePerRow(p.Queens, p.N); b != nil {
		p.Board, p.Queens = b, nil
	}
	if in.declared = 0; !in.yield(p, nil) {
		return errStopped
	}
	return nil
}

func onePerRow(queens []board.Square, n int) board.Board {
	if len(queens) != n || n == 0 {
		return nil
	}
	b, seen := make(board.Board, n), make([]bool, n)
	for _, q := range queens {
		if uint(q.Row) >= uint(n) || seen[q.Row] {
			return nil
		}
		b[q.Row], seen[q.Row] = q.Col, true
	}
	return b
}
