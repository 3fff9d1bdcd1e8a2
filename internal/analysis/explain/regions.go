package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/counting"
	"github.com/nqueens/nqueens/internal/text"
)

// ForPlayer says in one sentence why a puzzle has no solution, given its minimal cause, and which regions that names.
// It returns "" if it has nothing to add to that cause.
func ForPlayer(ctx context.Context, cause board.Problem) (reason string, named []int) {
	if err := cause.Contradiction(); err != nil {
		return err.Error(), nil
	}
	if w, _ := counting.Find(ctx, cause); w != nil && w.Words() != "" {
		return w.Words(), w.Regions()
	}
	if len(cause.Clauses) > 0 { // The regions alone then have room.
		return "", nil
	}
	regions, isMinimal := crowdedRegions(ctx, cause)
	names := text.Map(regions, cause.Rule.Regions.Name)
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	last := len(names) - 1
	switch last {
	case 0:
		return fmt.Sprintf("region %s has no square left", names[0]), regions
	case 1:
		return fmt.Sprintf("regions %s and %s cannot both have a queen: wherever they stand, they %s",
			names[0], names[1], clash(cause.Rule)), regions
	}
	words := fmt.Sprintf("regions %s cannot all have a queen: wherever they stand, two %s", text.All(names), clash(cause.Rule))
	if isMinimal {
		words += fmt.Sprintf(". Any %d of these regions can", last)
	}
	return words, regions
}

func clash(r board.Rule) string {
	if r.Piece.String() == board.PuzzleRule(nil).Piece.String() && !r.Torus {
		return "share a row or column, or touch"
	}
	return "attack each other"
}

// crowdedRegions takes a puzzle with no solution, and leaves regions out while the rest still have no room for their queens.
// The largest go first, since a player can see more easily why small ones fail.
func crowdedRegions(ctx context.Context, p board.Problem) (regions []int, isMinimal bool) {
	squares := openSquares(p)
	for region := range squares {
		regions = append(regions, region)
	}
	slices.SortStableFunc(regions, func(a, b int) int { return len(squares[b]) - len(squares[a]) })
	isMinimal = true
	const mostLooks = 50_000_000
	for _, dropped := range slices.Clone(regions) {
		rest := slices.DeleteFunc(slices.Clone(regions), func(region int) bool { return region == dropped })
		s := seating{ctx: ctx, problem: p, looks: mostLooks / p.N}
		fits := s.fits(text.Map(rest, func(region int) []board.Square { return squares[region] }))
		switch {
		case s.gaveUp():
			isMinimal = false
		case !fits:
			regions = rest
		}
	}
	return regions, isMinimal
}

// openSquares returns for each region the squares that the givens leave it.
func openSquares(p board.Problem) [][]board.Square {
	squares, ruledOut := make([][]board.Square, p.N), p.RuledOut()
	for i := range p.N * p.N {
		s := board.Square{Row: i / p.N, Col: i % p.N}
		attacks := func(q board.Square) bool { return q != s && p.Rule.Attacks(q, s, p.N) }
		if region := p.Rule.Regions.Of(s); !ruledOut(s) && !slices.ContainsFunc(p.Queens, attacks) {
			squares[region] = append(squares[region], s)
		}
	}
	return squares
}

// A seating searches for a queen in each of some regions. The engines cannot, since they fill every row.
type seating struct {
	ctx     context.Context
	problem board.Problem
	looks   int // at a pair of squares, that it may still take
}

func (s *seating) gaveUp() bool { return s.looks < 0 || s.ctx.Err() != nil }

func (s *seating) fits(regions [][]board.Square) bool {
	if len(regions) == 0 {
		return true
	}
	slices.SortFunc(regions, func(a, b []board.Square) int { return len(a) - len(b) })
	for _, queen := range regions[0] {
		if s.gaveUp() {
			return false
		}
		attacked := func(square board.Square) bool { return s.problem.Rule.Attacks(queen, square, s.problem.N) }
		rest := text.Map(regions[1:], func(squares []board.Square) []board.Square {
			s.looks -= len(squares)
			return slices.DeleteFunc(slices.Clone(squares), attacked)
		})
		if s.fits(rest) {
			return true
		}
	}
	return false
}
