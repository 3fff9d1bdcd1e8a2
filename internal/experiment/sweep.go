package experiment

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/nqueens/nqueens"
)

// Sweep is the settings that only a sweep has.
type Sweep struct {
	Family string `json:"family"`
	// ByLeft says that points were given by the queens left to place.
	ByLeft bool `json:"by_left,omitempty"`
}

// A Point is one strategy's runs on the instances of one size and number of givens.
type Point struct {
	N, M     int
	Strategy nqueens.Strategy
	Runs     []Run
	// Unknown counts the runs with no answer, for whatever reason. None is taken for unsatisfiable.
	Sat, Unsat, Unknown int
}

// Share returns the satisfiable share of the instances that were decided. Those
// that were not are no fair sample, so with over a tenth of them it is NaN.
func (p Point) Share() float64 {
	if 10*p.Unknown > len(p.Runs) {
		return math.NaN()
	}
	return float64(p.Sat) / float64(p.Sat+p.Unsat)
}

// Interval returns Wilson's 95% interval for the satisfiable share, widened so
// that it holds whatever the answers of the undecided instances are.
func (p Point) Interval() (low, high float64) {
	const z = 1.96
	n := float64(len(p.Runs))
	bound := func(successes int, sign float64) float64 {
		s := float64(successes)
		return min(max((s+z*z/2+sign*z*math.Sqrt(s*(n-s)/n+z*z/4))/(n+z*z), 0), 1)
	}
	return bound(p.Sat, -1), bound(p.Sat+p.Unknown, 1)
}

// Times returns the seconds of the point's runs.
func (p Point) Times() Sample { return sampleOf(p.Runs, Run.Seconds) }

// Effort returns the steps of the point's runs, which count in [Curve.EffortUnit].
func (p Point) Effort() Sample {
	return sampleOf(p.Runs, func(r Run) float64 { return float64(orZero(r.Nodes) + orZero(r.Conflicts)) })
}

// effortUnit returns "nodes" or "conflicts", or "" if the runs count no steps, or
// count unlike ones because "auto" took several engines.
func effortUnit(runs []Run) (unit string) {
	var engine nqueens.Strategy
	for _, r := range runs {
		if engine = cmp.Or(engine, r.Engine); r.Engine != "" && r.Engine != engine {
			return ""
		}
		if r.Nodes != nil {
			unit = "nodes"
		} else if r.Conflicts != nil {
			unit = "conflicts"
		}
	}
	return unit
}

// Points returns a sweep's points, in the order of its runs.
func (r *Result) Points() []Point {
	type key struct {
		n, m     int
		strategy nqueens.Strategy
	}
	var points []Point
	for _, runs := range groupBy(r.Runs, func(r Run) key { return key{r.N, r.M, r.Strategy} }) {
		p := Point{N: runs[0].N, M: runs[0].M, Strategy: runs[0].Strategy, Runs: runs}
		for _, r := range runs {
			switch r.Status {
			case Sat:
				p.Sat++
			case Unsat:
				p.Unsat++
			default:
				p.Unknown++
			}
		}
		points = append(points, p)
	}
	return points
}

// A Curve is one strategy's points along the quantity that a sweep varies.
type Curve struct {
	Axis   string // "m" or "n"
	Fixed  string // what the points share, such as "n=10"
	Points []Point
}

// X returns where a point stands on the curve's axis.
func (c Curve) X(p Point) float64 {
	if c.Axis == "n" {
		return float64(p.N)
	}
	return float64(p.M)
}

// Curves runs along m, unless n varies and the points were given by one m or by the queens left.
func (r *Result) Curves() []Curve {
	points := r.Points()
	varies := func(of func(Point) int) bool {
		return slices.ContainsFunc(points, func(p Point) bool { return of(p) != of(points[0]) })
	}
	axis, fixed := "m", func(p Point) string { return fmt.Sprint("n=", p.N) }
	if sizes := varies(func(p Point) int { return p.N }); sizes && r.Settings.Sweep.ByLeft {
		axis, fixed = "n", func(p Point) string { return fmt.Sprint(p.N-p.M, " left") }
	} else if sizes && !varies(func(p Point) int { return p.M }) {
		axis, fixed = "n", func(p Point) string { return fmt.Sprint("m=", p.M) }
	}
	var curves []Curve
	for _, along := range groupBy(points, func(p Point) string { return fixed(p) + string(p.Strategy) }) {
		c := Curve{axis, fixed(along[0]), along}
		slices.SortFunc(along, func(a, b Point) int { return cmp.Compare(c.X(a), c.X(b)) })
		curves = append(curves, c)
	}
	return curves
}

// Half returns where the satisfiable share crosses one half, and where the ends
// of its interval do. Each is NaN if it does not cross within the sweep.
func (c Curve) Half() (at, from, to float64) {
	from = c.crossing(func(p Point) float64 { low, _ := p.Interval(); return low })
	to = c.crossing(func(p Point) float64 { _, high := p.Interval(); return high })
	if from > to {
		from, to = to, from
	}
	return c.crossing(Point.Share), from, to
}

// crossing first pools neighbours that go against the curve's trend (isotonic
// regression), so that noise cannot make it cross twice, and then interpolates.
func (c Curve) crossing(share func(Point) float64) float64 {
	type pool struct{ x, y, weight float64 }
	points := slices.DeleteFunc(slices.Clone(c.Points), func(p Point) bool { return math.IsNaN(p.Share()) })
	var pools []pool
	for _, p := range points {
		next := pool{c.X(p), share(p) - 0.5, float64(len(p.Runs))}
		if points[0].Share() > points[len(points)-1].Share() {
			next.y = -next.y
		}
		for len(pools) > 0 && pools[len(pools)-1].y > next.y {
			last := pools[len(pools)-1]
			sum := last.weight + next.weight
			next = pool{(last.x*last.weight + next.x*next.weight) / sum, (last.y*last.weight + next.y*next.weight) / sum, sum}
			pools = pools[:len(pools)-1]
		}
		pools = append(pools, next)
	}
	for i := 1; i < len(pools); i++ {
		if a, b := pools[i-1], pools[i]; a.y <= 0 && b.y >= 0 && a.y < b.y {
			return a.x - a.y*(b.x-a.x)/(b.y-a.y)
		}
	}
	return math.NaN()
}
