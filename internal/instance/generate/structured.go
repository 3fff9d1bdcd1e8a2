package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// A Shape is a kind of problem that people make by hand. The tests and the benchmark draw them.
type Shape struct {
	Name string
	draw func(n int, random *rand.Rand) board.Problem
}

// Draw returns the problem of a size and a seed, which may or may not have a solution.
func (s Shape) Draw(n int, seed uint64) board.Problem {
	return s.draw(n, rand.New(rand.NewPCG(seed, uint64(n))))
}

// Shapes lists the kinds, for n from 8.
func Shapes() []Shape {
	return []Shape{
		{"band", band}, {"triangle", triangles}, {"quarter", quarter}, {"colour", colour},
		{"pigeonhole", pigeonhole}, {"narrow", narrowLines}, {"prefix", greedyPrefix},
	}
}

func between(random *rand.Rand, low, high int) int { return low + random.IntN(high-low+1) }

func blocking(n int, isBlocked func(r, c int) bool) board.Problem {
	p := board.Problem{N: n}
	for i := range n * n {
		if isBlocked(i/n, i%n) {
			p.Blocked = append(p.Blocked, board.Square{Row: i / n, Col: i % n})
		}
	}
	return p
}

// band leaves each row a run of columns along a wrapped slope, or closes a band along the main diagonal.
func band(n int, random *rand.Rand) board.Problem {
	if slope, width := between(random, 1, 3), between(random, 4, n/2); n <= 200 && random.IntN(3) > 0 {
		return blocking(n, func(r, c int) bool { return (c+slope*(n-r))%n >= width })
	}
	p := board.Problem{N: n}
	for width, d := between(random, 1, n/3), 0; d < width; d++ {
		p.Diagonals = append(p.Diagonals, board.Diagonal{Index: n - 1 - width/2 + d})
	}
	return p
}

// triangles cuts off one to four corners.
func triangles(n int, random *rand.Rand) board.Problem {
	p := board.Problem{N: n}
	for corners, side := between(random, 1, 4), between(random, n/8, n/2); corners > 0; corners-- {
		for d := range side {
			p.Diagonals = append(p.Diagonals, board.Diagonal{Rising: corners <= 2, Index: []int{d, 2*n - 2 - d}[corners%2]})
		}
	}
	return p
}

// quarter blocks a square of up to half the side, in the centre, in a corner or anywhere.
func quarter(n int, random *rand.Rand) board.Problem {
	side := []int{n / 2, between(random, n/3, n/2)}[random.IntN(2)]
	places := [][2]int{{(n - side) / 2, (n - side) / 2}, {0, 0}, {random.IntN(n - side), random.IntN(n - side)}}
	at := places[random.IntN(len(places))]
	return blocking(n, func(r, c int) bool { return uint(r-at[0]) < uint(side) && uint(c-at[1]) < uint(side) })
}

// colour closes every second or third rising diagonal, over all of the board or a part.
func colour(n int, random *rand.Rand) board.Problem {
	p, period := board.Problem{N: n}, between(random, 2, 3)
	for d, end := random.IntN(period), min(between(random, n/2, 3*n), 2*n-1); d < end; d += period {
		p.Diagonals = append(p.Diagonals, board.Diagonal{Rising: true, Index: d})
	}
	return p
}

// pigeonhole leaves some rows one column too few, just enough, or one to spare.
func pigeonhole(n int, random *rand.Rand) board.Problem {
	pigeons := []int{between(random, 3, 6), between(random, n/4, n/2)}[random.IntN(2)]
	holes, rows, cols := pigeons+between(random, -1, 1), random.Perm(n), random.Perm(n)
	if random.IntN(2) == 0 {
		slices.Sort(rows)
		slices.Sort(cols)
	}
	return blocking(n, func(r, c int) bool { return n-rows[r] <= pigeons && cols[c] >= holes })
}

// narrowLines leaves a few rows and columns up to four squares.
func narrowLines(n int, random *rand.Rand) board.Problem {
	p := board.Problem{N: n}
	for _, line := range random.Perm(n)[:between(random, 1, 6)] {
		y := []board.Symmetry{board.Identity, board.Transpose}[random.IntN(2)]
		for _, other := range random.Perm(n)[between(random, 2, 4):] {
			p.Blocked = append(p.Blocked, y.Square(board.Square{Row: line, Col: other}, n))
		}
	}
	return p
}

// greedyPrefix gives each of the first rows the first column that is free.
func greedyPrefix(n int, random *rand.Rand) board.Problem {
	p := board.Problem{N: n}
	for row := range between(random, n/8, n/2) {
		q := board.Square{Row: row}
		for slices.ContainsFunc(p.Queens, q.Attacks) {
			q.Col++
		}
		p.Queens = append(p.Queens, q)
	}
	return p
}
