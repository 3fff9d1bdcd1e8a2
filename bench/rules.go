//go:build unix

package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ruleCases time problems under other rules than the classic one.
func (l *lab) ruleCases() []benchmark {
	return inGroup("rules", slices.Concat(
		l.largeBoardCases(), l.superqueenCases(), l.torusCases(), l.frontierCases(), l.puzzleCases(), l.generatorCases(),
	))
}

func (l *lab) superqueenCases() (cases []benchmark) {
	for _, c := range []struct {
		kernel  string
		speedup float64
	}{{"avx512", 15}, {"avx2", 15}, {"portable", 15}} {
		words := "count 18 --piece superqueen --kernel " + c.kernel
		cases = append(cases, benchmark{
			name: words, against: "rules.c", ours: l.ours(words, "-j1"), theirs: l.rules("superqueen 18"), speedup: c.speedup, sameOutput: true,
		})
	}
	return cases
}

func (l *lab) rules(words string) side {
	return l.baseline("rules.c", command{"cc", "-O3", "-march=native"}, words)
}

func (l *lab) torusCases() []benchmark {
	const words = "count 23 --torus"
	theirs := l.baseline("torus.cpp", command{"c++", "-O3", "-std=c++17", "-march=native"}, "23")
	return []benchmark{{name: words, against: "torus.cpp", ours: l.ours(words, "-j1"), theirs: theirs, speedup: 4, sameOutput: true}}
}

func (l *lab) frontierCases() []benchmark {
	semiqueens := func(n string, theirMemory int64) benchmark {
		words := "count " + n + " --piece semiqueen"
		return benchmark{
			name: words, against: "frontier.cpp", speedup: 2, memory: theirMemory, sameOutput: true,
			ours: l.ours(words, "-j1"), theirs: l.baseline("frontier.cpp", command{"c++", "-O3", "-std=c++17", "-march=native"}, n),
		}
	}
	const kings = "count 22 --piece rook+king"
	return []benchmark{
		semiqueens("19", 540*megabyte),
		semiqueens("20", 1000*megabyte),
		{name: kings, against: "plain count 16", ours: l.ours(kings, "-j1"), theirs: l.plain("count 16"), speedup: 1},
	}
}

func (l *lab) largeBoardCases() []benchmark {
	const words = "solve 1000 --piece superqueen"
	return []benchmark{{name: words, against: "plain count 16", ours: l.ours(words, "-j1"), theirs: l.plain("count 16"), speedup: 5}}
}

func (l *lab) generatorCases() []benchmark {
	against := func(name string, ours side) benchmark {
		return benchmark{name: name, against: "plain count 16", ours: ours, theirs: l.plain("count 16"), speedup: 5}
	}
	const many = "generate regions -n 10 --count 100"
	cases := []benchmark{against(many, l.ours(many, "--out", l.path("puzzles")))}
	for _, words := range []string{"generate regions -n 14", "generate regions -n 20"} {
		cases = append(cases, against(words, l.ours(words)))
	}
	return cases
}

func (l *lab) puzzleCases() []benchmark {
	const name = "count the 240 published puzzles"
	ours := l.oursOn(l.levels, "count")
	return []benchmark{
		{name: name, against: "plain count 16", ours: ours, theirs: l.plain("count 16"), speedup: 10},
		{name: name, against: "-s clingo", ours: ours, theirs: l.oursOn(l.levels, "count -s clingo"), speedup: 10, sameOutput: true},
	}
}

// levels writes each published puzzle to a file, and returns their directory.
func (l *lab) levels() ([]string, error) {
	table, err := os.ReadFile(filepath.Join(l.data, "regions", "levels.tsv"))
	if err != nil {
		return nil, unavailable("it needs -data, the public data sets")
	}
	dir := l.path("levels")
	err = os.MkdirAll(dir, 0o700)
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Fields(row)
		grid := strings.ReplaceAll(cells[len(cells)-1], "/", "\n") + "\n"
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, cells[0]+".txt"), []byte(grid), 0o600))
	}
	return []string{dir}, err
}
