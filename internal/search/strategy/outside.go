package strategy

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/program"
	"github.com/nqueens/nqueens/internal/engine/sat"
	"github.com/nqueens/nqueens/internal/engine/sat/formula"
	"github.com/nqueens/nqueens/internal/sys/process"
)

// A knownSolver is an outside SAT solver whose commands we know.
type knownSolver struct {
	name, source, command string
	// prover writes DRAT, and lister lists the models by itself, if the solver can.
	prover, lister string
	// The lister needs a projection line and these flags where a board has several models.
	projection encode.Projection
	projecting []string
	// seeded says that its seed alone changes the search. The others have none, or use it only now and then in a long one.
	seeded bool
}

// outsideRows are the outside programs that we know.
func outsideRows() (all []row) {
	for _, solver := range []knownSolver{
		{
			name: "cadical", source: "the Debian package cadical", command: "cadical --report=0 --seed={seed} {cnf}",
			prover: "cadical -q --no-binary --seed={seed} {cnf} {out}",
		},
		{
			name: "kissat", source: "Kissat from github.com/arminbiere/kissat", command: "kissat --seed={seed} {cnf}",
			prover: "kissat -q --no-binary --seed={seed} {cnf} {out}",
		},
		{name: "minisat", source: "the Debian package minisat", command: "minisat -verb=1 {cnf} {out}"},
		{
			name: "picosat", source: "the Debian package picosat", command: "picosat -v -s {seed} {cnf}",
			lister: "picosat --all -s {seed} {cnf}", projection: encode.ProjectNone, seeded: true,
		},
		{
			name: "cryptominisat", source: "the Debian package cryptominisat", command: "cryptominisat5 --verb 1 --random {seed} {cnf}",
			lister: "cryptominisat5 --verb 0 --maxsol 2000000000 --random {seed} {cnf}", projection: encode.ProjectInd,
		},
		{
			name: "clasp", source: "the Debian package clasp", command: "clasp --stats --seed={seed} {cnf}",
			lister: "clasp --stats --models=0 --seed={seed} {cnf}", projection: encode.ProjectClasp,
			projecting: []string{"--parse-ext", "--project"}, seeded: true,
		},
		{
			name: "glucose", source: "Glucose from github.com/audemard/glucose", command: "glucose -verb=1 -model {cnf}",
			prover: "glucose -verb=0 -certified -certified-output={out} {cnf}",
		},
		{name: "z3", source: "the Debian package z3", command: "z3 -st -dimacs sat.random_seed={seed} {cnf}", seeded: true},
	} {
		all = append(all, solver.row())
	}
	return append(all, clingoRow(), miniZincRow(),
		lpRow("highs", "HiGHS", "the conda-forge package highs", program.HiGHS()),
		lpRow("cbc", "CBC", "the Debian package coinor-cbc", program.CBC()))
}

func (k knownSolver) row() row {
	var lister program.Program
	if k.lister != "" {
		lister = program.Program{Command: strings.Fields(k.lister), Projection: k.projection, Projecting: k.projecting, SaysAll: true}
	}
	r := solverRow(Outsider{k.name, strings.Fields(k.command)}, lister)
	r.outside.source, r.outside.version = k.source, askVersion
	if !k.seeded {
		withoutSeed := []string{k.name}
		r.help = func(spec parsed, q request) Help { return spec.satHelp(withoutSeed, q) }
	}
	if k.prover != "" {
		r.outside.prover = strings.Fields(k.prover)
	}
	return r
}

func askVersion(ctx context.Context, spec parsed) string {
	return program.Version(ctx, spec.outside.name)
}

func clingoRow() row {
	r := commandRow("clingo", "the answer-set solver clingo, on a model of ours", program.Clingo())
	r.outside = outsideProgram{name: "clingo", source: "the Debian package gringo", version: askVersion}
	return r
}

func lpRow(name, title, source string, p program.Program) row {
	r := commandRow(name, "the integer-programming solver "+title+", on the 0-1 model; one board", p)
	r.outside = outsideProgram{name: name, source: source, version: askVersion}
	return r
}

