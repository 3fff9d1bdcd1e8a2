package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// plotted saves the runs as a result with a time limit of 10 s, and returns the plot of that.
func plotted(t *testing.T, v View, sweep *experiment.Sweep, runs []Run) testkit.Drawing {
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
	var svg strings.Builder
	if err := v.Plot(&svg, "svg", result); err != nil {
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
	wantDrawn(t, "scan", p.Lines(d.ColourOf("scan")), "4,0.5 5,4")
	wantDrawn(t, "time-outs", p.Crosses(), "6,10")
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
	wantDrawn(t, "time-outs", p.Crosses(), "3,10")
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
	wantDrawn(t, "stops at n=6", panels[0].Crosses())
	wantDrawn(t, "stops at n=8", panels[1].Crosses(), "10,60")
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
