package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

const black = "#000000"

// resultWith saves the runs as a result with a time limit of 10 s, and reads that.
func resultWith(t *testing.T, sweep *experiment.Sweep, runs []Run) *Result {
	t.Helper()
	saved, err := experiment.ReadResult(strings.NewReader(savedResults(t)[0]))
	if err != nil {
		t.Fatal(err)
	}
	header := saved.Header
	header.Planned, header.Settings.Sweep, header.Settings.Timeout = len(runs), sweep, 10e9
	for i := range runs {
		runs[i].Index = i
	}
	file, err := json.Marshal(struct {
		experiment.Header
		Runs []Run `json:"runs"`
	}{header, runs})
	if err != nil {
		t.Fatal(err)
	}
	result, err := experiment.ReadResult(strings.NewReader(string(file)))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func plotted(t *testing.T, v View, sweep *experiment.Sweep, runs []Run) testkit.Drawing {
	t.Helper()
	var svg strings.Builder
	if err := v.Plot(&svg, "svg", resultWith(t, sweep, runs)); err != nil {
		t.Fatal(err)
	}
	return testkit.ReadDrawing(t, svg.String())
}

// onBoard gives the runs of some cells an instance of size n.
func onBoard(n int, sized bool, cells ...cell) (runs []Run) {
	for _, c := range cells {
		for repeat, r := range c {
			r.InstanceIndex, r.Instance, r.N, r.Sized = n, fmt.Sprint(n), n, sized
			r.Goal, r.Repeat = strategy.Solve, repeat
			if r.Status == experiment.Timeout {
				r.Result, r.SolveSeconds = "", nil
			}
			runs = append(runs, r)
		}
	}
	return runs
}

func panelsOf(t *testing.T, d testkit.Drawing, want int) []testkit.Panel {
	t.Helper()
	panels := d.Panels()
	if len(panels) != want {
		t.Fatalf("%d panels, want %d", len(panels), want)
	}
	return panels
}

func wantDrawn(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: drawn at %q, want %q", what, got, want)
	}
}

func TestAGrowthPlotDrawsMediansRangesAndTimeouts(t *testing.T) {
	d := plotted(t, View{}, nil, slices.Concat(
		onBoard(4, true, timed("bitmask", 0.03, 0.01, 0.02), timed("scan", 0.5)),
		onBoard(5, true, timed("bitmask", 0.2), timed("scan", 4)),
		onBoard(6, true, timed("bitmask", 3), timed("scan", -1)),
	))
	p := panelsOf(t, d, 1)[0]
	p.Y.Log = true
	wantDrawn(t, "bitmask", p.Lines(d.ColourOf("bitmask")), "4,0.01 4,0.03", "4,0.02 5,0.2 6,3")
	wantDrawn(t, "its marks", p.Marks(d.ColourOf("bitmask")), "4,0.02", "5,0.2", "6,3")
	wantDrawn(t, "scan", p.Lines(d.ColourOf("scan"))[:1], "4,0.5 5,4")
	wantDrawn(t, "the limit", p.Lines(d.ColourOf("time limit, 10s")), "4,10 6,10")
	wantDrawn(t, "time-outs", beyond(p.Crosses(d.ColourOf("scan"))), "6,beyond")
	if marks := p.Marks(d.ColourOf("scan")); slices.ContainsFunc(marks, func(at string) bool { return at[0] == '6' }) {
		t.Errorf("scan has marks at %q, and one of them is no measurement", marks)
	}
}

