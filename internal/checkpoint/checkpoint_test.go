package checkpoint

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math/big"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/search/strategy"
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
func count(t testing.TB, dir string, p board.Problem, shard Shard, o strategy.Options, tasks ...task.Numbering) uint64 {
	t.Helper()
	var stats search.Stats
	r := must(Claim(dir, p, o, cmp.Or(tasks...)))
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
	strategies := []strategy.Spec{"auto", "scan", "bitmask", "batch", "join", "colours", "cells", "turns", "tightest", "sat", "sat:nosym", "sat:sequential:single"}
	for i := range 3 * 72 {
		p, unique := testkit.Problem(random, 1+i%9), i%2 == 1
		if i%72 < 18 {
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
			tasks += count(t, dirs[index%2], p, Shard{index, shards}, o, []task.Numbering{task.Orbits1, task.Colours1, task.Colours2}[i/72])
		}
		if _, got := merge(t, dirs[:min(shards, 2)]...); fmt.Sprint(got.Total) != fmt.Sprint(want) || tasks != uint64(got.Tasks) {
			t.Errorf("%+v, unique %v: %d tasks done and %+v, want %d", p, unique, tasks, got, want)
		}
	}
}

func TestMergeNamesJustTheMissingShards(t *testing.T) {
	dir, p := t.TempDir(), board.Problem{N: 13}
	for _, index := range []int{0, 2, 3, 6} {
		count(t, dir, p, Shard{index, 7}, strategy.Options{})
	}
	if _, s := merge(t, dir); s.Total != nil || Ranges(s.Missing) != "1,4-5" || s.Share < 0.4 || s.Share > 0.75 {
		t.Errorf("%+v", s)
	}
}

