package chain

import (
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/conflicts"
)

// mostRise is a change of energy so great that a move up by it is never taken.
const mostRise = 32

// A walk is one run of the chain.
type walk struct {
	*Space
	cols      []int32          // of the queens in the Space's rows
	diagonals []int32          // like taken, with those queens added
	tally     *conflicts.Tally // in their place, under another rule
	energy    int
	random    *rand.Rand
	refusal   [2*mostRise + 1]float64 // its chance for each rise, from -mostRise
	// Most moves are refused, so one random number serves until one is taken. Luck starts as its
	// inverse, and is multiplied by the chance of each refusal. The move that brings it below 1 is taken.
	luck float64
}

// start returns a walk from a uniformly random state. Each seed has a stream of them.
func (s *Space) start(seed, number uint64) *walk {
	w := &walk{Space: s, cols: slices.Clone(s.cols), random: Stream(seed, number)}
	if s.model != nil {
		w.tally = s.model.NewTally()
	} else {
		w.diagonals = slices.Clone(s.taken)
	}
	w.random.Shuffle(len(w.cols), func(a, b int) { w.cols[a], w.cols[b] = w.cols[b], w.cols[a] })
	for a := range w.cols {
		row, col := int(s.rows[a]), int(w.cols[a])
		if w.tally != nil {
			w.energy += w.tally.Put(row, col)
		} else {
			w.energy += int(w.diagonals[row+col] + w.diagonals[s.falling()+row-col])
			w.add(row, col, 1)
		}
		if s.blocked != nil {
			w.energy += int(s.isBlocked(row, col))
		}
	}
	w.drawLuck()
	return w
}

func (w *walk) drawLuck() { w.luck = 1 / (1 - w.random.Float64()) }

func (w *walk) add(row, col int, queens int32) {
	w.diagonals[row+col] += queens
	w.diagonals[w.falling()+row-col] += queens
}

// setHeat takes the chance that a move is accepted for each unit of energy that it adds.
func (w *walk) setHeat(heat float64) {
	accept := 1.0
	for rise := 1; rise < mostRise; rise++ {
		accept = float64(accept * heat) // The conversion keeps it from being fused with the next line on some CPUs.
		w.refusal[mostRise+rise] = 1 - accept
	}
	w.refusal[2*mostRise] = 1
}

// sweep offers each queen a swap with the one that is a random number of places further on, round the end.
func (w *walk) sweep() {
	if w.tally != nil {
		w.sweepByRule()
		return
	}
	k := len(w.cols)
	if offset := w.random.IntN(max(k, 1)); offset > 0 {
		w.offer(0, offset, k-offset)
		if 2*offset != k { // They would be the same pairs, and a free swap would be undone.
			w.offer(k-offset, 0, offset)
		}
	}
}

// offer tries the swaps of a and b, of a+1 and b+1, and so on for so many.
func (w *walk) offer(a, b, count int) {
	for {
		refused, rise := w.refuse(w.rows[a:][:count], w.cols[a:], w.rows[b:], w.cols[b:])
		if refused == count {
			return
		}
		a, b = a+refused, b+refused
		ra, rb, ca, cb := int(w.rows[a]), int(w.rows[b]), int(w.cols[a]), int(w.cols[b])
		w.add(ra, ca, -1)
		w.add(rb, cb, -1)
		w.add(ra, cb, 1)
		w.add(rb, ca, 1)
		w.cols[a], w.cols[b], w.energy = w.cols[b], w.cols[a], w.energy+int(rise)
		w.drawLuck()
		a, b, count = a+1, b+1, count-refused-1
	}
}

// refuse returns how many swaps come before one that is taken, and the energy which that adds.
func (w *walk) refuse(rowsA, colsA, rowsB, colsB []int32) (refused int, rise int32) {
	colsA, rowsB, colsB = colsA[:len(rowsA)], rowsB[:len(rowsA)], colsB[:len(rowsA)]
	d, f, luck, anyBlocked := w.diagonals, w.falling(), w.luck, w.blocked != nil
	for i := range rowsA {
		ra, rb, ca, cb := int(rowsA[i]), int(rowsB[i]), int(colsA[i]), int(colsB[i])
		// No new square shares a diagonal with an old one, and the new ones share one just if the old ones did.
		rise := 4 + d[ra+cb] + d[f+ra-cb] - d[ra+ca] - d[f+ra-ca] + d[rb+ca] + d[f+rb-ca] - d[rb+cb] - d[f+rb-cb]
		if ra+ca == rb+cb || ra+cb == rb+ca {
			rise += 2
		}
		if anyBlocked {
			rise += w.isBlocked(ra, cb) + w.isBlocked(rb, ca) - w.isBlocked(ra, ca) - w.isBlocked(rb, cb)
		}
		if luck *= w.refusal[mostRise+min(max(rise, -mostRise), mostRise)]; luck < 1 {
			return i, rise
		}
	}
	w.luck = luck
	return len(rowsA), 0
}

func (w *walk) board() board.Board {
	b := slices.Clone(w.placed)
	for a, row := range w.rows {
		b[row] = int(w.cols[a])
	}
	return b
}
