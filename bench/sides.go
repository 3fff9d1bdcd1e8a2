//go:build unix

package main

import (
	"embed"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/backtrack"
)

//go:embed baselines
var baselines embed.FS

// ours returns the side that runs nqueens with these words.
func (l *lab) ours(words string, more ...string) side {
	return func() ([]command, error) {
		c := slices.Concat(command{l.path("nqueens")}, strings.Fields(words), more)
		if i := slices.Index(c, "--kernel"); i >= 0 && !slices.Contains(backtrack.Kernels(), c[i+1]) {
			return nil, unavailable("this CPU lacks " + c[i+1])
		}
		return []command{c}, nil
	}
}

func (l *lab) plain(words string) side {
	return l.baseline("plain.c", command{"cc", "-O3", "-march=native"}, words)
}

func (l *lab) batch(kernel, words string) side {
	cpu := map[string]string{"avx512": "skylake-avx512", "avx2": "haswell"}[kernel]
	if cpu == "" {
		return func() ([]command, error) { return nil, unavailable("batch.cpp needs AVX2") }
	}
	return l.baseline("batch.cpp", command{"c++", "-O3", "-std=c++17", "-march=" + cpu}, words)
}

func (l *lab) baseline(file string, compiler command, words string) side {
	return func() ([]command, error) {
		program := l.path(file + compiler[len(compiler)-1])
		source, err := baselines.ReadFile("baselines/" + file)
		if _, missing := os.Stat(program); err == nil && missing != nil {
			if err = os.WriteFile(l.path(file), source, 0o600); err == nil {
				_, err = l.run(append(compiler, l.path(file), "-o", program))
			}
		}
		return []command{append(command{program}, strings.Fields(words)...)}, err
	}
}

// A set prepares some problems, as arguments for nqueens.
type set func() ([]string, error)

func sizes(n ...string) set { return func() ([]string, error) { return n, nil } }

// published unpacks an archive of the public data, and returns the files that match a pattern.
func (l *lab) published(archive, pattern string) set {
	return func() ([]string, error) {
		if _, err := os.Stat(filepath.Join(l.data, archive)); err != nil {
			return nil, unavailable("it needs -data, the public data sets")
		}
		if _, err := l.run(command{"tar", "-xzf", filepath.Join(l.data, archive), "-C", l.dir}); err != nil {
			return nil, err
		}
		return filepath.Glob(l.path(pattern))
	}
}

func (l *lab) generated(words string) set {
	return func() ([]string, error) {
		dir := l.path(strings.ReplaceAll(words, " ", "_"))
		if err := l.prepare("generate "+words, "--out", dir); err != nil {
			return nil, err
		}
		return filepath.Glob(filepath.Join(dir, "*"))
	}
}

// prepare runs nqueens, untimed.
func (l *lab) prepare(words string, more ...string) error {
	commands, err := l.ours(words, more...)()
	if err == nil {
		_, err = l.run(commands...)
	}
	return err
}

// each returns the side that has a command for each problem.
func each(problems set, one func(problem string) side) side {
	return func() (all []command, err error) {
		names, err := problems()
		for _, name := range names {
			commands, err := one(name)()
			if err != nil {
				return nil, err
			}
			all = append(all, commands...)
		}
		return all, err
	}
}

func (l *lab) oursOn(problems set, words string) side {
	return each(problems, func(problem string) side { return l.ours(words, problem, "-j1") })
}

// solver returns the side that runs an outside solver on the CNF of each problem. Encoding is not timed.
func (l *lab) solver(words, encoding string, problems set) side {
	return each(problems, func(problem string) side {
		return func() ([]command, error) {
			cnf := l.path(filepath.Base(problem) + "." + encoding + ".cnf")
			return []command{append(strings.Fields(words), cnf)}, l.prepare("encode", problem, "--encoding", encoding, "-o", cnf)
		}
	})
}

// after returns a side whose input nqueens must write first.
func (l *lab) after(words, file string, s side) side {
	return func() ([]command, error) {
		if err := l.prepare(words, "-o", file); err != nil {
			return nil, err
		}
		return s()
	}
}

// peer returns the side that runs a program which the user has built, if they gave its path.
func peer(flag, program string, c command) side {
	return func() ([]command, error) {
		if _, err := os.Stat(program); err != nil {
			return nil, unavailable("it needs -" + flag)
		}
		return []command{c}, nil
	}
}
