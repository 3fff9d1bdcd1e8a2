package puzzle

import "slices"

// repair forces a square on a region, and takes back a square from each rival that this lets in.
// Other regions may then grow into what was taken back.
func (g *grower) repair() {
	forced := g.pickRepair()
	if owner := g.regionOf(forced.square); owner != noRegion {
		g.cut(g.branch(forced.square, g.queenOf(owner)))
	}
	g.give(forced.square, forced.region)
	for {
		rival, result := g.rivalThrough(forced.square, nodesToRepair)
		if result == noRival {
			return
		}
		var squares []square
		if result == foundRival {
			squares = g.cheapestCut(&rival, forced.square)
		}
		if squares == nil {
			g.takeBack(forced.square)
			return
		}
		g.cut(squares)
	}
}

// pickRepair draws a second square for a single one, or else a region for a hole. No square beside a queen has a queen.
func (g *grower) pickRepair() offer {
	if region := g.single(); region != noRegion {
		beside := slices.Collect(g.neighbours(g.queenOf(region)))
		return offer{beside[g.random.IntN(len(beside))], region}
	}
	offers := g.allOffers()
	return offers[g.random.IntN(len(offers))]
}

func (g *grower) cut(squares []square) {
	for _, s := range squares {
		g.takeBack(s)
	}
}

// cheapestCut returns squares without which a rival fails and every region stays connected, or else nil.
func (g *grower) cheapestCut(rival *solution, kept square) (best []square) {
	const singleCost, noise = 4, 3
	bestCost := 0
	for row := range g.n {
		s := square{row, int(rival[row])}
		if s.col == g.planted[row] {
			continue
		}
		region := g.regionOf(s)
		squares := g.branch(s, g.queenOf(region))
		if slices.Contains(squares, kept) {
			continue
		}
		// A square on a long border is the likeliest to find another region. The noise keeps repairs from going in circles.
		cost := 2*len(squares) - g.foreignSides(s) + g.random.IntN(noise)
		if g.sizes[region]-len(squares) == 1 {
			cost += singleCost
		}
		if best == nil || cost < bestCost {
			best, bestCost = squares, cost
		}
	}
	return best
}

func (g *grower) foreignSides(s square) (sides int) {
	for t := range g.neighbours(s) {
		if !g.holes.has(t) && g.regionOf(t) != g.regionOf(s) {
			sides++
		}
	}
	return sides
}
