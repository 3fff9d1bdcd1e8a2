package frontier

import (
	"context"
	"iter"
	"math/big"
	"math/bits"

	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// byRows sweeps from the top. A state is the set of columns that are used, and a tail: the columns
// of the last queens, as far back as a leap reaches.
//
// Sets are ranked in numeric order. A tail's rank has a digit for each queen, newest first, which is its place among the
// columns that the newer ones leave. So a state and its predecessors share their digits, and are runs of the arrays.
type byRows struct {
	grid  *remainder.Grid
	reach int // the most rows of the grid that a leap crosses
	// attacked[row][col][back] has the columns that a queen attacks, back+1 rows above it.
	attacked [][][]uint32
}

// binomial[n][k] is the number of sets of k out of n.
var binomial = func() (table [maxLeft + 1][maxLeft + 2]int) {
	for n := range table {
		table[n][0] = 1
		for k := 1; k <= n; k++ {
			table[n][k] = table[n-1][k-1] + table[n-1][k]
		}
	}
	return table
}()

func planRows(g *remainder.Grid) *byRows {
	s, attacks := &byRows{grid: g, attacked: make([][][]uint32, g.Left())}, g.Attacks()
	for row := range s.attacked {
		s.attacked[row] = make([][]uint32, g.Left())
		for col := range s.attacked[row] {
			masks := make([]uint32, row)
			for back := range masks {
				above := row - 1 - back
				masks[back] = uint32(attacks.In(above, row, col)&g.Masks()[above]) &^ (1 << col)
				if masks[back] != 0 && g.IsOpen(row, col) {
					s.reach = max(s.reach, back+1)
				}
			}
			s.attacked[row][col] = masks
		}
	}
	return s
}

// tails returns how many a set of so many columns has.
func (s *byRows) tails(queens int) float64 {
	tails := 1.0
	for i := range min(s.reach, queens) {
		tails *= float64(queens - i)
	}
	return tails
}

func (s *byRows) states(queens int) float64 {
	return float64(binomial[s.grid.Left()][queens]) * s.tails(queens)
}

func (s *byRows) additions(queens int) float64 {
	return s.states(queens) * float64(max(queens-s.reach, 1))
}

func (s *byRows) cost() (c Cost) {
	for queens := 1; queens <= s.grid.Left(); queens++ {
		c.Additions += s.additions(queens)
		c.Bytes = max(c.Bytes, 2*wideBytes*s.states(queens))
	}
	return c
}

func (s *byRows) count(ctx context.Context, j *job) (*big.Int, error) {
	cost := s.cost()
	largest := max(int(cost.Bytes/(2*wideBytes)), 1)
	from, to := make([]wide, largest), make([]wide, largest)
	from[0].low = 1
	for row := range s.grid.Left() {
		sets, tails := binomial[s.grid.Left()][row+1], int(s.tails(row+1))
		const statesAtOnce = 1 << 15
		err := parallel.Each(ctx, j.threads, spans(sets, max(statesAtOnce/tails, 1)), func(ctx context.Context, _ int, ranks span) error {
			if err := s.fill(ctx, row, ranks, to, from); err != nil {
				return err
			}
			j.did(ranks.len()*tails, float64(ranks.len())/float64(sets)*s.additions(row+1)/cost.Additions)
			return nil
		})
		if err != nil {
			return nil, err
		}
		from, to = to, from
	}
	var total wide
	for _, ways := range from[:int(s.tails(s.grid.Left()))] {
		total = total.plus(ways)
	}
	return total.big(), nil
}

// fill counts the states of some sets, whose newest queen is in a row.
func (s *byRows) fill(ctx context.Context, row int, ranks span, to, from []wide) error {
	tails, tailsBefore := int(s.tails(row+1)), int(s.tails(row))
	open, length := uint32(s.grid.Masks()[row]), min(s.reach, row)
	set := setOfRank(row+1, ranks.from)
	for rank := ranks.from; rank < ranks.to; rank, set = rank+1, nextSet(set) {
		states := to[rank*tails:][:tails]
		clear(states)
		// The rank of the set without one column has a term for each column below that one, and for each above.
		below, above := 0, 0
		for place, rest := 0, set; rest != 0; place, rest = place+1, rest&(rest-1) {
			above += binomial[bits.TrailingZeros32(rest)][place]
		}
		part := tails / (row + 1)
		for place, rest := 0, set; rest != 0; place, rest = place+1, rest&(rest-1) {
			col := bits.TrailingZeros32(rest)
			above -= binomial[col][place]
			before := from[(below+above)*tailsBefore:][:tailsBefore]
			below += binomial[col][place+1]
			switch {
			case open>>col&1 == 0:
			case s.reach == 0:
				states[0] = states[0].plus(before[0])
			default:
				extend(states[place*part:][:part], before, set&^(1<<col), s.attacked[row][col][:length])
			}
		}
	}
	return ctx.Err()
}

// extend carries over the tails that the new queen does not attack, digit by digit. It adds up
// those that differ only in a queen that has passed out of reach.
func extend(to, from []wide, cols uint32, attacked []uint32) {
	if len(attacked) == 0 {
		to[0] = from[0]
		return
	}
	if len(to) == 1 && len(attacked) == 1 {
		var sum wide
		for _, ways := range from {
			if cols&-cols&attacked[0] == 0 {
				sum = sum.plus(ways)
			}
			cols &= cols - 1
		}
		to[0] = sum
		return
	}
	digits := bits.OnesCount32(cols)
	toPart, fromPart := len(to)/digits, len(from)/digits
	for place, rest := 0, cols; rest != 0; place, rest = place+1, rest&(rest-1) {
		if col := rest & -rest; col&attacked[0] == 0 {
			extend(to[place*toPart:][:toPart], from[place*fromPart:][:fromPart], cols&^col, attacked[1:])
		}
	}
}

func setOfRank(size, rank int) (set uint32) {
	for col := maxLeft; size > 0; col-- {
		if binomial[col][size] <= rank {
			set |= 1 << col
			rank -= binomial[col][size]
			size--
		}
	}
	return set
}

// nextSet returns the next number with as many bits, by Gosper's hack.
func nextSet(set uint32) uint32 {
	carried := set + set&-set
	return carried | (set^carried)>>(2+bits.TrailingZeros32(set))
}

// A span is the ranks from one up to another, which is left out.
type span struct{ from, to int }

func (s span) len() int { return s.to - s.from }

func spans(ranks, each int) iter.Seq[span] {
	return func(yield func(span) bool) {
		for from := 0; from < ranks; from += each {
			if !yield(span{from, min(from+each, ranks)}) {
				return
			}
		}
	}
}
