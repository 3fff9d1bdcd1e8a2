package experiment

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/instance"
	"github.com/nqueens/nqueens/internal/instance/generate"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/store/journal"
)

const asChild = "child"

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == asChild {
		if Serve(context.Background(), os.Stdin, os.Stdout) != nil {
			os.Exit(1)
		}
		os.Exit(0)
	}
	m.Run()
}

func comparison(p board.Problem, goal strategy.Goal, specs ...strategy.Spec) *Experiment {
	e := &Experiment{Settings: Settings{Strategies: specs, Goal: goal, Seeds: []uint64{0}, Repeat: 1, Jobs: 1}, ChildArg: asChild}
	e.Compare([]instance.Instance{{Name: "x", Problem: p}})
	return e
}

// heard is what a watch was told.
type heard struct {
	notes   string
	damaged int
}

// watch calls afterRun each time that a run ends.
func (h *heard) watch(afterRun func()) Watch {
	return Watch{
		Stage: func(name string) func(float64) {
			return func(float64) {
				if name == "running" {
					afterRun()
				}
			}
		},
		Note:   func(format string, args ...any) { h.notes += fmt.Sprintf(format, args...) },
		Damage: func(records []journal.Place) { h.damaged = len(records) },
	}
}

// conduct is interrupted after that many runs, unless it is 0.
func conduct(t *testing.T, e *Experiment, stopAfter int) (h heard, r *Result) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r, err := e.Conduct(ctx, "test", nil, h.watch(func() {
		if stopAfter--; stopAfter == 0 {
			cancel()
		}
	}))
	if err != nil {
		t.Fatal(err)
	}
	return h, r
}

func strategiesOf(r *Result) (specs []strategy.Spec) {
	for run := range r.Runs.All() {
		specs = append(specs, run.Strategy)
	}
	return specs
}

func judged(runs ...Run) *Result {
	r := &Result{Runs: make(Runs, len(runs))}
	for i, run := range runs {
		run.Index = i
		r.Runs.put(run)
	}
	r.judge()
	return r
}

func listed(spec, engine strategy.Spec, digest string) Run {
	return Run{Instance: "x", Strategy: spec, Goal: strategy.List, Outcome: Outcome{Status: Sat, Result: "1", Engine: engine, Digest: digest}}
}

func TestStrategiesTakeTurns(t *testing.T) {
	e := comparison(board.Problem{N: 8}, "", "a", "b")
	e.Seeds, e.Repeat = []uint64{0, 1}, 2
	var order string
	for r := range e.schedule() {
		order += string(r.Strategy)
	}
	if order != "abababab" {
		t.Error(order)
	}
}

func TestOneEngineRunTwiceConfirmsNothing(t *testing.T) {
	for want, other := range map[Agreement]Run{
		Uncompared: listed("batch", "batch", "12"), Confirmed: listed("sat", "sat", "12"), Disputed: listed("batch", "batch", "34"),
	} {
		r := judged(listed("auto", "batch", "12"), other)
		if got := r.Runs.at(0).Agrees; got != want || (want == Disputed) != strings.Contains(strings.Join(r.Disagreements, ""), "not the same ones") {
			t.Errorf("got %v and %q, want %v", got, r.Disagreements, want)
		}
	}
}

func TestACounterIsThereWhereItAppliesEvenAtZero(t *testing.T) {
	var native, sat Outcome
	recipe := &strategy.Recipe{}
	native.addCosts(search.Stats{Recipe: recipe, Counters: engine.Counters{Tree: &engine.Tree{}}})
	sat.addCosts(search.Stats{Recipe: recipe, Counters: engine.Counters{Formulas: &engine.Formulas{}, Solver: &engine.Solver{Conflicts: engine.Figure{Told: true}}}})
	if native.Nodes == nil || native.Conflicts != nil || native.Clauses != nil || sat.Nodes != nil || sat.Conflicts == nil || sat.Clauses == nil {
		t.Errorf("got %+v and %+v", native, sat)
	}
}

