package report

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// with changes each run of a cell.
func (c cell) with(change func(i int, r *Run)) cell {
	for i := range c {
		change(i, &c[i])
	}
	return c
}

func seeded(spec strategy.Spec, seconds ...float64) cell {
	return timed(spec, seconds...).with(func(i int, r *Run) { r.Seed = uint64(i) })
}

func notRun(spec strategy.Spec, status experiment.Status) cell {
	return cell{{Strategy: spec, Outcome: experiment.Outcome{Status: status}}}
}

func settled(spec strategy.Spec) cell {
	return cell{{Strategy: spec, Outcome: experiment.Outcome{Status: experiment.Unsat, AnsweredBy: experiment.Givens}}}
}

func withConflicts(c cell, counts ...uint64) cell {
	return c.with(func(i int, r *Run) {
		if i < len(counts) {
			r.Conflicts = &counts[i]
		}
	})
}

// tenSeconds numbers the instances, and gives them a time-out.
func tenSeconds(instances [][]cell) (field, []Run) {
	for i, cells := range instances {
		for _, c := range cells {
			c.with(func(_ int, r *Run) { r.InstanceIndex = i })
		}
	}
	return fieldOf(instances, experiment.Settings{Timeout: 10 * time.Second}), slices.Concat(slices.Concat(instances...)...)
}

func rowsOf(t table.Table) string {
	return strings.Join(text.Map(slices.Collect(t.Rows), func(row []string) string { return strings.Join(row, ",") }), "; ")
}

