//go:build unix

package main

import (
	"cmp"
	"os"
	"path/filepath"
	"sync"
)

func (l *lab) proofCases() (cases []benchmark) {
	// Of the blocked instances, those with a solution have no proof, and outside programs none to make or check where weights suffice.
	for _, c := range []struct {
		name, words string
		problems    set
		speedup     float64
	}{
		{"n=12", "count", sizes("12"), 10},
		{"the unsatisfiable blocked instances, n=48", "solve", l.published("blocked/instances.tar.gz", "blocked/*.48.*"), 5},
	} {
		dir := func(problem string) string { return l.path(filepath.Base(problem) + ".proof") }
		refuted := sync.OnceValues(func() (names []string, err error) {
			all, err := c.problems()
			for _, name := range all {
				err = cmp.Or(err, l.prepare(c.words, name, "--proof", dir(name)))
				if _, missing := os.Stat(filepath.Join(dir(name), "proof.drat")); missing == nil {
					names = append(names, name)
				}
			}
			return names, err
		})
		onEach := func(commands func(problem string) []command) side {
			return each(refuted, func(problem string) side { return func() ([]command, error) { return commands(problem), nil } })
		}
		formula := func(problem string) string { return filepath.Join(dir(problem), "formula.cnf") }
		cases = append(cases, benchmark{
			name: "writing the proof: " + c.name, against: "CaDiCaL, with a proof", speedup: c.speedup,
			ours: onEach(func(problem string) []command {
				return []command{{"rm", "-rf", l.path("again")}, {l.path("nqueens"), c.words, problem, "-j1", "--proof", l.path("again")}}
			}),
			theirs: onEach(func(problem string) []command {
				return []command{{"cadical", "-q", "--no-binary", formula(problem), l.path("theirs.drat")}}
			}),
		}, benchmark{
			name: "verify --proof: " + c.name, against: "drat-trim", speedup: 1,
			ours: onEach(func(problem string) []command {
				return []command{{l.path("nqueens"), "verify", "--proof", dir(problem)}}
			}),
			theirs: onEach(func(problem string) []command {
				return []command{{"drat-trim", formula(problem), filepath.Join(dir(problem), "proof.drat")}}
			}),
		})
	}
	return inGroup("proof", cases)
}
