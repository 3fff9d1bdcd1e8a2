package checkpoint

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/journal"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/strategy"
	"github.com/nqueens/nqueens/internal/task"
	"github.com/nqueens/nqueens/internal/testkit"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// count does a shard, and returns the number of tasks that it had to do.
func count(t testing.TB, dir string, p board.Problem, shard Shard, o strategy.Options) uint64 {
	t.Helper()
	var stats search.Stats
	r := must(Claim(dir, p, o.Unique))
	check(t, r.Load(t.Context()))
	check(t, r.Count(t.Context(), shard, o, search.Watch{Stats: &stats}))
	return stats.Pieces
}

func merge(t testing.TB, dirs ...string) (*Store, Status) {
	t.Helper()
	r := must(Open(dirs...))
	check(t, r.Load(t.Context()))
	return r, must(r.Merge(t.Context(), r.Shards))
}

func logsOf(dir string) []string { return must(filepath.Glob(filepath.Join(dir, "*.log"))) }

func isWrong(err error) bool {
	_, wrong := errors.AsType[*search.WrongError](err)
	return wrong
}

func TestShardsByAnyEnginesAddUp(t *testing.T) {
	random := testkit.Random(1)
	strategies := []strategy.Spec{"auto", "scan", "bitmask", "batch", "join", "tightest", "sat", "sat:nosym", "sat:sequential:single"}
	for i := range 60 {
		p, unique := testkit.Problem(random, 1+i%9), i%2 == 1
		if i < 18 {
			p = board.Problem{N: p.N}
		}
		want := 0
		for _, b := range testkit.BruteForce(p) {
			if !unique || b.Least(p.Symmetries()) {
				want++
			}
		}
		dirs, shards := []string{t.TempDir(), t.TempDir()}, 1+random.IntN(4)
		var tasks uint64
		for index := range shards {
			random.Shuffle(len(p.Blocked), func(i, j int) { p.Blocked[i], p.Blocked[j] = p.Blocked[j], p.Blocked[i] })
			o := strategy.Options{Strategy: strategies[random.IntN(len(strategies))], Jobs: 1 + random.IntN(3), Unique: unique}
			tasks += count(t, dirs[index%2], p, Shard{index, shards}, o)
		}
		if _, got := merge(t, dirs[:min(shards, 2)]...); fmt.Sprint(got.Total) != fmt.Sprint(want) || tasks != uint64(got.Tasks) {
			t.Errorf("%+v, unique %v: %d tasks done and %+v, want %d", p, unique, tasks, got, want)
		}
	}
}

func TestMergeNamesJustTheMissingShards(t *testing.T) {
	dir, p := t.TempDir(), board.Problem{N: 11}
	for _, index := range []int{0, 2, 3, 6} {
		count(t, dir, p, Shard{index, 7}, strategy.Options{})
	}
	if _, s := merge(t, dir); s.Total != nil || Ranges(s.Missing) != "1,4-5" || s.Share < 0.4 || s.Share > 0.75 {
		t.Errorf("%+v", s)
	}
}

func TestAVastRunIsMergedAtOnce(t *testing.T) {
	r := must(Claim(t.TempDir(), board.Problem{N: 32}, false))
	if s := must(r.Merge(t.Context(), 50)); s.Total != nil || s.Tasks != 0 || len(s.Missing) != 50 {
		t.Errorf("%+v", s)
	}
}

// Whatever one byte of a log becomes, and wherever the log ends, no wrong total comes of it.
func TestDamageIsRedoneAndNeverAddedIn(t *testing.T) {
	dir, p := t.TempDir(), board.Problem{N: 8}
	tasks := count(t, dir, p, Shard{}, strategy.Options{})
	log := logsOf(dir)[0]
	whole := must(os.ReadFile(log))
	lastTwo := len(bytes.Join(bytes.SplitAfter(whole, []byte("\n"))[:tasks-2], nil))
	for at := lastTwo; at < len(whole)-1; at++ {
		flipped := slices.Clone(whole)
		flipped[at] ^= 1
		for damaged, content := range [][]byte{whole[:at], flipped} {
			check(t, os.WriteFile(log, content, 0o600))
			if r, s := merge(t, dir); s.Total != nil || len(r.Damaged) != damaged {
				t.Fatalf("byte %d: total %v, damage at %v", at, s.Total, r.Damaged)
			}
			if at%8 != 0 {
				continue
			}
			redone := count(t, dir, p, Shard{}, strategy.Options{})
			if _, s := merge(t, dir); fmt.Sprint(s.Total) != "92" || redone > 2 {
				t.Fatalf("byte %d: %d tasks redone, total %v", at, redone, s.Total)
			}
			check(t, os.Remove(logsOf(dir)[1]))
		}
	}
}

