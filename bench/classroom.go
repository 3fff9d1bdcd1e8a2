//go:build unix

package main

import "fmt"

func (l *lab) classroomCases() []benchmark {
	return inGroup("classroom", append(l.completeCases(), l.heuristicCases()...))
}

// heuristicCases times ten seeds in a row, so that no lucky one decides.
func (l *lab) heuristicCases() (cases []benchmark) {
	for _, words := range []string{"solve 100 -s hill", "solve 1000 -s anneal", "solve 50 -s genetic"} {
		bySeed := func(seed string) side { return l.ours(words, "-f", "perm", "--seed", seed) }
		seeds := sizes("0", "1", "2", "3", "4", "5", "6", "7", "8", "9")
		cases = append(cases, benchmark{
			name: fmt.Sprintf("%s, 10 seeds", words), against: "plain count 16", ours: each(seeds, bySeed), theirs: l.plain("count 16"), speedup: 1,
		})
	}
	return cases
}

// completeCases time one large board by each complete search, and dpll's count against gini's.
func (l *lab) completeCases() (cases []benchmark) {
	for _, words := range []string{"solve 60 -s forward", "solve 200 -s forward", "solve 200 -s dlx", "solve 200 -s dpll"} {
		cases = append(cases, benchmark{
			name: words, against: "plain count 16", ours: l.ours(words, "-f", "perm"), theirs: l.plain("count 16"), speedup: 1,
		})
	}
	const count = "count 11 -s dpll"
	return append(cases, benchmark{
		name: count, against: "sat:single", ours: l.ours(count), theirs: l.ours("count 11 -s sat:single"), speedup: 1, sameOutput: true,
	})
}
