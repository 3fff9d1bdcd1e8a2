// Package boardset compares two listings of boards as sets, in constant
// memory and in whatever order the boards come.
package boardset

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// A Digest is the size of a listing and the sum of its boards' 128-bit hashes.
// Two listings with one digest are the same but for a chance of about 2⁻¹²⁸.
// A sum, unlike an exclusive or, does not let a repeated board cancel itself.
type Digest struct {
	Boards uint64
	Sum    [2]uint64
}

// Of returns the digest of one board, which serves as its key in a set.
func Of(b board.Board) Digest { return Digest{1, hash(b)} }

// Add takes in one more board.
func (d *Digest) Add(b board.Board) { d.add(hash(b)) }

func (d *Digest) add(h [2]uint64) {
	d.Boards++
	d.Sum[0] += h[0]
	d.Sum[1] += h[1]
}

// String returns the sum in hexadecimal.
func (d Digest) String() string { return fmt.Sprintf("%016x%016x", d.Sum[0], d.Sum[1]) }

// hash is fixed, not seeded, so that digests from different processes compare.
// Saved experiments hold digests: changing it changes their format.
func hash(b board.Board) [2]uint64 {
	fold := func(x, odd uint64) uint64 {
		high, low := bits.Mul64(x, odd)
		return high ^ low
	}
	const golden, root2, root3 = 0x9e3779b97f4a7c15, 0x6a09e667f3bcc909, 0xbb67ae8584caa73b
	h := [2]uint64{root2, root3}
	for _, col := range b {
		h[0], h[1] = fold(h[0]^uint64(col), golden), fold(h[1]+uint64(col), root2)
	}
	return [2]uint64{fold(h[0], root3), fold(h[1], golden)}
}

// A Listing calls found with each of its boards. It can be run again.
type Listing func(found func(board.Board)) error

// A Difference is a board, and the unequal numbers of times that two listings have it.
type Difference struct {
	Board board.Board
	Times [2]int
}

// Describe says which side has the board, given the sides' names.
func (d Difference) Describe(first, second string) string {
	if d.Board == nil {
		return fmt.Sprintf("%s and %s found different boards, but not when run again", first, second)
	}
	if d.Times[1] == 0 {
		first, second = second, first
	}
	const longest = 1000 // rows that a message shows
	shown := d.Board[:min(len(d.Board), longest)].String()
	if len(d.Board) > longest {
		shown += " ..."
	}
	if min(d.Times[0], d.Times[1]) == 0 {
		return fmt.Sprintf("%s misses the board [%s], which %s finds", first, shown, second)
	}
	return fmt.Sprintf("%s finds the board [%s] %s, and %s %s", first, shown, text.Plural(d.Times[0], "time"), second, text.Plural(d.Times[1], "time"))
}

// Find looks for a board on which two listings differ; without one, its Board is nil.
// It runs them several times. Each round sorts the boards into buckets by their
// hashes and keeps one bucket that differs, until that is small enough to hold.
// If the second has more boards, it gives one of those, so the second may have been cut short.
func Find(first, second Listing) (Difference, error) {
	const bucketBits, fewBoards = 12, 1 << 12
	var prefix uint64
	prefixBits := 0
	run := func(take func(side int, b board.Board, h [2]uint64)) error {
		for side, listing := range []Listing{first, second} {
			err := listing(func(b board.Board) {
				if h := hash(b); h[0]>>(64-prefixBits) == prefix {
					take(side, b, h)
				}
			})
			if err != nil {
				return err
			}
		}
		return nil
	}

	for small := false; !small && prefixBits+bucketBits <= 64; {
		buckets := make([][2]Digest, 1<<bucketBits)
		if err := run(func(side int, _ board.Board, h [2]uint64) { buckets[h[0]<<prefixBits>>(64-bucketBits)][side].add(h) }); err != nil {
			return Difference{}, err
		}
		i := firstOf(buckets, func(sides [2]Digest) bool { return sides[0].Boards < sides[1].Boards }, func(sides [2]Digest) bool { return sides[0] != sides[1] })
		if i < 0 {
			return Difference{}, nil
		}
		prefix, prefixBits = prefix<<bucketBits|uint64(i), prefixBits+bucketBits
		small = buckets[i][0].Boards+buckets[i][1].Boards <= fewBoards
	}

	var held []Difference
	index := map[[2]uint64]int{}
	err := run(func(side int, b board.Board, h [2]uint64) {
		if _, seen := index[h]; !seen {
			index[h], held = len(held), append(held, Difference{Board: slices.Clone(b)})
		}
		held[index[h]].Times[side]++
	})
	i := firstOf(held, func(d Difference) bool { return d.Times[0] < d.Times[1] }, func(d Difference) bool { return d.Times[0] != d.Times[1] })
	if err == nil && i >= 0 {
		return held[i], nil
	}
	return Difference{}, err
}

func firstOf[T any](items []T, preferred, other func(T) bool) int {
	if i := slices.IndexFunc(items, preferred); i >= 0 {
		return i
	}
	return slices.IndexFunc(items, other)
}
