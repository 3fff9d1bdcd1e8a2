package torus

import "math/bits"

// A line is a row, a column or a wrapped diagonal.
type line struct {
	rows uint32 // that it crosses
	// Its squares in a row are the low bits of pattern, moved down by start + slope·row.
	pattern      uint64
	start, slope int
}

func (l line) squaresIn(row int) uint32 { return uint32(l.pattern >> ((l.start + l.slope*row) & 63)) }

// tightest returns a line with one open square, or else with two, or else the row
// with the fewest. If some line that needs a queen has none, the result crosses no row.
func tightest(open *rows, empty uint32, n int) line {
	// These have a bit for each line with at least one, two and three squares.
	// The rising diagonals are in the low half of a word, and the falling ones in the high half.
	var cols1, cols2, cols3 uint32
	var diagonals1, diagonals2, diagonals3 uint64
	for left := empty; left != 0; left &= left - 1 {
		row := bits.TrailingZeros32(left) & last
		squares := open[row]
		twice := uint64(squares)<<(n&63) | uint64(squares)
		diagonals := uint64(uint32(twice>>((n-row)&63))) | twice>>row<<32
		cols3 |= cols2 & squares
		cols2 |= cols1 & squares
		cols1 |= squares
		diagonals3 |= diagonals2 & diagonals
		diagonals2 |= diagonals1 & diagonals
		diagonals1 |= diagonals
	}
	all := uint64(1)<<(n&63) - 1
	diagonals1 &= all<<32 | all
	if bits.OnesCount32(cols1)+bits.OnesCount64(diagonals1) < 3*bits.OnesCount32(empty) {
		return line{}
	}
	if cols, diagonals := cols1&^cols2, diagonals1&^diagonals2; uint64(cols)|diagonals != 0 {
		return firstOf(cols, diagonals, empty, n)
	}
	least := (last + 1) * (last + 1) // the open squares of a row, and below them its index
	for left := empty; left != 0; left &= left - 1 {
		row := bits.TrailingZeros32(left) & last
		least = min(least, bits.OnesCount32(open[row])*(last+1)+row)
	}
	if cols, diagonals := cols1&^cols3, diagonals1&^diagonals3; least/(last+1) > 2 && uint64(cols)|diagonals != 0 {
		return firstOf(cols, diagonals, empty, n)
	}
	return line{rows: 1 << (least & last), pattern: all}
}

// firstOf returns one of some columns and diagonals.
func firstOf(cols uint32, diagonals uint64, empty uint32, n int) line {
	if cols != 0 {
		return line{rows: empty, pattern: uint64(cols & -cols)}
	}
	index := bits.TrailingZeros64(diagonals)
	pattern := (uint64(1)<<(n&63) | 1) << (index & last)
	if index < 32 {
		return line{rows: empty, pattern: pattern, slope: 1}
	}
	return line{rows: empty, pattern: pattern, start: n, slope: -1}
}