// forge saves a record as a faulty machine would: wrong, but with a good checksum.
func forge(t *testing.T, dir string, change func(*search.Tally, *uint32)) {
	r := must(Open(dir))
	recipe := must(r.recipe(strategy.Options{}))
	first := slices.Collect(r.tasks(t.Context()))[:1]
	check(t, r.begin(0))
	check(t, search.CountTasks(t.Context(), recipe, nil, slices.Values(first), func(tally search.Tally) error {
		mark := markOf(tally.Task, 0)
		change(&tally, &mark)
		return r.journals[0].Append(formatRecord(tally, recipe.Spec, mark, "faulty"))
	}))
	check(t, r.journals[0].Close())
}

func TestWrongRecordsAreCaught(t *testing.T) {
	p, ctx := board.Problem{N: 9}, t.Context()
	offByEight := func(tally *search.Tally, _ *uint32) { tally.Count += 8 }

	dir := t.TempDir()
	count(t, dir, p, Shard{}, strategy.Options{})
	forge(t, dir, func(*search.Tally, *uint32) {})
	if _, s := merge(t, dir, dir); fmt.Sprint(s.Total) != "352" {
		t.Errorf("tasks that were done twice give %v", s.Total)
	}
	forge(t, dir, offByEight)
	if err := must(Open(dir)).Load(ctx); !isWrong(err) || !strings.Contains(err.Error(), "on faulty") {
		t.Errorf("two counts of a task: %v", err)
	}

	for name, change := range map[string]func(*search.Tally, *uint32){
		"another task's queens": func(_ *search.Tally, mark *uint32) { *mark++ },
		"a task past the last":  func(tally *search.Tally, _ *uint32) { tally.Number = 1 << 60 },
	} {
		r := must(Claim(t.TempDir(), p, false))
		forge(t, r.journals[0].Dir, change)
		check(t, r.Load(ctx))
		if _, err := r.Merge(ctx, 0); !isWrong(err) {
			t.Errorf("%s: %v", name, err)
		}
	}

	dir = t.TempDir()
	must(Claim(dir, p, false))
	forge(t, dir, offByEight)
	count(t, dir, p, Shard{}, strategy.Options{})
	r, _ := merge(t, dir)
	if _, err := r.Audit(ctx, 1000, strategy.Options{}, func(float64) {}); !isWrong(err) || !strings.Contains(err.Error(), "but tightest finds") {
		t.Errorf("an audit of every task: %v", err)
	}
	caught := 0
	for seed := range uint64(40) {
		if _, err := r.Audit(ctx, len(r.records)/2, strategy.Options{Seed: seed}, func(float64) {}); err != nil {
			caught++
		}
	}
	if caught < 10 || caught > 30 {
		t.Errorf("%d of 40 audits of half the tasks caught the first", caught)
	}
}

// Stored runs refer to tasks by number, and their shards must fit those of any
// other release. If this fails, mend the code: never change the sums.
func TestTasksAndShardsNeverChange(t *testing.T) {
	corners := []board.Square{{Row: 0, Col: 0}, {Row: 0, Col: 14}, {Row: 14, Col: 0}, {Row: 14, Col: 14}}
	var sums []string
	for _, p := range []board.Problem{
		{N: 8}, {N: 13}, {N: 18}, {N: 21}, {N: 22}, {N: 27}, {N: 32}, {N: 15, Blocked: corners},
		{N: 19, Queens: []board.Square{{Row: 9, Col: 9}}}, {N: 21, Diagonals: []board.Diagonal{{Rising: true, Index: 20}, {Index: 7}}},
		testkit.Completion(testkit.Random(1), 100, 40),
	} {
		sum := crc32.NewIEEE()
		for task, shard := range deal(task.Orbits1(t.Context(), p), 37) {
			if _, _ = fmt.Fprintln(sum, task.Problem.Queens[len(p.Queens):], task.Problem.Blocked, shard); task.Number == 3000 {
				break
			}
		}
		sums = append(sums, fmt.Sprintf("%08x", sum.Sum32()))
	}
	if got := strings.Join(sums, " "); got != "9f71c590 5b6cf1e8 17a721ed 91689b82 14fe7c1d 2bee8069 6ffdd156 ad31488c 2ff17e24 13bca33c 55449367" {
		t.Error(got)
	}
}

