package strategy

import (
	"cmp"
	"context"
	"os/exec"
	"strings"

	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/program"
	"github.com/nqueens/nqueens/internal/engine/sat"
	"github.com/nqueens/nqueens/internal/engine/sat/formula"
)

// outsideRows are the outside programs that we know.
func outsideRows() []row {
	solver := func(name, command, from string, own program.Program) row {
		r := solverRow(Outsider{name, strings.Fields(command)}, own)
		r.install = from
		return r
	}
	lister := func(command string, projection encode.Projection, projecting ...string) program.Program {
		return program.Program{Command: strings.Fields(command), Projection: projection, Projecting: projecting, SaysAll: true}
	}
	proving := func(r row, command string) row { r.prover = strings.Fields(command); return r }
	var none program.Program
	clingo := programRow("clingo", "the answer-set solver clingo, on a model of ours", "clingo", func(string) program.Program { return program.Clingo() })
	miniZinc := programRow("minizinc", "MiniZinc, on a constraint model of ours; minizinc:SOLVER chooses its solver", "minizinc",
		func(solver string) program.Program { return program.MiniZinc(context.Background(), solver) })
	clingo.install, miniZinc.install, miniZinc.hasBackend = "the Debian package gringo", "the Debian package minizinc", true
	return []row{
		proving(solver("cadical", "cadical --report=0 --seed={seed} {cnf}", "the Debian package cadical", none),
			"cadical -q --no-binary --seed={seed} {cnf} {out}"),
		proving(solver("kissat", "kissat --seed={seed} {cnf}", "Kissat from github.com/arminbiere/kissat", none),
			"kissat -q --no-binary --seed={seed} {cnf} {out}"),
		solver("minisat", "minisat -verb=1 {cnf} {out}", "the Debian package minisat", none),
		solver("picosat", "picosat -v -s {seed} {cnf}", "the Debian package picosat", lister("picosat --all -s {seed} {cnf}", encode.ProjectNone)),
		solver("cryptominisat", "cryptominisat5 --verb 1 --random {seed} {cnf}", "the Debian package cryptominisat",
			lister("cryptominisat5 --verb 0 --maxsol 2000000000 --random {seed} {cnf}", encode.ProjectInd)),
		solver("clasp", "clasp --stats --seed={seed} {cnf}", "the Debian package clasp",
			lister("clasp --stats --models=0 --seed={seed} {cnf}", encode.ProjectClasp, "--parse-ext", "--project")),
		proving(solver("glucose", "glucose -verb=1 -model {cnf}", "Glucose from github.com/audemard/glucose", none),
			"glucose -verb=0 -certified -certified-output={out} {cnf}"),
		solver("z3", "z3 -st -dimacs {cnf}", "the Debian package z3", none),
		clingo, miniZinc,
	}
}

func solverRow(s Outsider, own program.Program) row {
	r := satRow(strings.ToLower(s.Name), "the outside SAT solver "+s.Command[0], s.Command, own)
	r.needs = s.Command[0]
	return r
}

// satRow is for gini if there is no command. own is how the solver lists by itself, if it can.
func satRow(name, about string, command []string, own program.Program) row {
	return row{
		name: name, about: about, can: Finds | Lists | Turns, isSAT: true, hasOwn: own.Command != nil, cut: intoCubes, symmetric: []Goal{List, Count},
		engine: func(s parsed, q request) engine.Engine {
			maker := s.formulas(q)
			var e engine.Engine = &sat.Engine{Maker: maker, Command: command, Blocking: s.blocking, InCubes: !s.single && q.goal != Solve}
			if s.own && q.goal != Solve {
				e = &program.Engine{Program: own, Formulas: maker}
			}
			if lex := maker.Options.Lex; lex != nil {
				return engine.WithImages(e, lex)
			}
			return e
		},
	}
}

func programRow(name, about, needs string, call func(backend string) program.Program) row {
	return row{
		name: name, about: about, can: Finds | Lists | Counts, needs: needs, program: call,
		engine: func(s parsed, q request) engine.Engine {
			// These have one model for each board, so that a model counter needs no projection.
			const largestPairwise = 50
			o := encode.Options{Encoding: encode.Encoding{Name: "pairwise", AtMostOne: encode.Pairwise}, Seed: q.options.Seed}
			if q.problem.Left() > largestPairwise {
				o.Encoding = encode.Encoding{Name: "commander", AtMostOne: encode.Commander}
			}
			return &program.Engine{Program: s.call(), Formulas: &formula.Maker{Options: o}, One: q.goal == Solve && !q.sifts()}
		},
	}
}

// Installed reports a strategy whose program is missing.
func (s Spec) Installed(added Added) error {
	spec, err := s.parse(added)
	if err != nil {
		return err
	}
	return cmp.Or(spec.installed(), spec.encoderInstalled())
}

// installed reports a missing program, and what to do about it.
func (r row) installed() error {
	if r.needs == "" {
		return nil
	}
	_, err := exec.LookPath(r.needs)
	switch {
	case err == nil:
		return nil
	case r.install != "":
		return unsupportedf("strategy %s needs the program %s on the PATH; install %s", r.name, r.needs, r.install)
	case r.isSAT:
		return unsupportedf("solver %s cannot run: %w", r.name, err)
	}
	return unsupportedf("program %s cannot run: %w", r.name, err)
}

func (s parsed) encoderInstalled() error {
	if s.encoder == nil {
		return nil
	}
	if _, err := exec.LookPath(s.encoder[0]); err != nil {
		return unsupportedf("encoder %s cannot run: %w", s.encoding.Name, err)
	}
	return nil
}

// Version returns the release of the solver that a strategy runs, or "" if it has none or will not say.
// A user's own command is never asked, since it might take the question for something else.
func (s Spec) Version(ctx context.Context, added Added) string {
	spec, err := s.parse(added)
	switch {
	case err == nil && spec.isSAT && spec.needs == "":
		return sat.GiniVersion()
	case err != nil || spec.install == "":
		return ""
	case spec.hasBackend:
		return program.MiniZincVersion(ctx, spec.backend)
	}
	return program.Version(ctx, spec.needs)
}