func TestACactusPlotDrawsSortedTimesAndTimeouts(t *testing.T) {
	d := plotted(t, View{}, nil, slices.Concat(
		onBoard(4, false, timed("bitmask", 3), timed("scan", -1)),
		onBoard(5, false, timed("bitmask", 0.02), timed("scan", 4)),
		onBoard(6, false, timed("bitmask", 0.2), timed("scan", 0.5)),
	))
	p := panelsOf(t, d, 1)[0]
	p.Y.Log = true
	wantDrawn(t, "bitmask", p.Lines(d.ColourOf("bitmask")), "1,0.02 2,0.2 3,3")
	wantDrawn(t, "scan", p.Lines(d.ColourOf("scan")), "1,0.5 2,4")
	wantDrawn(t, "the virtual best", p.Lines(d.ColourOf("virtual best")), "1,0.02 2,0.2 3,3")
	wantDrawn(t, "the limit", p.Lines(d.ColourOf("time limit, 10s")), "0,10 3,10")
	wantDrawn(t, "crosses", p.Crosses(black))
}

// beyond puts that word for the coordinates that are past the end of an axis, at 10 s.
func beyond(points []string) []string {
	const end = 10
	return text.Map(points, func(point string) string {
		return strings.Join(text.Map(strings.Split(point, ","), func(coordinate string) string {
			if value, _ := strconv.ParseFloat(coordinate, 64); value > end {
				return "beyond"
			}
			return coordinate
		}), ",")
	})
}

func ended(spec strategy.Spec, status experiment.Status) cell {
	return cell{{Strategy: spec, Outcome: experiment.Outcome{Status: status}}}
}

func TestPlotsShowAStrategyThatNeverAnswered(t *testing.T) {
	for status, failure := range map[experiment.Status]string{
		experiment.Unknown: "gave up", experiment.Memout: "out of memory", experiment.Failed: "failed",
	} {
		t.Run(failure, func(t *testing.T) {
			runs := slices.Concat(
				onBoard(4, true, timed("bitmask", 0.2), ended("hill", status)),
				onBoard(6, true, timed("bitmask", 3), ended("hill", status)))

			d := plotted(t, View{PlotKind: growthPlot}, nil, runs)
			p := panelsOf(t, d, 1)[0]
			p.Y.Log = true
			wantDrawn(t, "growth", beyond(p.Crosses(d.ColourOf("hill"))), "4,beyond", "6,beyond")

			d = plotted(t, View{PlotKind: scatterPlot}, nil, runs)
			p = panelsOf(t, d, 1)[0]
			p.X.Log, p.Y.Log = true, true
			wantDrawn(t, "scatter", beyond(p.Crosses(black)), "0.2,beyond", "3,beyond")

			wantWritten(t, growthPlot, runs, failure+":")
			wantWritten(t, scatterPlot, runs, failure)
			wantWritten(t, cactusPlot, runs, "hill: no answer")
		})
	}
}

func TestAGrowthPlotTellsGivingUpFromTimingOut(t *testing.T) {
	runs := slices.Concat(
		onBoard(4, true, timed("scan", 0.2), ended("hill", experiment.Unknown)),
		onBoard(6, true, timed("scan", -1), timed("hill", 1)))
	wantWritten(t, growthPlot, runs, "gave up or timed out:", "hill gave up", "scan timed out")
}

func TestAGrowthCurveHasAGapWhereThereIsNoAnswer(t *testing.T) {
	d := plotted(t, View{}, nil, slices.Concat(
		onBoard(4, true, timed("hill", 0.1)), onBoard(5, true, timed("hill", 0.2)),
		onBoard(6, true, ended("hill", experiment.Unknown)),
		onBoard(7, true, timed("hill", 2)), onBoard(8, true, timed("hill", 3))))
	p := panelsOf(t, d, 1)[0]
	p.Y.Log = true
	wantDrawn(t, "hill", p.Lines(d.ColourOf("hill"))[:2], "4,0.1 5,0.2", "7,2 8,3")
}

func wantWritten(t *testing.T, kind string, runs []Run, texts ...string) {
	t.Helper()
	var svg strings.Builder
	if err := (View{PlotKind: kind}).Plot(&svg, "svg", resultWith(t, nil, runs)); err != nil {
		t.Fatal(err)
	}
	for _, want := range texts {
		if !strings.Contains(svg.String(), ">"+want+"<") {
			t.Errorf("the %s plot does not say %q", kind, want)
		}
	}
}