func miniZincRow() row {
	r := programRow("minizinc", "MiniZinc, on a constraint model of ours; minizinc:SOLVER chooses its solver",
		func(spec parsed) program.Program { return spec.miniZinc() })
	r.outside = outsideProgram{
		name: "minizinc", source: "the Debian package minizinc",
		version: func(ctx context.Context, spec parsed) string { return program.MiniZincVersion(ctx, spec.backend) },
	}
	r.parse = func(spec *parsed, options []string, _ Added) error {
		if len(options) > 1 || len(options) == 1 && (options[0] == "" || options[0] == "*") {
			return fmt.Errorf("strategy %s takes one option, the name of a solver, as in %[1]s:gecode", spec.name)
		}
		spec.backend = cmp.Or(options...)
		// The solver is asked for its flags as the recipe is made, and so outside the time of a run.
		spec.miniZinc = sync.OnceValue(func() program.Program { return program.MiniZinc(context.Background(), spec.backend) })
		return nil
	}
	return r
}

func solverRow(s Outsider, lister program.Program) row {
	r := satRow(strings.ToLower(s.Name), "the outside SAT solver "+s.Command[0], s.Command, lister)
	r.outside.name = s.Command[0]
	return r
}

// satRow is for gini if there is no command. The lister is how the solver lists by itself, if it can.
func satRow(name, about string, command []string, lister program.Program) row {
	return row{
		name: name, about: about, group: OutsideSolvers,
		can: Lists | SearchesSymmetric | SolvesCNF, rules: anyRule,
		parse: func(spec *parsed, options []string, added Added) error {
			return spec.sat.parse(options, added.Encoders, name, lister.Command != nil)
		},
		engine: func(spec parsed, q request) engine.Engine {
			o, maker := spec.sat, spec.sat.formulas(q)
			var e engine.Engine = &sat.Engine{Maker: maker, Command: command, Blocking: o.blocking, Steered: spec.steers(command, q)}
			if o.own && q.goal != Solve {
				e = &program.Engine{Program: lister, Formulas: maker}
			}
			return withLexImages(e, maker)
		},
		help: func(spec parsed, q request) Help { return spec.satHelp(command, q) },
		cut:  intoCubes, cutsBySymmetry: []Goal{List, Count},
		checkers: checkersOfSAT,
	}
}

// commandRow is for a program whose command is known in advance.
func commandRow(name, about string, p program.Program) row {
	r := programRow(name, about, func(parsed) program.Program { return p })
	if p.SolvesLP() {
		// It neither lists nor counts, so the engine's Count is hidden.
		whole := r.engine
		r.can, r.engine = 0, func(spec parsed, q request) engine.Engine { return struct{ engine.Engine }{whole(spec, q)} }
	}
	return r
}

func programRow(name, about string, call func(parsed) program.Program) row {
	return row{
		name: name, about: about, group: OutsidePrograms,
		can: Lists | Counts, rules: anyRule,
		help: func(spec parsed, q request) Help {
			return Help{Seeded: call(spec).Seeded(q.goal == Solve && !q.hasDemands())}
		},
		engine: func(spec parsed, q request) engine.Engine {
			// These have one model for each board, so that a model counter needs no projection.
			o := encode.Options{Encoding: encode.Encoding{Name: "pairwise", AtMostOne: encode.Pairwise}, Seed: q.options.Seed}
			if q.problem.Left() > largestPairwise {
				o.Encoding = encode.Encoding{Name: "commander", AtMostOne: encode.Commander}
			}
			return &program.Engine{Program: call(spec), Formulas: &formula.Maker{Options: o}, One: q.goal == Solve && !q.hasDemands()}
		},
	}
}

// Installed reports a strategy whose program is missing.
func (s Spec) Installed(added Added) error {
	spec, err := s.parse(added)
	if err != nil {
		return err
	}
	return cmp.Or(spec.installed(), spec.sat.encoderInstalled())
}

// installed reports a missing program, and what to do about it.
func (r row) installed() error {
	if r.outside.name == "" {
		return nil
	}
	err := process.Find(r.outside.name)
	switch {
	case err == nil:
		return nil
	case r.outside.source != "":
		return unsupportedf("strategy %s needs the program %s on the PATH; install %s", r.name, r.outside.name, r.outside.source)
	case r.can.Has(SolvesCNF):
		return unsupportedf("solver %s cannot run: %w", r.name, err)
	}
	return unsupportedf("program %s cannot run: %w", r.name, err)
}

func (o satOptions) encoderInstalled() error {
	if o.encoder == nil {
		return nil
	}
	if err := process.Find(o.encoder[0]); err != nil {
		return unsupportedf("encoder %s cannot run: %w", o.encoding.Name, err)
	}
	return nil
}

// Version returns the release of the solver that a strategy runs, or "" if it has none or will not say.
func (s Spec) Version(ctx context.Context, added Added) string {
	spec, err := s.parse(added)
	if err != nil || spec.outside.version == nil {
		return ""
	}
	return spec.outside.version(ctx, spec)
}