func TestVersion1StillOpens(t *testing.T) {
	for name, want := range map[string]string{"whole": "14200", "part": "12"} {
		dir := t.TempDir()
		check(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "version1", name))))
		r, before := merge(t, dir)
		if len(r.Damaged) > 0 || before.Done == 0 || Ranges(before.Missing) != map[string]string{"part": "1"}[name] {
			t.Errorf("%s: damage at %v, %+v", name, r.Damaged, before)
		}
		must(r.Audit(t.Context(), before.Done, strategy.Options{}, func(float64) {}))
		added := count(t, dir, r.Problem, Shard{1, 3}, strategy.Options{Unique: r.Unique})
		if _, after := merge(t, dir); fmt.Sprint(after.Total) != want || before.Done+int(added) != after.Tasks {
			t.Errorf("%s: %d tasks added, %+v", name, added, after)
		}
	}
}

func TestACopyThroughOtherToolsOpens(t *testing.T) {
	from := filepath.Join("testdata", "version1", "whole")
	manifest, log := string(must(os.ReadFile(filepath.Join(from, ManifestName)))), string(must(os.ReadFile(logsOf(from)[0])))
	for _, how := range []string{"CRLF", "BOM", "trailing blanks", "blank lines around"} {
		dir := t.TempDir()
		check(t, os.WriteFile(filepath.Join(dir, ManifestName), []byte(testkit.AsSaved(strings.ReplaceAll(manifest, ",", ",\n  "))[how]), 0o600))
		check(t, os.WriteFile(filepath.Join(dir, "a.log"), []byte(testkit.AsSaved(strings.TrimSpace(log))[how]), 0o600))
		if r, s := merge(t, dir); fmt.Sprint(s.Total) != "14200" || len(r.Damaged) > 0 {
			t.Errorf("%s: %+v, damage at %v", how, s, r.Damaged)
		}
	}
}

func FuzzManifest(f *testing.F) {
	f.Add(must(os.ReadFile(filepath.Join("testdata", "version1", "part", ManifestName))))
	f.Add([]byte(`{"format":"nqueens-run","format_version":1,"tasks":"orbits-1","n":2000000000}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if m, err := parseManifest(text); err == nil {
			if again, err := parseManifest(m.bytes()); err != nil || again.differs(m) != "" || m.problem().Validate() != nil {
				t.Errorf("%+v reads back as %+v: %v", m, again, err)
			}
		}
	})
}

// The records get a good checksum, which a fuzzer would never hit on.
func FuzzRecords(f *testing.F) {
	f.Add("shards\t3\ntask\t0\t00000000\t1\t0.5\tbatch\tnode1\ntask\t18446744073709551615\t0\t1\tNaN\t\t")
	f.Fuzz(func(t *testing.T, log string) {
		r := Store{Problem: board.Problem{N: 6}}
		for i, line := range strings.Split(log, "\n") {
			_ = r.add([]byte(line), journal.Place{Line: i})
		}
		if err := r.settle(); err != nil {
			return
		}
		if s, err := r.Merge(t.Context(), min(r.Shards, 100)); err == nil && (s.Total != nil) != (s.Done == s.Tasks) {
			t.Errorf("%+v", s)
		}
	})
}

// BenchmarkMerge reads and merges the first tasks of n=25, with made-up counts.
func BenchmarkMerge(b *testing.B) {
	for _, tasks := range []uint64{100_000, 1_000_000} {
		b.Run(fmt.Sprint(tasks), func(b *testing.B) {
			dir := b.TempDir()
			r := must(Claim(dir, board.Problem{N: 25}, false))
			check(b, r.begin(1000))
			for t := range r.tasks(b.Context()) {
				if t.Number == tasks {
					break
				}
				check(b, r.journals[0].Append(formatRecord(search.Tally{Task: t, Count: 1 << 30}, "join", markOf(t, 0), "node1")))
			}
			check(b, r.journals[0].Close())
			for b.Loop() {
				if _, s := merge(b, dir); s.Done != int(tasks) {
					b.Fatal(s)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(tasks), "ns/task")
		})
	}
}