func TestPlotsShowOnlyWhatStrategiesRan(t *testing.T) {
	settled := onBoard(7, true, timed("bitmask", 0), timed("scan", 0))
	first, again := onBoard(4, true, timed("bitmask", 1), timed("scan", 0.3)), onBoard(8, true, timed("bitmask", 3))
	settled[0].AnsweredBy, settled[1].AnsweredBy = experiment.Givens, experiment.Givens
	first[0].InstanceHash, first[1].InstanceHash, again[0].InstanceHash, again[0].N = 9, 9, 9, 4
	runs := slices.Concat(first,
		onBoard(5, true, timed("bitmask", 0.5), timed("scan", 4)),
		onBoard(6, true, timed("bitmask", 5), ended("scan", experiment.Skipped), ended("clingo", experiment.Unsupported)),
		settled, again)

	d := plotted(t, View{PlotKind: cactusPlot}, nil, runs)
	p := panelsOf(t, d, 1)[0]
	p.Y.Log = true
	wantDrawn(t, "bitmask", p.Lines(d.ColourOf("bitmask")), "1,0.5 2,2 3,5")
	wantDrawn(t, "scan", p.Lines(d.ColourOf("scan (ran 2 of 3)")), "1,0.3 2,4")
	wantDrawn(t, "the virtual best", p.Lines(d.ColourOf("virtual best")), "1,0.3 2,0.5 3,5")

	d = plotted(t, View{PlotKind: scatterPlot}, nil, runs)
	p = panelsOf(t, d, 1)[0]
	p.X.Log, p.Y.Log = true, true
	wantDrawn(t, "pairs", p.Marks(d.ColourOf("an instance")), "2,0.3", "0.5,4")
	wantDrawn(t, "failures", p.Crosses(black))
}

func TestAScatterPlotSetsEachStrategyAgainstTheBaseline(t *testing.T) {
	d := plotted(t, View{PlotKind: scatterPlot, Baseline: "Scan"}, nil, slices.Concat(
		onBoard(4, false, timed("bitmask", 0.2), timed("scan", 3), timed("sat", -1)),
		onBoard(5, false, timed("bitmask", 0.5), timed("scan", -1), timed("sat", -1)),
		onBoard(6, false, timed("bitmask", 2), timed("scan", 0.4), timed("sat", 7)),
	))
	panels := panelsOf(t, d, 2)
	for i, want := range []struct{ dots, crosses []string }{
		{[]string{"3,0.2", "0.4,2"}, []string{"beyond,0.5"}},
		{[]string{"0.4,7"}, []string{"3,beyond", "beyond,beyond"}},
	} {
		p := panels[i]
		p.X.Log, p.Y.Log = true, true
		wantDrawn(t, "answers", p.Marks(d.ColourOf("an instance")), want.dots...)
		wantDrawn(t, "time-outs", beyond(p.Crosses(black)), want.crosses...)
		wantDrawn(t, "the diagonal", p.Lines(d.ColourOf("equal")), "0.1,0.1 10,10")
	}
}

func TestAScatterPlotKeepsACountOfZero(t *testing.T) {
	runs := onBoard(4, false, timed("sat", 1), timed("cadical", 1), timed("scan", 1))
	runs[0].Conflicts, runs[1].Conflicts = new(uint64(30)), new(uint64(0))
	runs = append(runs, onBoard(5, false, timed("sat", -1), timed("scan", -1))...)
	d := plotted(t, View{PlotKind: scatterPlot, Metric: "conflicts"}, nil, runs)
	p := panelsOf(t, d, 1)[0] // scan has no conflicts, and so no panel.
	marks := p.Marks(d.ColourOf("an instance"))
	if len(marks) != 1 || !strings.HasSuffix(marks[0], ",0") {
		t.Errorf("marks at %q, want one at the height of 0", marks)
	}
}

