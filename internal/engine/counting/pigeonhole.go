package counting

import (
	"slices"

	"github.com/nqueens/nqueens/internal/engine/portfolio"
)

// pigeonhole looks for some rows, columns or other exact lines whose squares lie on fewer lines of one other kind (Hall, 1935).
// Scaling would take long to see that a thousand rows lack one column.
func (g *grid) pigeonhole() (weight []int64) {
	var plainest []int
	for _, pair := range [...][2]int{
		{row, column}, {column, row}, {row, rising}, {row, falling}, {column, rising}, {column, falling},
		{rising, row}, {rising, column}, {falling, row}, {falling, column}, {rising, falling}, {falling, rising},
	} {
		if pair[0] >= g.exact {
			continue
		}
		pigeons, holes := g.unmatched(pair[0], pair[1])
		rank := g.rank(pair[0], len(pigeons))
		if pigeons == nil || plainest != nil && slices.Compare(rank, plainest) >= 0 {
			continue
		}
		plainest, weight = rank, make([]int64, len(g.scale))
		for _, line := range pigeons {
			weight[line] = -holeWeight(pair[0])
		}
		for _, line := range holes {
			weight[line] = holeWeight(pair[1])
		}
	}
	return weight
}

// rank is least for the argument that is easiest to follow: a line with no square, then one about regions, then the shortest.
func (g *grid) rank(kind, pigeons int) []int {
	unfamiliar := 1
	if kind >= rising && g.pair[kind-rising].Kind == "region" {
		unfamiliar = 0
	}
	return []int{min(pigeons, 2), unfamiliar, pigeons}
}

// holeWeight is that of a hole among the lines of a kind. A pigeon has the opposite one.
func holeWeight(kind int) int64 {
	if kind <= column {
		return -1
	}
	return 1
}

// unmatched gives each line of one kind a line of the other that it meets, by augmenting paths. If one
// can have none, it returns the lines that its search reached: one more pigeon than holes.
func (g *grid) unmatched(kind, other int) (pigeons, holes []int32) {
	k := int32(g.left.Left())
	if portfolio.Spend(g.ctx, portfolio.Steps(8*len(g.squares))) != nil {
		return nil, nil
	}
	meets, order := g.meetings(kind, other), make([]int32, k)
	for i := range k {
		order[i] = int32(kind)*k + i
	}
	slices.SortStableFunc(order, func(a, b int32) int { return len(meets[a%k]) - len(meets[b%k]) })
	const none = -1
	partner, reachedFrom := slices.Repeat([]int32{none}, len(g.scale)), slices.Repeat([]int32{none}, len(g.scale))
	for _, first := range order {
		pigeons, holes = append(pigeons[:0], first), holes[:0]
		free, looks := int32(none), 0
		for i := 0; i < len(pigeons) && free == none; i++ {
			looks += len(meets[pigeons[i]%k])
			for _, hole := range meets[pigeons[i]%k] {
				if reachedFrom[hole] != none {
					continue
				}
				if reachedFrom[hole], holes = pigeons[i], append(holes, hole); partner[hole] == none {
					free = hole
					break
				}
				pigeons = append(pigeons, partner[hole])
			}
		}
		if free == none {
			return pigeons, holes
		}
		for hole := free; hole != none; {
			pigeon := reachedFrom[hole]
			hole, partner[pigeon], partner[hole] = partner[pigeon], hole, pigeon
		}
		for _, hole := range holes {
			reachedFrom[hole] = none
		}
		if portfolio.Spend(g.ctx, portfolio.Steps(looks)) != nil {
			break
		}
	}
	return nil, nil
}

// meetings returns for each line of an exact kind the lines of another kind that cross it on an open square.
func (g *grid) meetings(kind, other int) [][]int32 {
	k := g.left.Left()
	lengths, meets, room := make([]int, k), make([][]int32, k), make([]int32, len(g.squares))
	first := int32(kind * k)
	for i := range g.squares {
		lengths[g.squares[i].line[kind]-first]++
	}
	for i, length := range lengths {
		meets[i], room = room[:0:length], room[length:]
	}
	for i := range g.squares {
		line := &g.squares[i].line
		meets[line[kind]-first] = append(meets[line[kind]-first], line[other])
	}
	return meets
}
