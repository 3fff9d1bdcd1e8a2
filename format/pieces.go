package format

import (
	"slices"

	"github.com/nqueens/nqueens/board"
)

// smallestSolved is the least size over 1 that has a solution. Fewer numbers than this tell nothing of a board's size.
const smallestSolved = 4

// pieces are lists of one kind that only line breaks and blank lines have parted.
// They are held until it is clear whether they add up to one board.
type pieces struct {
	parts       []lists
	count       int
	least, most int          // of the numbers
	taken       map[int]bool // the rows of the squares, or the numbers
}

func (l lists) size() int { return len(l.queens) + len(l.column) }

// keys returns what one board cannot have twice.
func (l lists) keys() []int {
	keys := slices.Clone(l.column)
	for _, s := range l.queens {
		keys = append(keys, s.Row)
	}
	return keys
}

// last returns the newest piece, or an empty list.
func (p *pieces) last() lists {
	if len(p.parts) == 0 {
		return lists{}
	}
	return p.parts[len(p.parts)-1]
}

// fitsBoard reports whether numbers from least to most can be the columns of a board with so many rows.
func fitsBoard(least, most, rows int) bool { return most < rows+min(least, 1) }

// isRun reports whether numbers are 0 or 1 and those that follow, once each and in any order.
func isRun(numbers []int) bool {
	sorted := slices.Sorted(slices.Values(numbers))
	return fitsBoard(sorted[0], sorted[len(sorted)-1], len(sorted)) && len(slices.Compact(sorted)) == len(numbers)
}

// isShort reports whether a line of numbers is too short to be a board by itself.
func (in *lineReader) isShort(numbers []int) bool {
	if in.options.N > 0 {
		return len(numbers) < in.options.N
	}
	most := slices.Max(numbers)
	return most >= len(numbers) && !fitsBoard(slices.Min(numbers), most, len(numbers))
}

// continuesLine takes numbers as the next piece of a wrapped line, if they can be that.
func (in *lineReader) continuesLine(line int, numbers []int) bool {
	if len(in.held.parts) == 0 || !in.held.last().together || in.depth > 0 {
		return false
	}
	piece := lists{kind: "perm", firstLine: line, column: numbers, together: true}
	if !in.belongs(piece) {
		return false
	}
	in.addPiece(piece)
	return true
}

// belongs reports whether a piece can be a part of the same board as those that are held.
func (in *lineReader) belongs(piece lists) bool {
	count := in.held.count + piece.size()
	switch {
	case piece.kind != in.held.last().kind, count > maxQueens:
		return false
	case in.options.N > 0:
		return count <= in.options.N
	}
	return !slices.ContainsFunc(piece.keys(), func(key int) bool { return in.held.taken[key] })
}

// pauseLists is for a line break or a blank line, after which the board may go on.
func (in *lineReader) pauseLists() {
	piece := in.lists
	in.lists = lists{}
	if piece.size() > 0 {
		in.addPiece(piece)
	}
}

// endLists is for anything that no board goes on after.
func (in *lineReader) endLists() {
	if in.kind != "" {
		in.pauseLists()
	}
	if len(in.held.parts) > 0 {
		in.releasePieces(false)
	}
}

func (in *lineReader) addPiece(piece lists) {
	if len(in.held.parts) > 0 && (!in.belongs(piece) || in.standsAlone(piece)) {
		in.releasePieces(false)
	}
	if len(in.held.parts) == 0 && in.standsAlone(piece) {
		in.emitList(piece)
		return
	}
	held := &in.held
	if len(held.parts) == 0 {
		*held = pieces{least: maxQueens, taken: map[int]bool{}}
	}
	held.parts = append(held.parts, piece)
	held.count += piece.size()
	if in.options.N == 0 {
		for _, key := range piece.keys() {
			held.taken[key] = true
			held.least, held.most = min(held.least, key), max(held.most, key)
		}
	}
	// Squares of an unknown size are never known to be all, since a smaller board may be the start of a larger one.
	allNumbers := piece.kind == "perm" && held.count >= smallestSolved && fitsBoard(held.least, held.most, held.count)
	if held.count == in.options.N || in.options.N == 0 && allNumbers {
		in.releasePieces(true)
	}
}

// standsAlone reports whether a piece is a whole board.
func (in *lineReader) standsAlone(piece lists) bool {
	const longestPiece = 1 << 12
	size := piece.size()
	switch {
	case in.options.N > 0:
		return size >= in.options.N
	case piece.kind == "perm":
		return size >= smallestSolved && !in.isShort(piece.column)
	}
	isOutside := func(s board.Square) bool { return max(s.Row, s.Col) > size }
	likelySize := size > longestPiece || size == in.lastN && size > 1
	return likelySize && !slices.ContainsFunc(piece.queens, isOutside)
}

// releasePieces passes the pieces on as one board if they add up, and otherwise each by itself.
// Squares that are plainly squares always make one board, which may then lack some.
func (in *lineReader) releasePieces(addUp bool) {
	parts := in.held.parts
	in.held = pieces{}
	whole := parts[0]
	for _, part := range parts[1:] {
		whole.queens = append(whole.queens, part.queens...)
		whole.column = append(whole.column, part.column...)
		if whole.spoilt == nil {
			whole.spoilt = part.spoilt
		}
	}
	if whole.kind == inWords {
		addUp = addUp || isRun(whole.keys())
	} else if whole.kind != "perm" {
		addUp = true
	}
	if addUp {
		parts = []lists{whole}
	}
	for _, part := range parts {
		in.emitList(part)
	}
}

// boardsIn cuts squares that stood one to a line into boards, if each of those has every row once.
func boardsIn(l lists) []lists {
	if l.together || l.bracketed {
		return []lists{l}
	}
	first := l.queens[0]
	size := 1 + slices.IndexFunc(l.queens[1:], func(s board.Square) bool { return s.Row == first.Row })
	if size < smallestSolved || len(l.queens)%size != 0 {
		return []lists{l}
	}
	var boards []lists
	for queens := range slices.Chunk(l.queens, size) {
		part := l
		part.queens, part.firstLine = queens, l.firstLine+size*len(boards)
		if !isRun(part.keys()) {
			return []lists{l}
		}
		boards = append(boards, part)
	}
	return boards
}
