//go:build unix

package main

import (
	"fmt"
	"slices"
	"strings"
)

const megabyte = 1_000_000

func (l *lab) cases() []benchmark {
	return slices.Concat(l.nativeCases(), l.satCases(), l.hugeCases(), l.hardCases(), l.cliffCases(), l.structuredCases(), l.proofCases(), l.sampleCases(),
		l.experimentCases(), l.countCases(), l.runCases(), l.scaleCases(), l.startCases(), l.ruleCases(), l.classroomCases())
}

func (l *lab) nativeCases() (cases []benchmark) {
	for _, kernel := range []string{"avx512", "avx2"} {
		for _, n := range []string{"17", "18"} {
			words := fmt.Sprintf("count %s -s batch --kernel %s", n, kernel)
			cases = append(cases, benchmark{
				name: words, against: "batch.cpp", ours: l.ours(words, "-j1"), theirs: l.batch(kernel, n), speedup: 1 / 1.15, sameOutput: true,
			})
		}
	}
	versusPlain := func(words, plain string, speedup float64, memory int64) benchmark {
		return benchmark{
			name: words, against: "plain " + plain, ours: l.ours(words, "-j1"), theirs: l.plain(plain), speedup: speedup, memory: memory, sameOutput: true,
		}
	}
	return inGroup("native", append(cases,
		versusPlain("count 16 -s batch --kernel portable", "count 16", 5, 0),
		benchmark{
			name: "count 18 -s batch -j 2", against: "-j 1", ours: l.ours("count 18 -s batch -j2"), theirs: l.ours("count 18 -s batch -j1"),
			speedup: 1.8, memory: 30 * megabyte, sameOutput: true,
		},
		versusPlain("all 15 -f perm", "all 15", 3, 30*megabyte),
		benchmark{name: "all 16 -f perm", ours: l.ours("all 16 -f perm -j1 -o /dev/null"), memory: 30 * megabyte},
		versusPlain("solve 30 -f perm", "first 30", 1, 0),
	))
}

func (l *lab) satCases() []benchmark {
	versusClasp := func(n, strategy string, speedup float64) benchmark {
		words := fmt.Sprintf("count %s -s %s", n, strategy)
		return benchmark{
			name: words, against: "clasp, pairwise", ours: l.ours(words, "-j1"), theirs: l.solver("clasp -n 0 -q", "pairwise", sizes(n)), speedup: speedup,
		}
	}
	return inGroup("sat", []benchmark{
		versusClasp("13", "sat", 8),
		versusClasp("13", "sat:nosym", 2),
		versusClasp("13", "sat:unsteered", 6),
		versusClasp("13", "sat:nosym:unsteered", 1.3),
		versusClasp("14", "sat", 20),
		{
			name: "count 11 --unique -s sat:lex", against: "sat:single", ours: l.ours("count 11 --unique -s sat:lex"),
			theirs: l.ours("count 11 --unique -s sat:single"), speedup: 4, sameOutput: true,
		},
		{
			name: "all 12 -s clasp:own", against: "clasp, printing its models", ours: l.ours("all 12 -s clasp:own:pairwise:rows -f perm"),
			theirs: l.solver("clasp -n 0", "pairwise", sizes("12")), speedup: 1 / 1.5,
		},
		{
			name: "solve 500 -s sat", against: "CaDiCaL, product", ours: l.ours("solve 500 -s sat -j1"),
			theirs: l.solver("cadical -q", "product", sizes("500")), speedup: 8,
		},
		{name: "solve 1000 -s sat", ours: l.ours("solve 1000 -s sat -j1"), memory: 1500 * megabyte},
	})
}

func inGroup(group string, cases []benchmark) []benchmark {
	for i := range cases {
		cases[i].group = group
	}
	return cases
}

