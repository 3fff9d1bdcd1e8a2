package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A contrast is how a strategy stands against the baseline. A figure that cannot be given is NaN.
type contrast struct {
	strategy, baseline strategy.Spec
	metric             metric
	instances          int
	// pairs are the samples: the instances, or the seeds if there is only one instance.
	pairs []pair
	// ratio is the geometric mean, or with censored pairs a bound on it.
	ratio, low, high float64
	p                float64
	// greater is whether the test leans to the strategy's figure being the greater.
	greater bool
}

// baselineAmong returns a baseline as the runs spell it.
func baselineAmong(specs []strategy.Spec, typed string) strategy.Spec {
	typed = strings.TrimSpace(typed)
	for _, spec := range specs {
		if strings.EqualFold(string(spec), typed) {
			return spec
		}
	}
	return strategy.Spec(typed)
}

// contrastsOf has one for each other strategy, with p-values that allow for their number.
func contrastsOf(f field, specs []strategy.Spec, baseline string, m metric) (contrasts []contrast) {
	base := baselineAmong(specs, baseline)
	for _, spec := range specs {
		if spec != base {
			contrasts = append(contrasts, f.contrast(spec, base, m))
		}
	}
	var values []*float64
	for i := range contrasts {
		values = append(values, &contrasts[i].p)
	}
	holm(values)
	return contrasts
}

func (f field) contrast(spec, base strategy.Spec, m metric) contrast {
	nan := math.NaN()
	c := contrast{strategy: spec, baseline: base, metric: m, ratio: nan, low: nan, high: nan, p: nan}
	f.instances = f.ranBy(spec, base)
	if f.lacks(spec, m) || f.lacks(base, m) {
		return c
	}
	c.instances = len(f.instances)
	for _, cells := range f.instances {
		pairs := m.pairsOf(cellOf(cells, spec), cellOf(cells, base), f.limit)
		if c.instances > 1 {
			pairs = []pair{pooled(pairs)}
		}
		c.pairs = append(c.pairs, pairs...)
	}
	c.test()
	return c
}

// test is a paired t-test. Where a cost is unknown only its order is, and the sign test takes over.
func (c *contrast) test() {
	var logs []float64
	for _, p := range c.pairs {
		if !p.unanswered() {
			logs = append(logs, p.log)
		}
	}
	mean := stat.Mean(logs, nil)
	c.ratio = math.Exp(mean)
	if len(c.pairs) < 2 {
		return
	}
	if low, high, p := tTest(logs); c.count(pair.censored) == 0 && !math.IsNaN(p) {
		c.low, c.high, c.p, c.greater = math.Exp(low), math.Exp(high), p, mean > 0
		return
	}
	above, below := c.count(func(p pair) bool { return p.sign() > 0 }), c.count(func(p pair) bool { return p.sign() < 0 })
	c.p, c.greater = signTest(above, below), above > below
}

func (c contrast) count(such func(pair) bool) int { return len(where(c.pairs, such)) }

func (c contrast) verdict() string {
	switch {
	case math.IsNaN(c.p) || c.p >= alpha:
		return "no difference shown"
	case c.greater == c.metric.isCost():
		return "worse"
	}
	return "better"
}

// ratioForPeople gives a bound if only one side went without answers, and nothing if both did.
func (c contrast) ratioForPeople() string {
	all, ratio := pooled(c.pairs), threeDigits(c.ratio, "x")
	switch {
	case ratio == "" || all.lost > 0 && all.won > 0:
		return ""
	case all.lost > 0:
		return "at least " + ratio
	case all.won > 0:
		return "at most " + ratio
	}
	return ratio
}

// factor writes an end of an interval, which on two samples may be enormous.
func factor(v float64) string {
	if v < 1e-4 || v >= 1e6 {
		return strconv.FormatFloat(v, 'e', 0, 64)
	}
	return threeDigits(v, "")
}

