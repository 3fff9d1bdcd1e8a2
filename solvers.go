package nqueens

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/internal/sat"
)

// A Solver is an outside SAT solver, which a [Strategy] can then name. It reads
// DIMACS and prints its answer in any form that package decode reads.
type Solver struct {
	Name string `json:"name"`
	// Command is the program and its arguments; no shell runs it. In them {cnf} is
	// the formula's file, which is added at the end if it is not mentioned. {out} is
	// a file for the answer, in place of standard output, and {seed} is the seed
	// modulo 2,000,000,000.
	Command []string `json:"command"`
}

func knownSolvers() []method {
	known := func(name, command, from string) method {
		m := Solver{name, strings.Fields(command)}.method()
		m.install = from
		return m
	}
	return []method{
		known("cadical", "cadical -q --seed={seed} {cnf}", "the Debian package cadical"),
		known("kissat", "kissat -q --seed={seed} {cnf}", "Kissat from github.com/arminbiere/kissat"),
		known("minisat", "minisat -verb=0 {cnf} {out}", "the Debian package minisat"),
		known("picosat", "picosat -s {seed} {cnf}", "the Debian package picosat"),
		known("cryptominisat", "cryptominisat5 --verb 0 --random {seed} {cnf}", "the Debian package cryptominisat"),
		known("clasp", "clasp --seed={seed} {cnf}", "the Debian package clasp"),
		known("glucose", "glucose -verb=0 -model {cnf}", "Glucose from github.com/audemard/glucose"),
		known("z3", "z3 -dimacs {cnf}", "the Debian package z3"),
	}
}

func (o Solver) method() method {
	m := satMethod(strings.ToLower(o.Name), "the outside SAT solver "+o.Command[0], o.Command)
	m.program = o.Command[0]
	return m
}

func satMethod(name, about string, command []string) method {
	return method{
		name: name, about: about, kind: satKind, split: splitIntoCubes, symmetric: []goal{listing, counting},
		engine: func(s *search) engine { return &sat.Engine{Options: s.spec.encodeOptions(s.Options), Command: command} },
	}
}

// validate lets a solver take the place of a known outside one, but of no other strategy.
func (o Solver) validate() error {
	if o.Name == "" || strings.ContainsFunc(o.Name, func(r rune) bool { return r == ':' || unicode.IsControl(r) }) || o.Name != strings.TrimSpace(o.Name) {
		return fmt.Errorf("a solver needs a name with no colon in it and no space around it, not %q", o.Name)
	}
	if slices.ContainsFunc(methods(), func(m method) bool { return strings.EqualFold(m.name, o.Name) && m.program == "" }) {
		return fmt.Errorf("%s is a built-in strategy, and cannot name a solver", o.Name)
	}
	if len(o.Command) == 0 {
		return fmt.Errorf("solver %s has no command", o.Name)
	}
	return nil
}

// installed reports a missing program, and what to do about it.
func (m method) installed() error {
	if m.program == "" {
		return nil
	}
	_, err := exec.LookPath(m.program)
	switch {
	case err == nil:
		return nil
	case m.install != "":
		return unsupportedf("strategy %s needs the program %s on the PATH; install %s", m.name, m.program, m.install)
	}
	return unsupportedf("solver %s cannot run: %w", m.name, err)
}
