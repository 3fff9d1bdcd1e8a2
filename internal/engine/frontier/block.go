package frontier

// A count is the number of ways to reach a state of half a board. One that reaches the top bit ends the sweep with an
// error, so no sum of two can wrap around. A plain board is far from that at any size whose states fit in memory.
type count = uint32

const countBytes, topBit = 4, count(1 << 31)

// A kind is the states with so many queens, whose rows and whose columns have given sums.
type kind struct{ queens, rowSum, colSum int }

func (k kind) transposed() kind { return kind{k.queens, k.colSum, k.rowSum} }

// A matrix has the counts of a kind, by the rank of the set of rows and that of the set of columns.
type matrix struct {
	counts     []count
	rows, cols int
	// isTransposed says that the counts are stored column by column.
	isTransposed bool
}

func (m matrix) row(i int) []count { return m.counts[i*m.cols:][:m.cols] }

func (m matrix) transposed() matrix { return matrix{m.counts, m.cols, m.rows, !m.isTransposed} }

// A pairing says which ranks of one matrix are added to which of another.
type pairing struct{ to, from []int32 }

// add adds some rows and columns of another matrix to m, which is not transposed. It returns the union of the sums' bits.
func (m matrix) add(other matrix, rows, cols pairing) (seen count) {
	if !other.isTransposed {
		for i, from := range rows.from {
			seen |= addPicked(m.row(int(rows.to[i])), other.row(int(from)), cols)
		}
		return seen
	}
	// A few rows at a time, so that the cache holds a line of each.
	const tile = 64
	var buffer [tile]int32
	for s := range spans(len(rows.from), tile) {
		starts := pairing{buffer[:s.len()], rows.from[s.from:s.to]}
		for i := range starts.to {
			starts.to[i] = rows.to[s.from+i] * int32(m.cols)
		}
		for j, from := range cols.from {
			seen |= addPicked(m.counts[cols.to[j]:], other.counts[int(from)*other.rows:], starts)
		}
	}
	return seen
}

// addPicked is the inner loop. On its own, it has the registers to itself.
//
//go:noinline
func addPicked(to, from []count, p pairing) (seen count) {
	targets := p.to[:len(p.from)]
	for i, source := range p.from {
		target := &to[targets[i]]
		sum := *target + from[source]
		*target = sum
		seen |= sum
	}
	return seen
}
