package experiment

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/table"
	"github.com/nqueens/nqueens/internal/testkit"
)

func timed(strategy nqueens.Strategy, seconds ...float64) (c Cell) {
	for _, s := range seconds {
		c = append(c, Run{Strategy: strategy, Outcome: Outcome{Status: Sat, Result: "1", SolveSeconds: &s}})
		if s < 0 {
			c[len(c)-1].Status = Timeout
		}
	}
	return c
}

func TestOnlyADifferenceBeyondTheNoiseWins(t *testing.T) {
	for want, cells := range map[string][]Cell{
		"fastest 2.00x": {timed("a", 1, 1.1, 0.9), timed("b", 2, 2.2, 1.2)},
		"tie tie":       {timed("a", 1, 1.3, 0.9), timed("b", 2, 2.2, 1.2)},
		"tie tie 9.00x": {timed("a", 1, 1, 1), timed("b", 1.01, 1.01, 1.01), timed("c", 9, 9, 9)},
		"1.00x 5.00x":   {timed("a", 1), timed("b", 5)},
		"fastest ":      {timed("a", 1, 1, 1), timed("b", 5, -1, -1)},
	} {
		var got []string
		for _, l := range rank(cells) {
			got = append(got, l.versus)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestSummaryRanksBySolvedThenPAR2(t *testing.T) {
	var runs []Run
	for i, seconds := range [][]float64{{1, 0.1, 9}, {3, -1, 9}} {
		for j, strategy := range []nqueens.Strategy{"steady", "quick", "slow"} {
			runs = append(runs, timed(strategy, seconds[j])...)
			runs[len(runs)-1].InstanceIndex = i
		}
	}
	want := [][]string{{"1", "steady", "2 of 2", "2.00 s"}, {"2", "slow", "2 of 2", "9.00 s"}, {"3", "quick", "1 of 2", "10.1 s"}}
	if got := slices.Collect(summaryTable(runs, Settings{Timeout: 10e9}).Rows); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestStrategiesTakeTurns(t *testing.T) {
	e := Experiment{Settings: Settings{Strategies: []nqueens.Strategy{"a", "b"}, Seeds: []uint64{0, 1}, Repeat: 2}, Instances: []Instance{{Problem: board.Problem{N: 8}}}}
	runs, _ := e.Plan()
	var order string
	for _, r := range runs {
		order += string(r.Strategy)
	}
	if order != "abababab" {
		t.Error(order)
	}
}

func TestEqualTotalsOfDifferentBoardsDisagree(t *testing.T) {
	runs := slices.Concat(timed("a", 1), timed("b", 1))
	runs[0].Digest, runs[1].Digest, runs[0].Task, runs[1].Task = "12", "34", All, All
	if got := new(Experiment).Judge(t.Context(), runs); len(got) != 1 || !strings.Contains(got[0], "not the same ones") || *runs[0].Agrees {
		t.Errorf("got %v", got)
	}
}

func TestUndecidedIsNeverUnsatisfiable(t *testing.T) {
	runs := timed("a", 1, 1, 1, 1, -1, -1, -1, -1, -1, -1)
	p := (&Result{Runs: runs}).Points()[0]
	if low, high := p.Interval(); p.Unsat != 0 || p.Unknown != 6 || finite(p.Share()) || high < 0.999 || math.Abs(low-0.168) > 0.001 {
		t.Errorf("%+v, from %v to %v", p, low, high)
	}
	if median := p.Times().Quantile(0.5); finite(median) {
		t.Errorf("the median is among the time-outs, but is given as %v", median)
	}
}

func TestNoiseDoesNotMakeTwoCrossings(t *testing.T) {
	c := Curve{Axis: "m"}
	for m, sat := range []int{100, 80, 48, 52, 20, 0} {
		c.Points = append(c.Points, Point{M: m, Sat: sat, Unsat: 100 - sat, Runs: make([]Run, 100)})
	}
	if at, from, to := c.Half(); math.Abs(at-2.5) > 0.01 || !(from < at && at < to) {
		t.Errorf("at %v, from %v to %v", at, from, to)
	}
}

func expectedTables() []string {
	return []string{
		"file\tn\tanswer\na.param\t28\tSAT\n8\t8\t92", "Results, second try\n\nname;count\n\"a.param\";sat\n;\n8;92.0", "a.param\tsat\n8\t92",
		"# by hand\ninstance, result\na.param, satisfiable\n8, 92", "n value\na.param yes\n8 92",
	}
}

func TestExpectationsHoweverSaved(t *testing.T) {
	for _, text := range expectedTables() {
		for how, saved := range testkit.AsSaved(text) {
			if got, err := ReadExpectations(strings.NewReader(saved)); err != nil || !reflect.DeepEqual(got, Expectations{"a.param": "sat", "8": "92"}) {
				t.Errorf("%q, %s: got %v, %v", text, how, got, err)
			}
		}
	}
	for text, want := range map[string]string{
		"n,count\n10,7.24E+02": "line 2", "n;count\n12;14,200": "line 2", "n,count\n12,14,200": "line 2", "n,count\n8,92\n8,93": "line 3", "n,count\n8": "line 2", "a,b,c": "no answers",
	} {
		if _, err := ReadExpectations(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func FuzzReadExpectations(f *testing.F) {
	for _, text := range expectedTables() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		expected, _ := ReadExpectations(strings.NewReader(text))
		for _, answer := range expected {
			if answer != "sat" && answer != "unsat" && (answer == "" || strings.Trim(answer, "0123456789") != "") {
				t.Errorf("accepted %q", answer)
			}
		}
	})
}

func savedResults(t testing.TB) (results []string) {
	for _, name := range []string{"compare.json", "sweep.json"} {
		content, err := os.ReadFile(filepath.Join("testdata", "version1", name))
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, string(content))
	}
	return results
}

// Users keep these files, so every later release must read them whole.
func TestVersion1OpensWhole(t *testing.T) {
	asJSON, _ := table.Find("json")
	rewritten := func(r *Result) string {
		var out bytes.Buffer
		if err := r.Write(&out, asJSON); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	for _, text := range savedResults(t) {
		for how, saved := range testkit.AsSaved(text) {
			r, err := ReadResult(strings.NewReader(saved))
			if err != nil || !strings.EqualFold(rewritten(r), text) || !strings.HasSuffix(how, " case") && rewritten(r) != text {
				t.Errorf("%s: it does not read back whole: %v", how, err)
			}
		}
	}
	store, err := OpenStore(t.Context(), filepath.Join("testdata", "version1", "run"))
	if err != nil || len(store.Damaged) > 0 || rewritten(store.Result(t.Context())) != savedResults(t)[0] {
		t.Errorf("the run directory does not give its result: %v", err)
	}
}

func TestResumeDoesOnlyWhatIsMissing(t *testing.T) {
	dir, measured := t.TempDir(), 0
	start := func(stopAfter int) (*Store, error) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		e := Experiment{
			Settings: Settings{Seeds: []uint64{0}, Repeat: 3, Jobs: 1}, Instances: []Instance{{Name: "6", Problem: board.Problem{N: 6}}},
			Parallel: 1, Progress: func(float64) {},
			Measure: func(ctx context.Context, j Job) (Outcome, error) {
				if measured == stopAfter {
					cancel()
				} else {
					measured++
				}
				return Measure(ctx, j)
			},
		}
		runs, _ := e.Plan()
		store, err := ResumeStore(t.Context(), dir, e.Describe(Header{}, len(runs)), runs)
		if err != nil {
			t.Fatal(err)
		}
		return store, errors.Join(e.Run(ctx, runs, store.Save), store.Close())
	}
	if _, err := start(4); err == nil {
		t.Fatal("the first start was not stopped")
	}
	logs, _ := filepath.Glob(filepath.Join(dir, "*.log"))
	content, _ := os.ReadFile(logs[0])
	// The first record gets a wrong count, and the last is torn.
	if err := os.WriteFile(logs[0], bytes.Replace(content[:len(content)-5], []byte(`"result":4`), []byte(`"result":5`), 1), 0o600); err != nil {
		t.Fatal(err)
	}
	if store, err := start(-1); err != nil || measured != 9+2 || len(store.Damaged) != 1 {
		t.Errorf("%d runs in all, damage at %v: %v", measured, store.Damaged, err)
	}
	store, _ := OpenStore(t.Context(), dir)
	if r := store.Result(t.Context()); r.Missing() != 0 || slices.ContainsFunc(r.Runs, func(r Run) bool { return r.Result != json.Number("4") }) {
		t.Errorf("got %+v", r.Runs)
	}
}

func FuzzReadResult(f *testing.F) {
	for _, text := range savedResults(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := ReadResult(strings.NewReader(text))
		if err != nil {
			return
		}
		for _, name := range table.Names() {
			format, _ := table.Find(name)
			if err := r.Write(new(bytes.Buffer), format); err != nil {
				t.Errorf("it was read, but cannot be shown as %s: %v", name, err)
			}
		}
	})
}