func TestAVastRunIsMergedAtOnce(t *testing.T) {
	r := must(Claim(t.TempDir(), board.Problem{N: 32}, strategy.Options{}, ""))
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
func forge(t *testing.T, dir string, change func(*record)) {
	r := must(Open(dir))
	recipe := must(r.recipe(strategy.Options{}))
	first := slices.Collect(r.tasks(t.Context()))[:1]
	check(t, r.begin(0))
	check(t, search.CountTasks(t.Context(), recipe, nil, slices.Values(first), func(tally search.Tally) error {
		saved := r.recordFor(tally.Task)
		saved.count, saved.strategy, saved.host = tally.Count, string(recipe.Spec), "faulty"
		change(&saved)
		return r.journals[0].Append(saved.line())
	}))
	check(t, r.journals[0].Close())
}

func TestWrongRecordsAreCaught(t *testing.T) {
	p, ctx := board.Problem{N: 9}, t.Context()
	offByEight := func(r *record) { r.count += 8 }

	dir := t.TempDir()
	count(t, dir, p, Shard{}, strategy.Options{})
	forge(t, dir, func(*record) {})
	if _, s := merge(t, dir, dir); fmt.Sprint(s.Total) != "352" {
		t.Errorf("tasks that were done twice give %v", s.Total)
	}
	forge(t, dir, offByEight)
	if err := must(Open(dir)).Load(ctx); !isWrong(err) || !strings.Contains(err.Error(), "on faulty") {
		t.Errorf("two counts of a task: %v", err)
	}

	for name, change := range map[string]func(*record){
		"another task's queens": func(r *record) { r.mark++ },
		"another kind of task":  func(r *record) { r.turned = true },
		"a task past the last":  func(r *record) { r.number = 1 << 60 },
	} {
		r := must(Claim(t.TempDir(), p, strategy.Options{}, ""))
		forge(t, r.journals[0].Dir, change)
		check(t, r.Load(ctx))
		if _, err := r.Merge(ctx, 0); !isWrong(err) {
			t.Errorf("%s: %v", name, err)
		}
	}

	dir = t.TempDir()
	must(Claim(dir, p, strategy.Options{}, ""))
	forge(t, dir, offByEight)
	count(t, dir, p, Shard{}, strategy.Options{})
	r, _ := merge(t, dir)
	if _, err := r.Audit(ctx, 1000, strategy.Options{}, func(float64) {}); !isWrong(err) || !strings.Contains(err.Error(), "but cells finds") {
		t.Errorf("an audit of every task: %v", err)
	}
	caught := 0
	for seed := range uint64(40) {
		if _, err := r.Audit(ctx, r.done.size/2, strategy.Options{Seed: seed}, func(float64) {}); err != nil {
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
	problems := []board.Problem{
		{N: 8}, {N: 13}, {N: 18}, {N: 21}, {N: 22}, {N: 27}, {N: 32}, {N: 15, Blocked: corners},
		{N: 19, Queens: []board.Square{{Row: 9, Col: 9}}}, {N: 21, Diagonals: []board.Diagonal{{Rising: true, Index: 20}, {Index: 7}}},
		testkit.Completion(testkit.Random(1), 100, 40),
	}
	for numbering, want := range map[task.Numbering]string{
		task.Orbits1:  "9f71c590 5b6cf1e8 17a721ed 91689b82 14fe7c1d 2bee8069 6ffdd156 ad31488c 2ff17e24 13bca33c 55449367",
		task.Colours1: "19dc25d7 cca3558e d8492041 584c21f6 4e0d36f3 1153f787 b5a60505 d9836bdf 9cc46dd1 0be4a339",
		task.Colours2: "67e63fc9 72a4375f 5b6d3b03 a61c938d 9e9c3d21 fa6fb5fc cb4bac08 5c110bc5 efb96f5f 8ce8857c",
	} {
		var sums []string
		for _, p := range slices.DeleteFunc(slices.Clone(problems), func(p board.Problem) bool { return numbering.Takes(p) != nil }) {
			sum := crc32.NewIEEE()
			for task, shard := range deal(numbering.Tasks(t.Context(), p), 37) {
				if task.Box != nil {
					_, _ = fmt.Fprintln(sum, task.Box.A, task.Box.B, task.Box.C, task.Mark(p))
				}
				if _, _ = fmt.Fprintln(sum, task.Problem.Queens[len(p.Queens):], task.Problem.Blocked, shard); task.Number == 3000 {
					break
				}
			}
			sums = append(sums, fmt.Sprintf("%08x", sum.Sum32()))
		}
		if got := strings.Join(sums, " "); got != want {
			t.Errorf("%s: %s", numbering, got)
		}
	}
}

// Machines that each start a directory for one count must choose alike, in any release.
func TestANewCountAlwaysGetsTheSameNumbering(t *testing.T) {
	var got []task.Numbering
	for left := 20; left >= 16; left-- {
		got = append(got, task.For(testkit.Completion(testkit.Random(1), 20, left)))
	}
	got = append(got, task.For(board.Problem{N: 1}), task.For(testkit.Completion(testkit.Random(1), 33, 32)))
	if fmt.Sprint(got) != "[colours-1 colours-1 colours-1 orbits-1 orbits-1 colours-1 orbits-1]" {
		t.Error(got)
	}
}

func TestStoredRunsStillOpen(t *testing.T) {
	for name, want := range map[string]string{
		"version1/whole": "14200", "version1/part": "12", "version2/whole": "73712", "version2/part": "3320",
		"version3/whole": "44", "version3/part": "50", "colours2/whole": "14200", "colours2/part": "3320",
	} {
		dir := t.TempDir()
		check(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))))
		r, before := merge(t, dir)
		if len(r.Damaged) > 0 || before.Done == 0 || Ranges(before.Missing) != map[string]string{"part": "1"}[path.Base(name)] {
			t.Errorf("%s: damage at %v, %+v", name, r.Damaged, before)
		}
		must(r.Audit(t.Context(), before.Done, strategy.Options{}, func(float64) {}))
		added := count(t, dir, r.Problem, Shard{1, 3}, strategy.Options{Unique: r.Unique})
		if _, after := merge(t, dir); fmt.Sprint(after.Total) != want || before.Done+int(added) != after.Tasks {
			t.Errorf("%s: %d tasks added, %+v", name, added, after)
		}
	}
}

