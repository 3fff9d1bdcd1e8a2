package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// virtualBest stands for whichever strategy did best on each instance.
const virtualBest = "virtual best"

// A standing is a strategy's record over the instances of a ranking.
type standing struct {
	name, rank        string
	solved, instances int
	measured          int     // the instances on which it has a figure for the metric
	success           float64 // the share of seeds that answered, as a mean over the instances
	// score is the mean of the cells' medians, and low and high are those of their bounds.
	score, low, high float64
}

// A ranking has no standings if under two strategies can be compared.
type ranking struct {
	metric    metric
	standings []standing
	notes     []string
}

// rankingOf ranks by the instances answered, and then by the mean of the metric. That of the time is PAR-2.
func rankingOf(f field, specs []strategy.Spec, m metric) ranking {
	specs, notes := f.entrants(specs, m)
	r := ranking{metric: m, notes: notes}
	if len(specs) < 2 {
		r.notes = slices.Concat([]string{"There is no ranking, since under two strategies can be compared."}, f.notes, notes)
		return r
	}
	common := f.ranBy(specs...)
	entries := make([][]cell, len(specs)+1) // The last is the virtual best.
	var scored []bool
	for _, all := range common {
		cells := text.Map(specs, func(spec strategy.Spec) cell { return cellOf(all, spec) })
		best := slices.MinFunc(cells, func(a, b cell) int { return m.compare(m.median(a), m.median(b)) })
		for i, c := range append(cells, best) {
			entries[i] = append(entries[i], c)
		}
		// Only the time has a penalty for no answer.
		scored = append(scored, m.Name == "seconds" || !slices.ContainsFunc(cells, func(c cell) bool { return !finite(m.median(c)) }))
	}
	penalty := math.Inf(1)
	if f.limit > 0 && m.Name == "seconds" {
		penalty = 2 * f.limit.Seconds()
	}
	for i, spec := range specs {
		r.standings = append(r.standings, m.standing(string(spec), entries[i], scored, penalty))
	}
	r.sort()
	r.standings = append(r.standings, m.standing(virtualBest, entries[len(specs)], scored, penalty))
	if left := len(f.instances) - len(common); left > 0 {
		absent := namesOfSpecs(where(specs, func(spec strategy.Spec) bool { return len(f.ranBy(spec)) < len(f.instances) }))
		r.notes = append(r.notes, fmt.Sprintf("Left out: %s that %s did not run.", text.Plural(left, "instance"), strings.Join(absent, " or ")))
	}
	if slices.ContainsFunc(r.standings, func(s standing) bool { return strings.HasPrefix(s.rank, "=") }) {
		r.notes = append(r.notes, "Strategies share a rank if they are within the spread of their runs, or their times within 5%.")
	}
	r.notes = slices.Concat([]string{scoreNote(m, penalty, scored), "The virtual best takes the best strategy for each instance."}, f.notes, r.notes)
	return r
}

// entrants returns the strategies that can be ranked together, and says why the others cannot.
func (f field) entrants(all []strategy.Spec, m metric) (specs []strategy.Spec, notes []string) {
	ran := map[strategy.Spec]int{}
	for _, spec := range all {
		switch ran[spec] = len(f.ranBy(spec)); {
		case len(f.instances) == 0:
		case ran[spec] == 0:
			notes = append(notes, fmt.Sprintf("Not ranked: %s ran on no instance.", spec))
		case f.lacks(spec, m):
			notes = append(notes, fmt.Sprintf("Not ranked: %s has answers with no figure for %s.", spec, m.Name))
		default:
			specs = append(specs, spec)
		}
	}
	for len(specs) > 1 && len(f.ranBy(specs...)) == 0 {
		least := slices.MinFunc(specs, func(a, b strategy.Spec) int { return ran[a] - ran[b] })
		specs = slices.DeleteFunc(specs, func(spec strategy.Spec) bool { return spec == least })
		notes = append(notes, fmt.Sprintf("Not ranked: %s shares no instance with all the others.", least))
	}
	return specs, notes
}

// compare puts the better figure first.
func (m metric) compare(a, b float64) int {
	if m.isCost() {
		return cmp.Compare(a, b)
	}
	return cmp.Compare(b, a)
}

func (m metric) standing(name string, cells []cell, scored []bool, penalty float64) standing {
	s := standing{name: name, instances: len(cells)}
	var medians, lows, highs, successes []float64
	for i, c := range cells {
		if finite(wholeTime().median(c)) {
			s.solved++
		}
		median := m.median(c)
		if finite(median) {
			s.measured++
		}
		answered, seeds := c.success()
		successes = append(successes, float64(answered)/float64(seeds))
		if low, high, _ := m.bounds(c); scored[i] {
			medians, lows, highs = append(medians, min(median, penalty)), append(lows, min(low, penalty)), append(highs, min(high, penalty))
		}
	}
	s.score, s.low, s.high, s.success = stat.Mean(medians, nil), stat.Mean(lows, nil), stat.Mean(highs, nil), stat.Mean(successes, nil)
	return s
}

func (r ranking) sort() {
	all := r.standings
	slices.SortStableFunc(all, func(a, b standing) int { return cmp.Or(b.measured-a.measured, r.metric.compare(a.score, b.score)) })
	first := 0 // of those that share a rank
	for i := range all {
		if i > 0 && r.ties(all[first], all[i]) {
			all[first].rank = "=" + strconv.Itoa(first+1)
			all[i].rank = all[first].rank
		} else {
			first, all[i].rank = i, strconv.Itoa(i+1)
		}
	}
}

// ties reports whether two scores are within the spread of their runs, or two times within the margin.
func (r ranking) ties(a, b standing) bool {
	apart := a.high < b.low || b.high < a.low
	near := r.metric.isTime() && a.score*winMargin >= b.score
	return a.measured == b.measured && (!apart || near)
}

func scoreNote(m metric, penalty float64, scored []bool) string {
	switch {
	case m.Name != "seconds":
		answered := slices.DeleteFunc(slices.Clone(scored), func(is bool) bool { return !is })
		return fmt.Sprintf("The mean is over the %s on which all have a figure.", text.Plural(len(answered), "instance"))
	case finite(penalty):
		return "PAR-2 is the mean time, with twice the time-out for an instance with no answer."
	}
	return "With no time-out, PAR-2 is the mean time, and is left out unless every instance was answered."
}

func standingColumns(m metric) []column[standing] {
	score := "mean " + strings.ReplaceAll(m.Name, "_", " ")
	if m.Name == "seconds" {
		score = "PAR-2"
	}
	return []column[standing]{
		numberColumn("rank", func(s standing) string { return s.rank }),
		textColumn("strategy", func(s standing) string { return s.name }),
		numberColumn("solved", func(s standing) string { return fmt.Sprintf("%d of %d", s.solved, s.instances) }),
		numberColumn("success", func(s standing) string { return rounded(100*s.success, 1, "%") }).
			onlyIf(func(s standing) bool { return math.Abs(s.success*float64(s.instances)-float64(s.solved)) > 1e-6 }),
		numberColumn(score, func(s standing) string {
			if m.isTime() || m.Name == "peak_bytes" {
				return m.forPeople(s.score)
			}
			return threeDigits(s.score, "")
		}),
	}
}

func (v View) rankingTable(r ranking, f table.Format) table.Table {
	t := arrange(v, f, r.standings, standingColumns(r.metric), nil)
	t.Notes = append(t.Notes, r.notes...)
	return t
}
