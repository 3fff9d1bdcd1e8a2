package strategy

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/sat"
)

// A Solver is an outside SAT solver, as nqueens.Solver describes it. Experiments store it as JSON.
type Solver struct {
	Name    string   `json:"name"`
	Command []string `json:"command"`
}

func knownSolvers() []row {
	known := func(name, command, from string) row {
		r := Solver{name, strings.Fields(command)}.row()
		r.install = from
		return r
	}
	return []row{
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

func (o Solver) row() row {
	r := satRow(strings.ToLower(o.Name), "the outside SAT solver "+o.Command[0], o.Command)
	r.program = o.Command[0]
	return r
}

func satRow(name, about string, command []string) row {
	return row{
		name: name, about: about, can: Finds | Lists | Turns, isSAT: true, cut: intoCubes, symmetric: []Goal{List, Count},
		engine: func(s parsed, q request) engine.Engine {
			return &sat.Engine{Options: s.encodeOptions(q.problem.N, q.options), Command: command}
		},
	}
}

// validate lets a solver take the place of a known outside one, but of no other strategy.
func (o Solver) validate() error {
	if o.Name == "" || strings.ContainsFunc(o.Name, func(r rune) bool { return r == ':' || unicode.IsControl(r) }) || o.Name != strings.TrimSpace(o.Name) {
		return fmt.Errorf("a solver needs a name with no colon in it and no space around it, not %q", o.Name)
	}
	if slices.ContainsFunc(rows(), func(r row) bool { return strings.EqualFold(r.name, o.Name) && r.program == "" }) {
		return fmt.Errorf("%s is a built-in strategy, and cannot name a solver", o.Name)
	}
	if len(o.Command) == 0 {
		return fmt.Errorf("solver %s has no command", o.Name)
	}
	if err := sat.CheckCommand(o.Command); err != nil {
		return fmt.Errorf("solver %s: %w", o.Name, err)
	}
	return nil
}

// Installed reports a strategy whose program is missing.
func (s Spec) Installed(solvers []Solver) error {
	spec, err := s.parse(solvers)
	if err != nil {
		return err
	}
	return spec.installed()
}

// installed reports a missing program, and what to do about it.
func (r row) installed() error {
	if r.program == "" {
		return nil
	}
	_, err := exec.LookPath(r.program)
	switch {
	case err == nil:
		return nil
	case r.install != "":
		return unsupportedf("strategy %s needs the program %s on the PATH; install %s", r.name, r.program, r.install)
	}
	return unsupportedf("solver %s cannot run: %w", r.name, err)
}