func TestATotalMustFallIntoWholeClasses(t *testing.T) {
	dir, p := t.TempDir(), board.Problem{N: 9}
	must(Claim(dir, p, strategy.Options{}, ""))
	forge(t, dir, func(r *record) { r.count += 4 })
	count(t, dir, p, Shard{}, strategy.Options{})
	r := must(Open(dir))
	check(t, r.Load(t.Context()))
	if s, err := r.Merge(t.Context(), 0); !isWrong(err) || s.Total != nil {
		t.Errorf("got %v, %v", s.Total, err)
	}
}

// The records are made up, and so many that those which were saved twice take several batches.
func TestManyRecordsPass64BitsInLittleMemory(t *testing.T) {
	const tasks = mostHeld + 1000
	r := must(Claim(t.TempDir(), board.Problem{N: 29}, strategy.Options{}, ""))
	check(t, r.begin(0))
	for i := range uint64(2 * tasks) {
		check(t, r.journals[0].Append(record{number: i % tasks, count: 1 << 60}.line()))
	}
	check(t, r.Load(t.Context()))
	if want := new(big.Int).Lsh(big.NewInt(tasks), 60); r.sum.Boards.Cmp(want) != 0 || len(r.done.pages) > 3 {
		t.Errorf("the sum is %v, in %d pages", &r.sum.Boards, len(r.done.pages))
	}
	check(t, r.journals[0].Append(record{number: tasks - 1, count: 1}.line()))
	check(t, r.journals[0].Close())
	if err := r.Load(t.Context()); !isWrong(err) {
		t.Errorf("two counts of a task in the last batch: %v", err)
	}
}

func TestAnAuditTakesAnotherPath(t *testing.T) {
	for _, test := range [][3]string{
		{"colours", "", "cells"}, {"colours", "colours", "cells"}, {"cells", "", "colours"}, {"batch", "join", "cells colours"}, {"colours", "sat", "cells sat"},
	} {
		dir := t.TempDir()
		count(t, dir, board.Problem{N: 8}, Shard{}, strategy.Options{Strategy: strategy.Spec(test[0])}, task.Colours1)
		r, s := merge(t, dir)
		audited := must(r.Audit(t.Context(), s.Done, strategy.Options{Strategy: strategy.Spec(test[1])}, func(float64) {}))
		if got := fmt.Sprint(slices.Sorted(maps.Keys(audited))); got != "["+test[2]+"]" {
			t.Errorf("counted by %s, and %q wanted: audited by %s", test[0], test[1], got)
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
			if again, err := parseManifest(m.bytes()); err != nil || again.differs(m) != "" || m.Problem().Validate() != nil {
				t.Errorf("%+v reads back as %+v: %v", m, again, err)
			}
		}
	})
}

// The records get a good checksum, which a fuzzer would never hit on.
func FuzzRecords(f *testing.F) {
	f.Add("shards\t3\ntask\t0\t00000000\t1\t0.5\tbatch\tnode1\ntask\t18446744073709551615\t0\t1\tNaN\t\t")
	f.Fuzz(func(t *testing.T, log string) {
		r := must(Claim(t.TempDir(), board.Problem{N: 6}, strategy.Options{}, ""))
		check(t, r.begin(0))
		for line := range strings.SplitSeq(log, "\n") {
			check(t, r.journals[0].Append([]byte(line)))
		}
		check(t, r.journals[0].Close())
		if err := r.Load(t.Context()); err != nil {
			return
		}
		if s, err := r.Merge(t.Context(), min(r.Shards, 100)); err == nil && (s.Total != nil) != (s.Done == s.Tasks) {
			t.Errorf("%+v", s)
		}
	})
}

// BenchmarkMerge reads and merges the first tasks of n=29, with made-up counts.
func BenchmarkMerge(b *testing.B) {
	for _, tasks := range []uint64{100_000, 1_000_000} {
		b.Run(fmt.Sprint(tasks), func(b *testing.B) {
			dir := b.TempDir()
			r := must(Claim(dir, board.Problem{N: 29}, strategy.Options{}, ""))
			check(b, r.begin(1000))
			for t := range r.tasks(b.Context()) {
				if t.Number == tasks {
					break
				}
				check(b, r.journals[0].Append(r.recordFor(t).line()))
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
