package counting

import (
	"context"
	"math"
	"slices"

	"github.com/nqueens/nqueens/internal/engine/portfolio"
)

// A scaling gives each line a factor, and each square the product of its lines' as its share of a queen. It adjusts
// them in turn, so that the shares of a row or column add up to 1 and those of a diagonal to no more (Sinkhorn, 1964).
// If that cannot be, their logarithms grow into weights.
//
// A search follows these numbers, so they must be the same on every CPU: conversions keep a compiler from
// fusing operations, and nothing calls math.Log.
type scaling struct {
	scale, previous, sum, most []float64
	count                      []int32        // of each line's squares
	present                    [kinds][]int32 // the lines that have any
	weight                     []int64
}

func newScaling(lines int) scaling {
	numbers := func() []float64 { return slices.Repeat([]float64{1}, lines) }
	return scaling{scale: numbers(), previous: numbers(), sum: numbers(), most: numbers(), count: make([]int32, lines), weight: make([]int64, lines)}
}

// census counts the squares on each line.
func (s *scaling) census(open []square) {
	for kind, lines := range s.present {
		for _, line := range lines {
			s.count[line] = 0
		}
		s.present[kind] = lines[:0]
	}
	for i := range open {
		for kind, line := range &open[i].line {
			if s.count[line]++; s.count[line] == 1 {
				s.present[kind] = append(s.present[kind], line)
			}
		}
	}
}

// balance sweeps until the shares settle, and reports whether the scales suggest that there is no solution.
// It follows a census, and leaves the shares of each row adding up to 1.
func (s *scaling) balance(ctx context.Context, open []square, sweeps int, patience float64) (hopeless bool) {
	copy(s.previous, s.scale)
	before := math.Inf(1)
	for sweep := 0; portfolio.Spend(ctx, portfolio.Steps(12*len(open)+len(s.scale))) == nil; sweep++ {
		boards, slack := s.shareOut(open)
		const margin = 0.01 // for rounding to whole numbers
		if slack < -margin {
			return true
		}
		if sweep == sweeps || sweep >= 2 && math.Abs(before-boards) < patience*slack {
			break
		}
		s.adjust(open, boards <= before)
		before = boards
	}
	return false
}

// shareOut returns two logarithms: of a bound on the solutions, and of the room that the rows' best squares leave.
func (s *scaling) shareOut(open []square) (boards, slack float64) {
	scale, sum, most := s.scale, s.sum, s.most
	for _, line := range s.present[row] {
		sum[line], most[line] = 0, 0
	}
	for i := range open {
		q := &open[i]
		q.share = float64(scale[q.line[column]] * scale[q.line[rising]] * scale[q.line[falling]])
		if sum[q.line[row]] += q.share; q.share > most[q.line[row]] {
			most[q.line[row]] = q.share
		}
	}
	scales := logProduct(scale, s.present[column]) + logProduct(scale, s.present[rising]) + logProduct(scale, s.present[falling])
	boards, slack = logProduct(sum, s.present[row])-scales, logProduct(most, s.present[row])-scales
	for _, line := range s.present[row] {
		sum[line] = 1 / sum[line]
	}
	for i := range open {
		open[i].share *= sum[open[i].line[row]]
	}
	return boards, slack
}

// adjust scales each kind of line but the rows. With momentum it goes on by as much again as it came.
func (s *scaling) adjust(open []square, momentum bool) {
	const tiny, huge = 1e-25, 1e25
	scale, sum := s.scale, s.sum
	for kind := column; kind < kinds; kind++ {
		top := 1.0
		if kind == column {
			top = huge
		}
		for _, line := range s.present[kind] {
			sum[line] = tiny
		}
		for i := range open {
			q := &open[i]
			if kind > column {
				q.share = float64(q.share * sum[q.line[kind-1]])
			}
			sum[q.line[kind]] += q.share
		}
		for _, line := range s.present[kind] {
			next := clamp(scale[line]/sum[line], tiny, top)
			sum[line], scale[line] = next/scale[line], next
			if momentum {
				scale[line] = clamp(next*next/s.previous[line], tiny, top)
			}
			s.previous[line] = next
		}
	}
}

// clamp is quicker than min and max, which look out for NaN.
func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// logarithms returns the scales as weights of the columns and the diagonals.
func (s *scaling) logarithms() []int64 {
	const unit = 1 << 20
	for _, lines := range s.present[column:] {
		for _, line := range lines {
			s.weight[line] = int64(log(s.scale[line]) * unit)
		}
	}
	for _, lines := range s.present[rising:] {
		for _, line := range lines {
			s.weight[line] = max(-s.weight[line], 0)
		}
	}
	return s.weight
}

// slack gives each row the greatest weight that its squares allow, and returns by how much the diagonals
// then outweigh the rows and columns. If that is negative there is no solution, and these exact integers alone decide it.
func (s *scaling) slack(open []square, weight []int64) (slack int64) {
	for _, line := range s.present[row] {
		weight[line] = math.MaxInt64
	}
	for i := range open {
		l := &open[i].line
		weight[l[row]] = min(weight[l[row]], weight[l[rising]]+weight[l[falling]]-weight[l[column]])
	}
	for kind, lines := range s.present {
		for _, line := range lines {
			slack += weight[line] * [kinds]int64{-1, -1, 1, 1}[kind]
		}
	}
	return slack
}

// logProduct returns the logarithm of the product of some lines' numbers.
func logProduct(numbers []float64, lines []int32) float64 {
	product, twos := 1.0, 0
	for _, line := range lines {
		if product *= numbers[line]; product < 1e-200 || product > 1e200 {
			fraction, exponent := math.Frexp(product)
			product, twos = fraction, twos+exponent
		}
	}
	return log(product) + float64(float64(twos)*math.Ln2)
}

// log is good to six places, by the series for artanh.
func log(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	z := (fraction - math.Sqrt2/2) / (fraction + math.Sqrt2/2)
	square := float64(z * z)
	return float64(z*(2+float64(square*(2./3+float64(square*(2./5+float64(square*(2./7)))))))) + float64((float64(exponent)-0.5)*math.Ln2)
}
