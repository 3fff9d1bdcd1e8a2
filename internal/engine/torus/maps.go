package torus

import "github.com/nqueens/nqueens/board"

// A linear map takes the square (r, c) to (m[0]·r + m[1]·c, m[2]·r + m[3]·c), modulo n. No entry is negative.
type linear [4]int

func (m linear) of(s board.Square, n int) board.Square {
	return board.Square{Row: (m[0]*s.Row + m[1]*s.Col) % n, Col: (m[2]*s.Row + m[3]*s.Col) % n}
}

// after returns the map that does first, and then m.
func (m linear) after(first linear, n int) linear {
	down, across := m.of(board.Square{Row: first[0], Col: first[2]}, n), m.of(board.Square{Row: first[1], Col: first[3]}, n)
	return linear{down.Row, across.Row, down.Col, across.Col}
}

func (m linear) inverse(n int) linear {
	k := reciprocal((m[0]*m[3]+(n-m[1])*m[2])%n, n)
	return linear{k * m[3] % n, k * (n - m[1]) % n, k * (n - m[2]) % n, k * m[0] % n}
}

// reciprocal returns 0 if there is none.
func reciprocal(x, n int) int {
	for y := range n {
		if x*y%n == 1 {
			return y
		}
	}
	return 0
}

// linearMaps returns the group that keeps the queen's rule and the square (0, 0), for an odd n. It is made of the
// rotations and reflections, the multiplications, and the turn by 45° that makes rows and columns of the diagonals.
func linearMaps(n int) []linear {
	generators := []linear{{1, 0, 0, n - 1}, {0, 1, 1, 0}, {1, 1, 1, n - 1}}
	for k := range n {
		if reciprocal(k, n) != 0 {
			generators = append(generators, linear{k, 0, 0, k})
		}
	}
	group := []linear{{1, 0, 0, 1}}
	seen := map[linear]bool{group[0]: true}
	for i := 0; i < len(group); i++ {
		for _, g := range generators {
			if product := g.after(group[i], n); !seen[product] {
				seen[product] = true
				group = append(group, product)
			}
		}
	}
	return group
}

// step returns the way from one square to another, around the edges.
func step(from, to board.Square, n int) board.Square {
	return board.Square{Row: wrap(to.Row-from.Row, n), Col: wrap(to.Col-from.Col, n)}
}

// wrap takes a number from -n to n-1.
func wrap(x, n int) int { return x + n&(x>>63) }

func number(s board.Square, n int) int { return s.Row*n + s.Col }