func TestAGrowthPlotOfFilesTakesTheMedianOfEachSize(t *testing.T) {
	runs := slices.Concat(
		onBoard(4, false, timed("scan", 0.1)), onBoard(5, false, timed("scan", 0.3)),
		onBoard(6, false, timed("scan", 2, 2, 2)), onBoard(7, false, timed("scan", 5)))
	for i := range runs[:5] {
		runs[i].N = 4
	}
	d := plotted(t, View{PlotKind: growthPlot}, nil, runs)
	p := panelsOf(t, d, 1)[0]
	p.Y.Log = true
	wantDrawn(t, "scan", p.Lines(d.ColourOf("scan")), "4,0.1 4,2", "4,0.3 7,5")
}

func TestATimelineDrawsTheBoardsFound(t *testing.T) {
	runs := slices.Concat(onBoard(6, true, timed("bitmask", 0.5)), onBoard(8, true, timed("bitmask", -1)))
	runs[0].Result, runs[0].BoardsFound, runs[0].Timeline = "4", "4", "[[0.02,1],[0.5,4]]"
	runs[1].BoardsFound, runs[1].Timeline = "60", "[[0.1,1],[2,30],[10,60]]"
	runs[0].Goal, runs[1].Goal = strategy.List, strategy.List
	d := plotted(t, View{Metric: overTime}, nil, runs)
	panels := panelsOf(t, d, 2)
	for i := range panels {
		panels[i].X.Log, panels[i].Y.Log = true, true
	}
	wantDrawn(t, "n=6", panels[0].Lines(d.ColourOf("bitmask")), "0.02,1 0.5,4")
	wantDrawn(t, "n=8", panels[1].Lines(d.ColourOf("bitmask")), "0.1,1 2,30 10,60")
	wantDrawn(t, "stops at n=6", panels[0].Crosses(black))
	wantDrawn(t, "stops at n=8", panels[1].Crosses(black), "10,60")
}

func TestASweepPlotDrawsTheShareAndTheEffort(t *testing.T) {
	var runs []Run
	for _, point := range []struct {
		m, sat int
		nodes  uint64
	}{{2, 3, 20}, {4, 1, 500}} {
		for sample := range 4 {
			r := onBoard(8, false, timed("tightest", 1))[0]
			r.InstanceIndex, r.Instance = len(runs), fmt.Sprint("sample", len(runs))
			r.M, r.Engine, r.Nodes = point.m, "tightest", &point.nodes
			if sample >= point.sat {
				r.Status, r.Result = experiment.Unsat, "0"
			}
			runs = append(runs, r)
		}
	}
	d := plotted(t, View{}, &experiment.Sweep{Family: "completion"}, runs)
	panels, curve := panelsOf(t, d, 2), d.ColourOf("n=8")
	share, effort := panels[0], panels[1]
	effort.Y.Log = true
	// The bars are Wilson's intervals for 3 of 4 and for 1 of 4.
	wantDrawn(t, "the share", share.Lines(curve), "2,0.301 2,0.954", "4,0.0456 4,0.699", "2,0.75 4,0.25")
	wantDrawn(t, "the effort", effort.Marks(curve), "2,20", "4,500")
	wantDrawn(t, "the half", effort.Lines(d.ColourOf("half are satisfiable")), "3,10 3,1e+03")
}

func TestASweepPlotMarksUndecidedInstancesOffItsAxes(t *testing.T) {
	runs := slices.Concat(onBoard(7, false, timed("tightest", 1)), onBoard(8, false, timed("tightest", -1)))
	runs[0].N, runs[0].M, runs[1].M = 8, 2, 4
	d := plotted(t, View{}, &experiment.Sweep{Family: "completion"}, runs)
	crosses := panelsOf(t, d, 2)[0].Crosses(d.ColourOf("n=8"))
	if len(crosses) != 1 || !strings.HasPrefix(crosses[0], "4,1.") {
		t.Errorf("crosses at %q, want one at m=4, above a share of 1", crosses)
	}
}