func TestOnlyADifferenceBeyondTheNoiseWins(t *testing.T) {
	for want, cells := range map[string][]cell{
		"fastest 2.00x": {timed("a", 1, 1, 1.1, 0.9), timed("b", 2, 2, 2.2, 1.2)},
		"tie tie":       {timed("a", 1, 1, 1.3, 0.9), timed("b", 2, 2, 2.2, 1.2)},
		"tie tie 9.00x": {timed("a", 1, 1, 1, 1), timed("b", 1.01, 1.01, 1.01, 1.01), timed("c", 9, 9, 9, 9)},
		"1.00x 5.00x":   {timed("a", 1, 1, 1), timed("b", 5, 5, 5)},
		"fastest ":      {timed("a", 1, 1, 1, 1), timed("b", 5, -1, -1, -1)},
		"  ":            {timed("a", 1), notRun("b", experiment.Skipped), settled("c")},
	} {
		if got := strings.Join(text.Map(rank(cells), func(l line) string { return l.versus }), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRankingsGiveCreditOnlyWhereItIsDue(t *testing.T) {
	hashed := func(c cell) cell { return c.with(func(_ int, r *Run) { r.InstanceHash = 7 }) }
	under := func(limit time.Duration, c cell) cell { return c.with(func(_ int, r *Run) { r.Timeout = limit }) }
	for name, c := range map[string]struct {
		instances    [][]cell
		metric, want string
	}{
		"solved first, then PAR-2": {[][]cell{{timed("a", 1), timed("b", 0.2), timed("c", 9)}, {timed("a", 3), timed("b", -1), timed("c", 9)}},
			"seconds", "1,a,2 of 2,2.00 s; 2,c,2 of 2,9.00 s; 3,b,1 of 2,10.1 s; ,virtual best,2 of 2,1.60 s"},
		"givens, skips and the unsupported": {[][]cell{
			{timed("a", 1), timed("b", 2), notRun("c", experiment.Unsupported)},
			{settled("a"), settled("b"), settled("c")},
			{notRun("a", experiment.Skipped), timed("b", 9), notRun("c", experiment.Unsupported)},
		}, "seconds", "1,a,1 of 1,1.00 s; 2,b,1 of 1,2.00 s; ,virtual best,1 of 1,1.00 s"},
		"one problem twice": {[][]cell{{hashed(timed("a", 1)), hashed(timed("b", 4))}, {hashed(timed("a", 3)), hashed(timed("b", 4))}},
			"seconds", "1,a,1 of 1,2.00 s; 2,b,1 of 1,4.00 s; ,virtual best,1 of 1,2.00 s"},
		"two limits": {[][]cell{{under(time.Second, timed("a", -1)), under(10*time.Second, timed("b", 5))}},
			"seconds", "=1,a,0 of 1,2.00 s; =1,b,0 of 1,2.00 s; ,virtual best,0 of 1,2.00 s"},
		"another metric": {[][]cell{{withConflicts(timed("a", 1), 8), withConflicts(timed("b", 2), 0), timed("c", 1)}},
			"conflicts", "1,b,1 of 1,0; 2,a,1 of 1,8.00; ,virtual best,1 of 1,0"},
		"a heuristic": {[][]cell{{seeded("a", 1, 1, 1, -1), seeded("b", 0.1, 0.1, 0.1, 0.1)}},
			"seconds", "1,b,1 of 1,100.0%,100 ms; 2,a,1 of 1,75.0%,1.00 s; ,virtual best,1 of 1,100.0%,100 ms"},
		"one row": {[][]cell{{timed("a", 1), notRun("b", experiment.Unsupported)}}, "seconds", ""},
	} {
		f, runs := tenSeconds(c.instances)
		if got := rowsOf(View{}.rankingTable(rankingOf(f, specsOf(runs), metricNamed(c.metric)), table.Format{})); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestBaselineGivesNoFigureThatItDoesNotKnow(t *testing.T) {
	unused := func(c cell) cell { return c.with(func(_ int, r *Run) { r.SeedUnused = true }) }
	for name, c := range map[string]struct {
		instances          [][]cell
		metric, want, read string
	}{
		"a geometric mean": {[][]cell{{timed("a", 1), timed("b", 2)}, {timed("a", 1), timed("b", 8)}, {settled("a"), settled("b")}},
			"", "b,a,2,4,0.000598565,26730.6,0.295167,no difference shown", "4.00x"},
		"repeats": {[][]cell{{timed("a", 1, 1, 1, 1, 1, 1), timed("b", 2, 2, 2, 2, 2, 2)}}, "", "b,a,1,2,,,,no difference shown", "2.00x"},
		"unused seeds": {[][]cell{{unused(seeded("a", 1, 1, 1)), withConflicts(seeded("b", 2, 2, 2.1), 50, 50, 50)}},
			"", "b,a,1,2,,,,no difference shown", "2.00x"},
		"time-outs": {[][]cell{{seeded("a", 1, 1, 1, 1, 1, 1, -1), seeded("b", -1, -1, -1, -1, -1, -1, -1)}},
			"", "b,a,1,,,,0.03125,worse", "at least 10.0x"},
		"time-outs on both sides": {[][]cell{{timed("a", 1), timed("b", -1)}, {timed("a", -1), timed("b", 1)}},
			"", "b,a,2,,,,1,no difference shown", ""},
		"zero": {[][]cell{{withConflicts(timed("a", 1), 0), withConflicts(timed("b", 1), 3)}}, "conflicts", "b,a,1,4,,,,no difference shown", "4.00x"},
		"a missing figure": {[][]cell{{withConflicts(timed("a", 1, 1), 4), withConflicts(timed("b", 1, 1), 3, 3)}},
			"conflicts", "b,a,0,,,,,no difference shown", ""},
	} {
		f, runs := tenSeconds(c.instances)
		v := View{Baseline: "A", Metric: c.metric}
		if got := rowsOf(v.baselineTable(f, runs, table.Format{})); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
		v.Columns = []string{"ratio"}
		if got := rowsOf(v.baselineTable(f, runs, table.Format{ForPeople: true})); got != c.read {
			t.Errorf("%s: the ratio reads %q, want %q", name, got, c.read)
		}
	}
}

func TestALineSaysOnlyWhatWasMeasured(t *testing.T) {
	v := View{Columns: []string{"time", "95% interval", "range", "by seed", "success", "conflicts"}}
	for want, c := range map[string]cell{
		"3.50 s,1.00 s to no answer,,,5 of 6,":  seeded("a", 1, 2, 3, 4, 5, -1),
		"2.00 s,,1.00 to 9.00 s,9.00x,3 of 3,":  withConflicts(seeded("a", 1, 2, 9), 4, 6),
		"2.00 s,,1.00 to 9.00 s,,,40":           withConflicts(seeded("a", 1, 2, 9), 40, 40, 40),
		"2.00 s,,1.00 to 9.00 s,9.00x,3 of 3,0": withConflicts(seeded("a", 1, 2, 9), 0, 0, 0),
		"3.50 s,,1.00 to 6.00 s,,,":             timed("a", 1, 2, 3, 4, 5, 6),
		",,,,,":                                 settled("a"),
	} {
		if got := rowsOf(arrange(v, table.Format{}, []line{{cell: c}}, lineColumns(nil), nil)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestASweepCountsEachInstanceOnce(t *testing.T) {
	otherK := timed("a", 1).with(func(_ int, r *Run) { r.K = 5 })
	points := pointsOf(slices.Values([][]Run{withConflicts(timed("a", 1, 3), 8, 8), settled("a"), otherK}))
	if len(points) != 2 {
		t.Fatalf("got %d points, want one for each k", len(points))
	}
	if p := points[0]; p.Sat != 1 || p.Unsat != 1 || !slices.Equal(p.effort, measurements{0, 8}) {
		t.Errorf("got %+v, want two samples with the efforts 0 and 8", p)
	}
}

func TestUnlikeHelpIsSaid(t *testing.T) {
	helped := func(spec strategy.Spec, numbering, steering string) cell {
		return timed(spec, 1).with(func(_ int, r *Run) { r.Engine, r.Numbering, r.Steering = spec, numbering, steering })
	}
	got := unlikeNotes(slices.Concat(helped("a", "shuffled", "steered"), helped("b", "rows", "unsteered"), helped("c", "", "")))
	want := []string{"Not alike: a had shuffled variables, and b did not.", "Not alike: a had steering in cubes, and b did not."}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
