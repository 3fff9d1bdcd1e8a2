package colours

import (
	"slices"

	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/kernel"
)

// mostSeeds is how many a colour keeps, at 8 bytes each. Any more are listed again each time.
const mostSeeds = 1 << 20

// seeds keeps a colour's placements on one set of even columns, as a list for each of several sets of rows.
type seeds struct {
	columns         uint32
	lists           []list
	rising, falling []uint32
	full            bool
}

type list struct {
	start, end int
	kept       bool
}

func (s *seeds) reset(space *cells.Space, columns cells.Set, lists int) {
	s.columns = columnsOf(space, columns, cells.Even)
	s.lists = slices.Grow(s.lists[:0], lists)[:lists]
	clear(s.lists)
	s.rising, s.falling, s.full = s.rising[:0], s.falling[:0], false
}

func (s *seeds) add(from *kernel.Placements) {
	s.full = s.full || len(s.rising)+from.Size > mostSeeds
	if !s.full {
		s.rising = append(s.rising, from.Rising[:from.Size]...)
		s.falling = append(s.falling, from.Falling[:from.Size]...)
	}
}
