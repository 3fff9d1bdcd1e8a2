package torus

import (
	"iter"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// MaxSize is the largest board whose triples are sorted into classes.
const MaxSize = 31

// HasClasses reports whether p asks for plain toroidal queens, of a size that [Classes] takes.
func HasClasses(p board.Problem) bool {
	return Shifts(p) && IsQueens(p.Rule) && !IsRefuted(p) && 3 <= p.N && p.N <= MaxSize
}

// IsQueens reports whether a rule is that of toroidal queens.
func IsQueens(r board.Rule) bool {
	r.Torus = !r.Torus
	return r.Classic()
}

// A Class is the triples of queens that the shifts and the linear maps make of one another.
// A solution belongs to the first class of which it has a triple.
type Class struct {
	// Triple stands for the class. Its first queen is on (0, 0).
	Triple [3]board.Square

	*space
	index  int
	size   int // in ordered triples that start on (0, 0)
	copies []copyOfTriple
}

// A space is what the classes of one board share.
type space struct {
	n       int
	classes []*Class
	// indexOf gives the class of a triple, by the steps from any of its queens to the other two.
	indexOf []uint16
}

// A copyOfTriple is the image of a Triple's second and third queen under a linear map, and the map back.
type copyOfTriple struct {
	second, third board.Square
	back          linear
}

// Classes returns those of a board in order. The largest come first: each class costs a search, and spares
// the later ones in proportion to its size. Saved counts rely on the order, the triples and the weights.
func Classes(n int) []*Class {
	s, maps := &space{n: n, indexOf: make([]uint16, n*n*n*n)}, linearMaps(n)
	inverses := make([]linear, len(maps))
	for i, m := range maps {
		inverses[i] = m.inverse(n)
	}
	var peaceful []board.Square
	for i := range n * n {
		if square := (board.Square{Row: i / n, Col: i % n}); !isQueensMove(square, n) {
			peaceful = append(peaceful, square)
		}
	}
	seen := make([]bool, len(s.indexOf))
	for _, second := range peaceful {
		for _, third := range peaceful {
			if seen[s.key(second, third)] || isQueensMove(step(second, third, n), n) {
				continue
			}
			c := &Class{Triple: [3]board.Square{{}, second, third}, space: s, copies: make([]copyOfTriple, len(maps))}
			for i, m := range maps {
				c.copies[i] = copyOfTriple{m.of(second, n), m.of(third, n), inverses[i]}
			}
			for a, b := range c.steps() {
				if !seen[s.key(a, b)] {
					seen[s.key(a, b)] = true
					c.size++
				}
			}
			s.classes = append(s.classes, c)
		}
	}
	slices.SortStableFunc(s.classes, func(a, b *Class) int { return b.size - a.size })
	for i, c := range s.classes {
		c.index = i
		for a, b := range c.steps() {
			s.indexOf[s.key(a, b)] = uint16(i)
		}
	}
	return s.classes
}

func isQueensMove(s board.Square, n int) bool {
	return s.Row == 0 || s.Col == 0 || s.Row == s.Col || s.Row+s.Col == n
}

func (s *space) key(a, b board.Square) int { return number(a, s.n)*s.n*s.n + number(b, s.n) }

// steps yields those from each queen of each triple of the class to the other two, in both orders. Some come twice.
func (c *Class) steps() iter.Seq2[board.Square, board.Square] {
	return func(yield func(a, b board.Square) bool) {
		for _, image := range c.copies {
			queens := [...]board.Square{{}, image.second, image.third}
			for i, from := range queens {
				a, b := step(from, queens[(i+1)%3], c.n), step(from, queens[(i+2)%3], c.n)
				if !yield(a, b) || !yield(b, a) {
					return
				}
			}
		}
	}
}

// Weight returns how many solutions b stands for, which must be one that has the Triple. Of its
// images that have the Triple too, the least stands for all its images, if they belong to the class.
func (c *Class) Weight(b board.Board) int {
	n, keeping := c.n, 0
	var columns [2 * MaxSize]int // twice over, so that rows wrap
	copy(columns[copy(columns[:], b):], b)
	for i := range c.copies {
		image := &c.copies[i]
		seconds, thirds := columns[image.second.Row:][:len(b)], columns[image.third.Row:][:len(b)]
		for row, col := range b {
			if wrap(seconds[row]-col, n) != image.second.Col || wrap(thirds[row]-col, n) != image.third.Col {
				continue
			}
			switch compareImage(b, board.Square{Row: row, Col: col}, image.back) {
			case -1:
				return 0
			case 0:
				keeping++
			}
		}
	}
	if c.hasEarlierTriple(b) {
		return 0
	}
	return n * n * len(c.copies) / keeping
}

// compareImage compares with b its image under the shift of a square to (0, 0), followed by a map.
func compareImage(b board.Board, origin board.Square, m linear) int {
	var image [MaxSize]int
	for row, col := range b {
		s := m.of(step(origin, board.Square{Row: row, Col: col}, len(b)), len(b))
		image[s.Row] = s.Col
	}
	return slices.Compare(image[:len(b)], b)
}

func (c *Class) hasEarlierTriple(b board.Board) bool {
	if c.index == 0 {
		return false
	}
	queens := b.Queens()
	for i, first := range queens {
		for j, second := range queens[:i] {
			for _, third := range queens[:j] {
				if int(c.indexOf[c.key(step(first, second, c.n), step(first, third, c.n))]) < c.index {
					return true
				}
			}
		}
	}
	return false
}