func TestTheSearchForABoardHasTheLimitsOfARun(t *testing.T) {
	for want, c := range map[string]struct {
		n       int
		timeout time.Duration
		memory  int64
	}{"which bitmask finds": {n: 6}, "timeout": {n: 30, timeout: time.Millisecond}, "memout": {n: 30, memory: 1}} {
		if c.memory > 0 && runtime.GOOS != "linux" {
			continue
		}
		liar := listed("batch", "batch", "0")
		liar.Status, liar.Result = Unsat, "0"
		e := comparison(board.Problem{N: c.n}, strategy.List)
		e.Timeout, e.Memory, e.result = c.timeout, c.memory, *judged(listed("bitmask", "bitmask", "12"), liar)
		var said heard
		if e.ShowBoards(t.Context(), said.watch(nil).Note); !strings.Contains(said.notes, want) {
			t.Errorf("got %q, want %s", said.notes, want)
		}
	}
}

func TestResumeDoesOnlyWhatIsMissing(t *testing.T) {
	dir := t.TempDir()
	start := func(stopAfter int) (heard, *Result) {
		e := comparison(board.Problem{N: 6}, "")
		e.Dir, e.Repeat = dir, 3
		return conduct(t, e, stopAfter)
	}
	if _, r := start(4); r.Missing() != 5 {
		t.Fatalf("the first start left %d runs", r.Missing())
	}
	logs, _ := filepath.Glob(filepath.Join(dir, "*.log"))
	content, _ := os.ReadFile(logs[0])
	// The first record gets a wrong count, and the last is torn.
	if err := os.WriteFile(logs[0], bytes.Replace(content[:len(content)-5], []byte(`"result":4`), []byte(`"result":5`), 1), 0o600); err != nil {
		t.Fatal(err)
	}
	if found, _ := start(0); !strings.Contains(found.notes, "has 2 of the 9 runs") || found.damaged != 1 {
		t.Errorf("got %+v", found)
	}
	logs, _ = filepath.Glob(filepath.Join(dir, "*.log"))
	if content, _ = os.ReadFile(logs[1]); bytes.Count(content, []byte("\n")) != 7 {
		t.Errorf("the second start saved %s", content)
	}
	r, err := ReadDir(t.Context(), dir, func([]journal.Place) {})
	if err != nil || r.Missing() != 0 || slices.ContainsFunc(r.Runs.Distinct(), func(r Run) bool { return r.Result != "4" }) {
		t.Errorf("got %+v, %v", r, err)
	}
}

// The first release made this directory with "compare 8 --block 0,0 --task count", and was stopped after two runs.
func TestADirectoryKeepsTheDefaultStrategiesThatItBeganWith(t *testing.T) {
	p, old := board.Problem{N: 8, Blocked: []board.Square{{}}}, t.TempDir()
	if err := os.CopyFS(old, os.DirFS(filepath.Join("testdata", "first-rivals"))); err != nil {
		t.Fatal(err)
	}
	for dir, want := range map[string][]strategy.Spec{old: {"batch", "tightest", "sat"}, t.TempDir(): strategy.Rivals(p, strategy.Count)} {
		for again := range 2 {
			e := comparison(p, strategy.Count)
			e.Dir, e.instances.held[0].Name = dir, "8"
			if start, r := conduct(t, e, 0); r.Missing() != 0 || !slices.Equal(strategiesOf(r), want) || again == 1 && !strings.Contains(start.notes, fmt.Sprint("has ", len(want), " of")) {
				t.Errorf("got %v after %+v, want %v", strategiesOf(r), start, want)
			}
		}
	}
}

func TestOddTextInSettingsResumes(t *testing.T) {
	dir := t.TempDir()
	for again := range 2 {
		e := comparison(board.Problem{N: 4}, "", "bitmask")
		e.Dir, e.Solvers = dir, []strategy.Outsider{{Name: "mine", Command: []string{"my\u00a0solver", "a\tb; // \"c\\", "\xff"}}}
		if start, r := conduct(t, e, 0); strings.Count(start.notes, "has 1 of") != again || !slices.Equal(r.Settings.Solvers[0].Command[:2], e.Solvers[0].Command[:2]) {
			t.Errorf("got %+v and %q", start, r.Settings.Solvers)
		}
	}
}