func (l *lab) hugeCases() []benchmark {
	const million, tenMillion, bytesPerQueen = "1000000", "10000000", 40
	solve := func(n string) side { return l.ours("solve -f perm", n) }
	verify := func(n string) side { return l.after("solve -f perm "+n, l.path(n), l.ours("verify", l.path(n))) }
	// It reads n from standard input, and writes its board into the current directory.
	millionQueens := command{"sh", "-c", `cd "$1" && echo 1000000 | "$2"`, "sh", l.dir, l.millionQueens}
	const linear = 1.0 / 12 // ten times the size, with room for the caches
	return inGroup("huge", []benchmark{
		{name: "solve 10000000 -f perm", against: "n=1000000", ours: solve(tenMillion), theirs: solve(million), speedup: linear, memory: bytesPerQueen * 10_000_000},
		{name: "verify, n=10000000", against: "n=1000000", ours: verify(tenMillion), theirs: verify(million), speedup: linear, memory: bytesPerQueen * 10_000_000},
		{
			name: "solve 1000000 -s local", against: "Million-Queens", ours: l.ours("solve 1000000 -s local -f perm"),
			theirs: peer("million-queens", l.millionQueens, millionQueens), speedup: 1,
		},
	})
}

func (l *lab) hardCases() (cases []benchmark) {
	blocked := func(n string) set { return l.published("blocked/instances.tar.gz", "blocked/*."+n+".*") }
	for _, c := range []struct {
		name     string
		problems set
		speedup  float64
	}{
		{"50 published, blocked, n=28", blocked("28"), 1},
		{"50 fresh, blocked, n=28", l.generated("blocked -n 28 -m 595 --count 50"), 1},
		{"50 published, blocked, n=56", blocked("56"), 10},
		{"5 fresh, blocked, n=56", l.generated("blocked -n 56 -m 2734 --count 5"), 10},
	} {
		for _, solver := range []string{"cadical -q", "clasp -q"} {
			cases = append(cases, benchmark{
				name: c.name, against: strings.Fields(solver)[0] + ", pairwise", speedup: c.speedup,
				ours: l.oursOn(c.problems, "solve"), theirs: l.solver(solver, "pairwise", c.problems),
			})
		}
	}
	diagonals := func(pattern string) set {
		return l.published("diagonals/diag-21.tar.gz", "diag-21/diag-21-4-"+pattern+".param")
	}
	cases = append(cases, benchmark{
		name: "diagonals, n=21, m=19, id 259", against: "plain count 16", speedup: 15,
		ours: l.oursOn(diagonals("259"), "solve -m 19"), theirs: l.plain("count 16"),
	})
	for _, c := range []struct {
		name, words string
		problems    set
		rivals      []string
	}{
		{"50 published, blocked, n=28", "solve", blocked("28"), []string{"tightest", "sat"}},
		{"50 published, blocked, n=48", "solve", blocked("48"), []string{"tightest"}},
		{"100 published, diagonals, n=21, m=19", "solve -m 19", diagonals("1??"), []string{"batch", "tightest"}},
		{"100 fresh, diagonals, n=19, m=17", "solve", l.generated("diagonals -n 19 -m 17 --count 100"), []string{"batch", "tightest"}},
		{"100 fresh completions, n=176, 30 left", "solve", l.generated("completion -n 176 --left 30 --count 100"), []string{"tightest", "sat"}},
		{"10 fresh completions, n=1000, 500 left", "solve", l.generated("completion -n 1000 -m 500 --count 10"), []string{"local"}},
	} {
		for _, rival := range c.rivals {
			cases = append(cases, benchmark{
				name: "auto on " + c.name, against: rival, speedup: 1 / 1.3,
				ours: l.oursOn(c.problems, c.words), theirs: l.oursOn(c.problems, c.words+" -s "+rival),
			})
		}
	}
	return inGroup("hard", cases)
}

func (l *lab) experimentCases() []benchmark {
	const words = "sweep diagonals -n 10 -m 1..12 --samples 1000 --parallel 1"
	return inGroup("experiment", []benchmark{{name: words, against: "plain count 14", ours: l.ours(words), theirs: l.plain("count 14"), speedup: 0.1}})
}
