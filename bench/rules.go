//go:build unix

package main

// ruleCases time problems under other rules than the classic one.
func (l *lab) ruleCases() []benchmark {
	return inGroup("rules", l.superqueenCases())
}

func (l *lab) superqueenCases() (cases []benchmark) {
	for _, c := range []struct {
		kernel  string
		speedup float64
	}{{"avx512", 15}, {"avx2", 15}, {"portable", 4}} {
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
