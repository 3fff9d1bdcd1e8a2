//go:build unix

package main

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"
)

func (l *lab) sampleCases() []benchmark {
	versus := func(words, against string, theirs side, speedup float64) benchmark {
		return benchmark{name: words, against: against, ours: l.ours(words, "-j1"), theirs: theirs, speedup: speedup}
	}
	cases := []benchmark{
		versus("sample 16 --count 10000 -f perm", "all 16 -f perm", l.ours("all 16 -f perm -j1 -o /dev/null"), 1.0/3),
		versus("sample 100 --count 1000 -f perm", "plain count 17", l.plain("count 17"), 1),
		versus("count 16 --by square", "count 16 -s batch", l.ours("count 16 -s batch -j1"), 1.0/32),
		versus("count 17 --by square", "count 17 -s batch", l.ours("count 17 -s batch -j1"), 1.0/34),
	}
	for _, c := range []struct {
		n      string
		margin float64
	}{{"50", 0.03}, {"100", 0.1}} {
		ours := l.ours("estimate -j1 -f csv", c.n)
		cases = append(cases, benchmark{
			name: fmt.Sprintf("estimate %s, scaled to ±%v%%", c.n, 100*c.margin), against: "plain count 17", ours: ours, theirs: l.plain("count 17"), speedup: 1,
			scale: func(ours, _ *cost) error { return scaleTo(c.margin, ours) },
		}, benchmark{
			name: fmt.Sprintf("estimate %s, scaled to ±%v%%", c.n, 100*c.margin), against: "anneal.cpp, likewise", ours: ours, theirs: l.anneal(c.n), speedup: 1,
			scale: func(ours, theirs *cost) error { return cmp.Or(scaleTo(c.margin, ours), scaleTo(c.margin, theirs)) },
		})
	}
	return inGroup("sample", cases)
}

// anneal runs the baseline from many seeds, and prints their mean and its interval as we do.
func (l *lab) anneal(n string) side {
	const script = `for seed in $(seq 200); do "$0" "$1" $((400 * $1 * $1)) $seed; done |
		awk '{ x = log($1); s += x; q += x * x } END { m = s / NR; e = 1.96 * sqrt((q / NR - m * m) / (NR - 1)); printf "solutions,%g,%g,%g\n", exp(m), exp(m - e), exp(m + e) }'`
	return func() ([]command, error) {
		built, err := l.baseline("anneal.cpp", command{"c++", "-O3", "-march=native"}, n)()
		return []command{append(command{"sh", "-c", script}, built[0]...)}, err
	}
}

// scaleTo turns the time of an estimate into that of one with this margin, which shrinks as the root of the time.
func scaleTo(margin float64, c *cost) error {
	var mean, low, high float64
	_, row, _ := strings.Cut(c.output, "solutions,")
	_, err := fmt.Sscanf(row, "%g,%g,%g", &mean, &low, &high)
	c.time = time.Duration(float64(c.time) * math.Pow(math.Log(high/mean)/margin, 2))
	return err
}