func TestRunsUnpackAsTheyWere(t *testing.T) {
	full := listed("auto", "sat", "12")
	full.Index, full.InstanceIndex, full.N, full.M, full.Agrees = 2, 1_999_999, 100_000_000, 7, Confirmed
	full.InstanceHash = 1<<64 - 1
	_, seconds, counters := full.numbers()
	for i, v := range seconds {
		*v = new(float64(i) / 3)
	}
	for i, v := range counters {
		*v = new(uint64(i) << 60)
	}
	runs := make(Runs, 3)
	runs.put(Run{})
	runs.put(full)
	if got := slices.Collect(runs.All()); !reflect.DeepEqual(got, []Run{{}, full}) {
		t.Errorf("got %+v", got)
	}
}

// The most runs must fit in 500 MB, with as much garbage again and room for the tables.
func TestASweepKeepsLittleForEachRun(t *testing.T) {
	const samples = 20_000
	e := comparison(board.Problem{}, "", "tightest")
	if err := e.Draw([]generate.Spec{{Family: generate.Diagonals, N: 6, M: 2, K: 2}}, samples, false); err != nil {
		t.Fatal(err)
	}
	live := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	before := live()
	_, r := conduct(t, e, 0)
	e.instances.held = nil // Their room is fixed.
	if each := (live() - before) / samples; r.Missing() > 0 || each > 100 {
		t.Errorf("%d bytes for each of %d runs", each, r.Runs.Len())
	}
}

func TestASweepHoldsOnlySomeInstances(t *testing.T) {
	kind, e := generate.Spec{Family: generate.Completion, N: 100_000, M: 50_000}, comparison(board.Problem{}, "")
	if err := e.Draw([]generate.Spec{kind}, 25, false); err != nil {
		t.Fatal(err)
	}
	_, err := e.survey(t.Context(), new(heard).watch(nil))
	last, _ := e.instances.at(t.Context(), 24)
	if want, _ := kind.Draw(t.Context(), 0, 25); err != nil || len(e.instances.held) > 24 || !reflect.DeepEqual(last.Problem, want) {
		t.Errorf("it holds %d, or the last is another: %v", len(e.instances.held), err)
	}
}

// The first release hashed instances only all together, so its runs are recognised among more.
func TestADirectoryOfTheFirstReleaseCanBeExtended(t *testing.T) {
	corner := instance.Instance{Name: "8", Problem: board.Problem{N: 8, Blocked: []board.Square{{}}}}
	other := instance.Instance{Name: "8", Problem: board.Problem{N: 8, Blocked: []board.Square{{Col: 1}}}}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "first-rivals"))); err != nil {
		t.Fatal(err)
	}
	extended := func(instances ...instance.Instance) *Experiment {
		e := comparison(board.Problem{}, strategy.Count, "bitmask", "batch")
		e.Compare(instances)
		e.Dir = dir
		return e
	}
	if _, err := extended(other).Conduct(t.Context(), "test", nil, new(heard).watch(func() {})); err == nil || !strings.Contains(err.Error(), "other instances") {
		t.Errorf("another problem of that name: %v", err)
	}
	if start, _ := conduct(t, extended(instance.Instance{Name: "5", Problem: board.Problem{N: 5}}, corner), 0); !strings.Contains(start.notes, "has 1 of the 4 runs") {
		t.Error(start.notes)
	}
	r, err := ReadDir(t.Context(), dir, func([]journal.Place) {})
	if want := []strategy.Spec{"batch", "tightest", "bitmask", "bitmask", "batch"}; err != nil || r.Missing() != 0 || !slices.Equal(strategiesOf(r), want) {
		t.Fatalf("got %v, %v", strategiesOf(r), err)
	}
	if old, fresh := r.Runs.at(0), r.Runs.at(2); old.Elsewhere != "" || !strings.Contains(fresh.Elsewhere, "nqueens test") || fresh.Agrees != Confirmed {
		t.Errorf("got %+v and %+v", old, fresh)
	}
}

func TestMergedResultsAreJudgedTogetherAndAFilterHidesNoDispute(t *testing.T) {
	one, two := judged(listed("batch", "batch", "12")), judged(listed("sat", "sat", "34"))
	one.Planned, two.Planned = 1, 1
	r, err := Merge(one, two)
	if err != nil || len(r.Disagreements) != 1 {
		t.Fatalf("got %+v, %v", r, err)
	}
	if r.Keep(func(run Run) bool { return run.Strategy == "sat" }); len(r.Disagreements) != 1 || r.Runs.at(0).Agrees != Disputed || r.Missing() != 0 {
		t.Errorf("got %+v", r)
	}
}
