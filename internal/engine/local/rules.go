package local

import (
	"math"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/conflicts"
)

// These are the steps of a search under another rule, where a tally counts the conflicts in place of the loads of
// the diagonals. Free squares can be far rarer there, so the search looks longer for them, and also goes uphill.

// Bytes returns about how many a search takes.
func Bytes(p board.Problem) uint64 {
	const perRow = 28
	if p.Rule.Classic() {
		return perRow * uint64(p.N)
	}
	return perRow*uint64(p.N) + conflicts.Bytes(p)
}

// startByRule gives each row the first free column of some random ones.
func (s *search) startByRule() bool {
	const mostTries = 2000
	s.tally.Reset()
	s.suspects = s.suspects[:0]
	cols := s.cols
	for i, row := range s.rows {
		if s.tried > s.limit || i%64 == 0 && s.pay() != nil {
			return false
		}
		for range min(2*(len(cols)-i), mostTries) {
			s.tried++
			j := i + s.pick(len(cols)-i)
			cols[i], cols[j] = cols[j], cols[i]
			if s.tally.IsFree(int(row), int(cols[i])) && !s.isBlocked(row, cols[i]) {
				break
			}
		}
		if s.put(i) > 0 {
			s.suspects = append(s.suspects, int32(i))
		}
	}
	return true
}

// moveByRule makes the first swap of queen i that lessens the conflicts. Failing that it makes
// one that keeps them level, and now and then the one that adds fewest, to leave a local minimum.
func (s *search) moveByRule(i int) {
	const uphillOneIn = 8
	k := len(s.rows)
	best, least := -1, math.MaxInt
	for j, left := s.pick(k), min(k, mostPartners); left > 0 && least >= 0; j, left = (j+1)%k, left-1 {
		s.tried++
		if j == i || s.undoes(i, j) {
			continue
		}
		if rise := s.riseByRule(i, j); rise < least {
			best, least = j, rise
		}
	}
	if best >= 0 && (least <= 0 || s.pick(uphillOneIn) == 0) {
		s.tally.Swap(int(s.rows[i]), int(s.rows[best]))
		s.cols[i], s.cols[best] = s.cols[best], s.cols[i]
		s.narrator.swap(i, best)
		s.suspect(best)
		s.latest = [2]int{i, best}
	}
	if least >= 0 && k <= mostPartners { // Perhaps the queens that attack it can move instead.
		for j, row := range s.rows {
			if j != i && s.tally.Attack(int(s.rows[i]), int(row)) {
				s.suspect(j)
			}
		}
	}
}

func (s *search) undoes(i, j int) bool { return s.latest == [2]int{i, j} || s.latest == [2]int{j, i} }

func (s *search) riseByRule(i, j int) int {
	a, b := s.rows[i], s.rows[j]
	rise := s.tally.Rise(int(a), int(b))
	if len(s.blocked) > 0 {
		rise += s.blockCost(a, s.cols[j]) + s.blockCost(b, s.cols[i]) - s.blockCost(a, s.cols[i]) - s.blockCost(b, s.cols[j])
	}
	return rise
}
