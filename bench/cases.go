//go:build unix

package main

import (
	"fmt"
	"slices"
)

const megabyte = 1_000_000

func (l *lab) cases() []benchmark { return slices.Concat(l.nativeCases(), l.satCases()) }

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
		versusPlain("count 16 --kernel portable", "count 16", 5, 0),
		benchmark{
			name: "count 18 -j 2", against: "-j 1", ours: l.ours("count 18 -j2"), theirs: l.ours("count 18 -j1"),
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
			name: words, against: "clasp, pairwise", ours: l.ours(words, "-j1"), theirs: l.solver("clasp -n 0 -q", "pairwise", n), speedup: speedup,
		}
	}
	return inGroup("sat", []benchmark{
		versusClasp("13", "sat", 8),
		versusClasp("13", "sat:nosym", 1),
		{
			name: "solve 500 -s sat", against: "CaDiCaL, product", ours: l.ours("solve 500 -s sat -j1"),
			theirs: l.solver("cadical -q", "product", "500"), speedup: 8,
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
