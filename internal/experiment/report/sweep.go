package report

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A point is one strategy's runs on the instances of one size and number of givens.
type point struct {
	pointKey
	// Unknown counts the runs with no answer, for whatever reason. None is taken for unsatisfiable.
	Sat, Unsat, Unknown int
	times, effort       measurements
	steps               []step // each once
	uncounted           bool   // some answer came with no count of its steps
	agrees              experiment.Agreement
}

type pointKey struct {
	N, M, K  int
	Strategy strategy.Spec
}

func keyOf(r Run) pointKey { return pointKey{r.N, r.M, r.K, r.Strategy} }

// A step is what an engine counts its effort in: "nodes", "conflicts" or "".
type step struct {
	engine strategy.Spec
	unit   string
}

// add takes the runs on one instance, which are one sample however many they are.
func (p *point) add(c cell) {
	switch answered := where(c, Run.Answered); {
	case len(answered) == 0:
		p.Unknown++
	case answered[0].Status == experiment.Sat:
		p.Sat++
	default:
		p.Unsat++
	}
	var times, effort measurements
	for _, r := range c {
		times = append(times, ifFinished(r, r.Seconds()))
		effort = append(effort, ifFinished(r, p.countSteps(r)))
	}
	slices.Sort(times)
	slices.Sort(effort)
	p.times, p.effort = append(p.times, times.median()), append(p.effort, effort.median())
	p.agrees = max(p.agrees, c.agrees())
}

// countSteps returns a run's effort, and notes its unit. What the givens settle takes none.
func (p *point) countSteps(r Run) float64 {
	if byGivens(r) {
		return 0
	}
	s, effort := step{engine: r.Engine}, uint64(0)
	switch {
	case r.Nodes != nil:
		s.unit, effort = "nodes", *r.Nodes
	case r.Conflicts != nil:
		s.unit, effort = "conflicts", *r.Conflicts
	case r.AnsweredBy != "": // A run that does not say who answered had no counter only if it took no step.
		p.uncounted = true
	}
	if s.engine != "" && !slices.Contains(p.steps, s) {
		p.steps = append(p.steps, s)
	}
	return float64(effort)
}

func (p point) samples() int { return p.Sat + p.Unsat + p.Unknown }

// share returns the satisfiable share of the instances that were decided. Those
// that were not are no fair sample, so with over a tenth of them it is NaN.
func (p point) share() float64 {
	if 10*p.Unknown > p.samples() {
		return math.NaN()
	}
	return float64(p.Sat) / float64(p.Sat+p.Unsat)
}

// interval returns Wilson's 95% interval for the satisfiable share, widened so
// that it holds whatever the answers of the undecided instances are.
func (p point) interval() (low, high float64) {
	const z = 1.96
	n := float64(p.samples())
	bound := func(successes int, sign float64) float64 {
		s := float64(successes)
		return min(max((s+z*z/2+sign*z*math.Sqrt(s*(n-s)/n+z*z/4))/(n+z*z), 0), 1)
	}
	return bound(p.Sat, -1), bound(p.Sat+p.Unknown, 1)
}

// pointsOf returns a sweep's points, in the order of its runs.
func pointsOf(instances iter.Seq[[]Run]) (points []point) {
	index := map[pointKey]int{}
	for runs := range instances {
		for _, c := range groupBy(cell(runs), keyOf) {
			k := keyOf(c[0])
			if _, seen := index[k]; !seen {
				index[k], points = len(points), append(points, point{pointKey: k})
			}
			points[index[k]].add(c)
		}
	}
	for _, p := range points {
		slices.Sort(p.times)
		slices.Sort(p.effort)
	}
	return points
}

// A curve is one strategy's points along the quantity that a sweep varies.
type curve struct {
	Axis   string // "m" or "n"
	Fixed  string // what the points share, such as "n=10"
	Points []point
}

// x returns where a point stands on the curve's axis.
func (c curve) x(p point) float64 {
	if c.Axis == "n" {
		return float64(p.N)
	}
	return float64(p.M)
}

// effortUnit returns "" if some runs count no steps, or count unlike ones because "auto" took several engines.
func (c curve) effortUnit() string {
	var common step
	for _, p := range c.Points {
		if p.uncounted {
			return ""
		}
		for _, s := range p.steps {
			if common = (step{cmp.Or(common.engine, s.engine), cmp.Or(common.unit, s.unit)}); s.engine != common.engine {
				return ""
			}
		}
	}
	return common.unit
}

// curvesOf runs along m, unless n varies and the points were given by one m or by the queens left.
func curvesOf(r *Result) []curve {
	points := pointsOf(r.Runs.ByInstance())
	varies := func(of func(point) int) bool {
		return slices.ContainsFunc(points, func(p point) bool { return of(p) != of(points[0]) })
	}
	axis, fixed := "m", func(p point) string { return fmt.Sprint("n=", p.N) }
	if sizes := varies(func(p point) int { return p.N }); sizes && r.Settings.Sweep.ByLeft {
		axis, fixed = "n", func(p point) string { return fmt.Sprint(p.N-p.M, " left") }
	} else if sizes && !varies(func(p point) int { return p.M }) {
		axis, fixed = "n", func(p point) string { return fmt.Sprint("m=", p.M) }
	}
	if varies(func(p point) int { return p.K }) {
		sizes := fixed
		fixed = func(p point) string { return fmt.Sprint(sizes(p), ", k=", p.K) }
	}
	var curves []curve
	for _, along := range groupBy(points, func(p point) string { return fixed(p) + string(p.Strategy) }) {
		c := curve{axis, fixed(along[0]), along}
		slices.SortFunc(along, func(a, b point) int { return cmp.Compare(c.x(a), c.x(b)) })
		curves = append(curves, c)
	}
	return curves
}

// half returns where the satisfiable share crosses one half, and where the ends
// of its interval do. Each is NaN if it does not cross within the sweep.
func (c curve) half() (at, from, to float64) {
	from = c.crossing(func(p point) float64 { low, _ := p.interval(); return low })
	to = c.crossing(func(p point) float64 { _, high := p.interval(); return high })
	if from > to {
		from, to = to, from
	}
	return c.crossing(point.share), from, to
}

// crossing first pools neighbours that go against the curve's trend (isotonic
// regression), so that noise cannot make it cross twice, and then interpolates.
func (c curve) crossing(share func(point) float64) float64 {
	type pool struct{ x, y, weight float64 }
	points := slices.DeleteFunc(slices.Clone(c.Points), func(p point) bool { return math.IsNaN(p.share()) })
	var pools []pool
	for _, p := range points {
		next := pool{c.x(p), share(p) - 0.5, float64(p.samples())}
		if points[0].share() > points[len(points)-1].share() {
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