// baselineCSV are the columns that programs rely on: add new ones at the end.
func baselineCSV() []column[contrast] {
	figure := func(name string, of func(contrast) float64) column[contrast] {
		return numberColumn(name, func(c contrast) string { return only(finite(of(c)), strconv.FormatFloat(of(c), 'g', 6, 64)) })
	}
	return []column[contrast]{
		textColumn("strategy", func(c contrast) string { return string(c.strategy) }),
		textColumn("baseline", func(c contrast) string { return string(c.baseline) }),
		numberColumn("instances", func(c contrast) string { return strconv.Itoa(c.instances) }),
		figure("ratio", func(c contrast) float64 {
			if c.count(pair.censored) > 0 {
				return math.NaN()
			}
			return c.ratio
		}),
		figure("low", func(c contrast) float64 { return c.low }),
		figure("high", func(c contrast) float64 { return c.high }),
		figure("p", func(c contrast) float64 { return c.p }),
		textColumn("verdict", contrast.verdict),
	}
}

func baselineColumns() []column[contrast] {
	tally := func(name string, better bool) column[contrast] {
		return numberColumn(name, func(c contrast) string {
			n := c.count(func(p pair) bool { return p.sign() != 0 && (p.sign() < 0 == c.metric.isCost()) == better })
			return only(len(c.pairs) > 1, strconv.Itoa(n))
		})
	}
	return append(baselineCSV()[:3],
		tally("wins", true), tally("losses", false),
		numberColumn("ratio", contrast.ratioForPeople),
		numberColumn("95% interval", func(c contrast) string {
			return only(finite(c.low) && finite(c.high), factor(c.low)+" to "+factor(c.high))
		}),
		numberColumn("p", func(c contrast) string {
			if c.p < 0.001 {
				return "<0.001"
			}
			return rounded(c.p, 3, "")
		}),
		textColumn("verdict", contrast.verdict))
}

func (v View) baselineTable(field field, distinct []Run, f table.Format) table.Table {
	m := metricOf(v.Metric, distinct)
	contrasts := contrastsOf(field, specsOf(distinct), v.Baseline, m)
	if !f.ForPeople {
		return tabulate(slices.Values(contrasts), chosen(v, baselineCSV(), contrasts))
	}
	t := arrange(v, f, contrasts, baselineColumns(), baselineCSV())
	if len(contrasts) == 0 {
		t = tabulate(slices.Values(contrasts), baselineColumns())
	}
	t.Notes = append(t.Notes, fmt.Sprintf("The ratio is a geometric mean, of the strategy's figure over the baseline's: %s.", strings.TrimSuffix(m.label(distinct), " (s)")))
	if tested := where(contrasts, func(c contrast) bool { return finite(c.p) }); len(tested) > 1 {
		t.Notes = append(t.Notes, "The p-values allow for the number of strategies (Holm); the intervals do not.")
	}
	t.Notes = slices.Concat(t.Notes, field.notes, contrastNotes(contrasts))
	return t
}

// contrastNotes says what is special about some rows.
func contrastNotes(contrasts []contrast) (notes []string) {
	for _, special := range []struct {
		applies func(contrast) bool
		note    string
	}{
		{func(c contrast) bool { return c.instances == 0 }, "no instance was run by both, or some answers lack the figure"},
		{func(c contrast) bool { return c.instances == 1 && len(c.pairs) > 1 }, "the samples are seeds, so the verdict holds for this one instance"},
		{func(c contrast) bool { return len(c.pairs) == 1 }, "there is one sample, and so no interval or test; that takes more instances, or seeds that change the search"},
		{func(c contrast) bool { return c.count(pair.censored) > 0 }, fmt.Sprintf("some runs had no answer and lose to any, so the ratio is at best a bound, "+
			"and p is from the sign test, which needs %d samples or more", samplesForInterval)},
		{func(c contrast) bool { return c.count(pair.unanswered) > 0 }, "where neither side answered they tie, and that is not in the ratio"},
		{func(c contrast) bool { return pooled(c.pairs).zero }, "where a figure is 0, 1 is added to both sides"},
	} {
		var names []string
		for _, c := range contrasts {
			if special.applies(c) {
				names = append(names, string(c.strategy))
			}
		}
		if names != nil {
			notes = append(notes, fmt.Sprintf("For %s, %s.", strings.Join(names, ", "), special.note))
		}
	}
	return notes
}
