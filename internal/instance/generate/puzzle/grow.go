package puzzle

import (
	"context"
	"math/rand/v2"
	"slices"
)

// A square that takes more nodes than this to clear is refused. Another one will be cheaper.
const nodesToGrow, nodesToRepair = 100, 1000

// An offer is a hole for a region beside it.
type offer struct {
	square
	region int
}

// A grower is one attempt at a puzzle. Region r is that of the planted queen in row r.
type grower struct {
	*layout
	random  *rand.Rand
	finder  finder
	planted []int
	rates   []int      // how fast each region grows
	offers  [][]square // that each region has yet to try
	// refused has the rival that each refused offer would let in. While that still holds, no new search is needed.
	refused map[offer]solution
	isHard  map[offer]bool // whether its search ran out of nodes
}

func newGrower(planted []int, random *rand.Rand) *grower {
	n := len(planted)
	l := newLayout(n)
	g := &grower{
		layout: l, random: random, finder: finder{layout: l}, planted: planted,
		offers: make([][]square, n), refused: map[offer]solution{}, isHard: map[offer]bool{},
	}
	for row, col := range planted {
		g.give(square{row, col}, row)
		// Unequal rates vary the sizes, and the small regions give both players and the search a place to start.
		root := 1 + random.IntN(5)
		g.rates = append(g.rates, root*root*root)
	}
	return g
}

func (g *grower) queenOf(region int) square { return square{region, g.planted[region]} }

// fill tries to give out every square, in about so many nodes.
func (g *grower) fill(ctx context.Context, nodes int) bool {
	g.pairQueens()
	for range repairsPerRow * g.n {
		g.grow(ctx)
		if g.holes == (squareSet{}) && g.single() == noRegion {
			return true
		}
		if ctx.Err() != nil || g.finder.nodes > nodes {
			break
		}
		g.repair()
	}
	return false
}

// pairQueens gives each region a second square, where it can, before others take them all.
func (g *grower) pairQueens() {
	for _, region := range g.random.Perm(g.n) {
		g.offerAround(g.queenOf(region))
		for g.sizes[region] == 1 && len(g.offers[region]) > 0 {
			g.tryNext(region)
		}
	}
}

// single returns a region that is a single square and may not stay so, if there is one.
func (g *grower) single() int {
	if region := slices.Index(g.sizes[:g.n], 1); region >= 0 && g.n >= fairSize {
		return region
	}
	return noRegion
}

// grow lets the regions take squares until every offer has been refused.
func (g *grower) grow(ctx context.Context) {
	for region := range g.offers {
		g.offers[region] = g.offers[region][:0]
	}
	for _, o := range g.allOffers() {
		g.offers[o.region] = append(g.offers[o.region], o.square)
	}
	for region := g.pickRegion(); region != noRegion && ctx.Err() == nil; region = g.pickRegion() {
		g.tryNext(region)
	}
}

func (g *grower) allOffers() (offers []offer) {
	for hole := range g.holes.all() {
		first := len(offers)
		for s := range g.neighbours(hole) {
			if o := (offer{hole, g.regionOf(s)}); o.region != noRegion && !slices.Contains(offers[first:], o) {
				offers = append(offers, o)
			}
		}
	}
	return offers
}

func (g *grower) offerAround(s square) {
	region := g.regionOf(s)
	for t := range g.neighbours(s) {
		if g.holes.has(t) && !slices.Contains(g.offers[region], t) {
			g.offers[region] = append(g.offers[region], t)
		}
	}
}

// pickRegion draws one that has offers, by the rates.
func (g *grower) pickRegion() int {
	picked, total := noRegion, 0
	for region, rate := range g.rates {
		if len(g.offers[region]) > 0 {
			total += rate
			if g.random.IntN(total) < rate {
				picked = region
			}
		}
	}
	return picked
}

// tryNext gives a region one of its offers at random, unless that lets a rival in.
func (g *grower) tryNext(region int) {
	i := g.random.IntN(len(g.offers[region]))
	s := g.offers[region][i]
	g.offers[region] = slices.Delete(g.offers[region], i, i+1)
	if !g.holes.has(s) || g.isHard[offer{s, region}] {
		return
	}
	g.give(s, region)
	if _, result := g.rivalThrough(s, nodesToGrow); result == noRival {
		g.offerAround(s)
	} else {
		g.takeBack(s)
	}
}

func (g *grower) rivalThrough(s square, nodes int) (solution, outcome) {
	o := offer{s, g.regionOf(s)}
	if rival, isKnown := g.refused[o]; isKnown && g.solves(&rival) {
		return rival, foundRival
	}
	result := g.finder.through(s, nodes)
	if result == foundRival {
		g.refused[o] = g.finder.rival
	}
	g.isHard[o] = result == undecided
	return g.finder.rival, result
}
