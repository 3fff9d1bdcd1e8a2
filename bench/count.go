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
			if n >= 20 {
				speedup = map[string]float64{"avx512": 2, "avx2": 1.3}[kernel]
			}
			if b := race(kernel, "colours.cpp", l.colours(size), speedup); n > 21 {
				l.sample(b, n)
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

func (l *lab) colours(words string) side {
	return l.baseline("colours.cpp", command{"c++", "-O3", "-std=c++17", "-march=haswell"}, words)
}

// sample makes a race one of samples: a shard of ours, and the strides of colours.cpp, which scales its own time up.
// Tasks differ tenfold, so a shard needs some twenty of them.
func (l *lab) sample(b *benchmark, n int) {
	shards, strides := map[int]int{22: 11, 24: 61}[n], map[int]string{22: "3 7", 24: "13 29"}[n]
	b.ours, b.theirs = l.afresh(b.name, "--dir", l.path("run"), "--shard", fmt.Sprint("1/", shards)), l.colours(fmt.Sprint(n, " ", strides))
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
		{name: "the slowest of 16 shards, n=20", against: "their mean", parts: shards, speedup: 1 / 1.2},
	})
}
