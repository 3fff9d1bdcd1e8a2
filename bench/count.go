//go:build unix

package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens/nqueens/backtrack"
)

// countCases race the default counter against its baseline and the public peers. All sides may use symmetry.
func (l *lab) countCases() (cases []benchmark) {
	for _, n := range []int{16, 17, 18, 19, 20, 21, 22, 24} {
		size := strconv.Itoa(n)
		race := func(kernel, against string, theirs side, speedup float64) *benchmark {
			words := fmt.Sprintf("count %d --kernel %s", n, kernel)
			cases = append(cases, benchmark{name: words, against: against, ours: l.ours(words, "-j1"), theirs: theirs, speedup: speedup, memory: 100 * megabyte})
			return &cases[len(cases)-1]
		}
		for _, kernel := range []string{"avx512", "avx2"} {
			speedup := 1.0
			if n >= 20 && kernel == "avx512" {
				speedup = 1.1
			}
			if b := race(kernel, "pairs.cpp", l.pairs(kernel, size), speedup); n > 21 {
				l.sample(b, kernel, n)
			} else {
				b.sameOutput = true
			}
		}
		best, kluev := backtrack.Kernels()[0], strings.ReplaceAll(l.kluev, "%d", size)
		colorSplit := peer("colorsplit", l.colorSplit, command{l.colorSplit, size, size, "-t", "1", "-ckpt", "0", "-p", "0"})
		if speedup := map[int]float64{18: 6, 19: 6, 20: 10, 21: 10}[n]; n <= 21 {
			race(best, "ColorSplit", colorSplit, speedup)
		}
		if n == 18 || n == 19 {
			race("portable", "ColorSplit", colorSplit, 2)
		}
		if n <= 20 {
			race(best, "N-Queens-Count-Sol", peer("kluev", kluev, command{kluev, "1"}), 4)
			race(best, "join", l.ours("count -s join -j1", size), 1).sameOutput = true
		}
	}
	return inGroup("count", append(cases,
		benchmark{name: "count 20 --unique", against: "count 20", ours: l.ours("count 20 --unique -j1"), theirs: l.ours("count 20 -j1"), speedup: 1 / 1.05},
		benchmark{name: "count 20 -j 2", against: "-j 1", ours: l.ours("count 20 -j2"), theirs: l.ours("count 20 -j1"), speedup: 1.9, sameOutput: true},
	))
}

// pairs is the baseline, built for the same instructions as a kernel.
func (l *lab) pairs(kernel, words string) side {
	cpu := map[string]string{"avx512": "native", "avx2": "haswell"}[kernel]
	return l.baseline("pairs.cpp", command{"c++", "-O3", "-std=c++17", "-march=" + cpu}, words)
}

// sample makes a race one of samples: a shard of ours, and the stride of pairs.cpp, which scales its own time up.
// Tasks differ tenfold, so a shard needs some twenty of them.
func (l *lab) sample(b *benchmark, kernel string, n int) {
	shards, stride := map[int]int{22: 11, 24: 61}[n], map[int]int{22: 50, 24: 1000}[n]
	b.ours = l.afresh(b.name, "--dir", l.path("run"), "--shard", fmt.Sprint("1/", shards))
	b.theirs = l.pairs(kernel, fmt.Sprint(n, " ", stride))
	b.name += ", scaled up from samples"
	b.scale = func(ours, theirs *cost) error {
		var boards, seconds float64
		_, err := fmt.Sscanf(theirs.notes, "%g boards, %g s", &boards, &seconds)
		ours.time, theirs.time = ours.time*time.Duration(shards), time.Duration(seconds*float64(time.Second))
		return err
	}
}

// afresh is like ours on one thread, but first removes the directory "run".
func (l *lab) afresh(words string, more ...string) side {
	return func() ([]command, error) {
		commands, err := l.ours(words+" -j1", more...)()
		return append([]command{{"rm", "-rf", l.path("run")}}, commands...), err
	}
}

func (l *lab) runCases() []benchmark {
	var shards []side
	for i := range 16 {
		shards = append(shards, l.afresh("count 20", "--dir", l.path("run"), "--shard", fmt.Sprint(i, "/16")))
	}
	return inGroup("run", []benchmark{
		{name: "count 20 --dir", against: "no --dir", ours: l.afresh("count 20", "--dir", l.path("run")), theirs: l.afresh("count 20"), speedup: 1 / 1.05, sameOutput: true},
		{name: "count 20 --dir, in the tasks of colours-2", against: "colours-1", ours: l.afresh("count 20", "--dir", l.path("run")),
			theirs: l.afresh("count 20", "--dir", l.path("run"), "--tasks", "colours-1"), speedup: 1.3, sameOutput: true},
		{name: "the slowest of 16 shards, n=20", against: "their mean", parts: shards, speedup: 1 / 1.2},
	})
}
