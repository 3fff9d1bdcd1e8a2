package chain

// sweepByRule is sweep under another rule. Its pairs are independent: under a weak
// rule nearly every swap is taken, and a fixed pattern of them would not reach all states.
func (w *walk) sweepByRule() {
	k := len(w.cols)
	for range k {
		pair := w.random.Uint32N(uint32(k) * uint32(k))
		a, b := pair/uint32(k), pair%uint32(k)
		if a == b {
			continue
		}
		ra, rb, ca, cb := int(w.rows[a]), int(w.rows[b]), int(w.cols[a]), int(w.cols[b])
		rise := w.tally.Rise(ra, rb)
		if w.blocked != nil {
			rise += int(w.isBlocked(ra, cb) + w.isBlocked(rb, ca) - w.isBlocked(ra, ca) - w.isBlocked(rb, cb))
		}
		if w.luck *= w.refusal[mostRise+min(max(rise, -mostRise), mostRise)]; w.luck < 1 {
			w.tally.Swap(ra, rb)
			w.cols[a], w.cols[b], w.energy = w.cols[b], w.cols[a], w.energy+rise
			w.drawLuck()
		}
	}
}

// isSolved reports whether the walk is on a solution. Clauses add no energy: they only say which states count.
func (w *walk) isSolved() bool {
	if w.energy > 0 || len(w.clauses) == 0 {
		return w.energy == 0
	}
	b := w.board()
	for _, c := range w.clauses {
		if !c.Holds(b) {
			return false
		}
	}
	return true
}
