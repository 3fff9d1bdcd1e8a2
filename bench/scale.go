//go:build unix

package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// scaleCases race each reader and writer against itself at a tenth of the size.
func (l *lab) scaleCases() (cases []benchmark) {
	const linear = 1.0 / 12 // ten times the size, with room for the caches
	for _, c := range []struct {
		name, prepare, work string // in which # is the size, and @ is a path
		usual, tenfold      int
	}{
		{"an instance of 10 times the queens", "generate completion -n #0 -m # -o @", "solve @ -f perm", 10_000, 100_000},
		{"a directory of 10 times the files", "generate completion -n 8 -m 2 --count # --out @", "count @ -j1", 5000, 50_000},
		{"10 times the boards", "all 15 --limit # -o @", "verify @", 100_000, 1_000_000},
		{"a formula of 10 times the squares", "version", "encode # -o /dev/null", 500, 1581},
		{"a result of 10 times the runs", "sweep diagonals -n 6 -m 1..4 --samples # -f json -o @", "report @", 5000, 50_000},
	} {
		at := func(size int) side {
			file := l.path(strings.ReplaceAll(fmt.Sprint(c.name, size), " ", "_"))
			fill := strings.NewReplacer("#", fmt.Sprint(size), "@", file).Replace
			return func() ([]command, error) {
				if err := l.prepare(fill(c.prepare)); err != nil {
					return nil, err
				}
				return l.ours(fill(c.work))()
			}
		}
		cases = append(cases, benchmark{name: c.name, against: "a tenth", ours: at(c.tenfold), theirs: at(c.usual), speedup: linear, memory: 1000 * megabyte})
	}
	return inGroup("scale", cases)
}

func (l *lab) startCases() []benchmark {
	const starts = 200
	repeated := func(s side) side {
		return func() ([]command, error) {
			commands, err := s()
			return slices.Repeat(commands, starts), err
		}
	}
	empty := func() ([]command, error) {
		err := os.WriteFile(l.path("empty.go"), []byte("package main\n\nfunc main() {}\n"), 0o600)
		if err == nil {
			_, err = l.run(command{"go", "build", "-o", l.path("empty"), l.path("empty.go")})
		}
		return []command{{l.path("empty")}}, err
	}
	return inGroup("start", []benchmark{{name: "solve 8, 200 times", against: "an empty Go program", ours: repeated(l.ours("solve 8")), theirs: repeated(empty)}})
}
