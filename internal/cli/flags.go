package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/kernel"
	"github.com/nqueens/nqueens/internal/run"
	"github.com/nqueens/nqueens/internal/suggest"
	"github.com/nqueens/nqueens/internal/table"
)

// flags holds the value of every flag. A command names the ones that it takes.
type flags struct {
	// The problem.
	queens, blocks []string
	n, m, left     string
	keep           int

	// The search.
	strategies             []string
	solvers                solvers
	unique, check, explain bool
	jobs                   int
	seed                   uint64
	kernel                 string
	timeout                time.Duration

	// The output.
	format, output     string
	stats, quiet, help bool
	limit              int

	// Experiments.
	task, expect, dir, plot          string
	repeat, seeds, samples, parallel int
	memory                           bytesValue

	// Saved counts.
	shard         shardValue
	shards, audit int
	dryRun        bool

	// One command each.
	encoding, cnf, problemArg, from, out string
	all, boards, complete                bool
	count, probes                        int
}

// The two meanings of --format, as a command names them.
const boardFormat, tableFormat = "board format", "table format"

func problemFlags() []string { return []string{"queen", "block", "givens"} }
func outputFlags() []string  { return []string{"output", "timeout", "quiet"} }
func searchFlags() []string {
	return slices.Concat([]string{"strategy", "solver", "unique", "check", "jobs", "seed", "kernel", "stats"}, problemFlags(), outputFlags())
}

// declare returns the flags of a command. Each flag is declared here and nowhere else.
func (f *flags) declare(cmd command) *pflag.FlagSet {
	all := pflag.NewFlagSet("", pflag.ContinueOnError)
	all.StringArrayVarP(&f.strategies, "strategy", "s", nil, "how to search: a `SPEC` from 'nqueens strategies'")
	if slices.Contains(cmd.flags, tableFormat) {
		all.StringVarP(&f.format, "format", "f", "", "table format `NAME`: "+strings.Join(table.Names(), ", "))
	} else {
		all.StringVarP(&f.format, "format", "f", "", "board format `NAME`: "+strings.Join(format.WriterFormats(), ", "))
	}
	all.StringVarP(&f.output, "output", "o", "", "write the result to `FILE`, which is replaced only by a whole result")
	all.StringArrayVar(&f.queens, "queen", nil, "place a queen on `SQ`: ROW,COL from 0, or b4 (repeatable)")
	all.StringArrayVar(&f.blocks, "block", nil, "keep `SQ` empty (repeatable)")
	all.BoolVar(&f.unique, "unique", false, "one board for each class of rotations and reflections")
	all.BoolVar(&f.check, "check", false, "confirm the answer with the other kind of engine, SAT or native")
	all.IntVarP(&f.jobs, "jobs", "j", 0, "use `J` threads for one answer (default: all cores, but 1 in experiments)")
	all.Var((*duration)(&f.timeout), "timeout", "stop after `D`, such as 90s or 2h (in experiments: each run)")
	all.Uint64Var(&f.seed, "seed", 0, "seed `S` for every random choice")
	all.StringVar(&f.kernel, "kernel", "", "vector instructions `NAME`: avx512, avx2 or portable (default: the best)")
	all.BoolVar(&f.stats, "stats", false, "print figures of the search on standard error")
	all.BoolVarP(&f.quiet, "quiet", "q", false, "no notes or progress")
	all.BoolVarP(&f.help, "help", "h", false, "show this help")
	all.IntVar(&f.limit, "limit", 0, "stop after `K`")
	all.StringVar(&f.encoding, "encoding", "", "at-most-one encoding `NAME`: "+strings.Join(encodingNames(), ", "))
	all.StringVar(&f.cnf, "cnf", "", "the `FILE` from 'nqueens encode' that the solver was given")
	all.StringVarP(&f.n, "size", "n", "", "the board size `N`")
	all.StringVar(&f.task, "task", "", "what to time, `TASK`: solve, all or count (default: all on plain boards up to n=16, else solve)")
	all.Var(&f.solvers, "solver", "add a SAT solver, as `NAME=COMMAND`; {cnf}, {out} and {seed} are filled in")
	all.StringVarP(&f.m, "givens", "m", "", "the number `M` of givens to draw, or of a diagonals file's diagonals to use, which are otherwise all")
	all.StringVar(&f.left, "left", "", "for completions, the `K` queens left to place, in place of -m")
	all.IntVarP(&f.keep, "keep", "k", 4, "the `K` squares that each row and column keeps open")
	all.IntVar(&f.count, "count", 1, "write `K` instances")
	all.StringVar(&f.out, "out", "", "write the instances into `DIR`")
	all.BoolVar(&f.explain, "explain", false, "with no solution, print a minimal set of givens that rules every board out")
	all.StringVar(&f.expect, "expect", "", "check against the table of published answers in `FILE`")
	all.IntVar(&f.repeat, "repeat", 1, "do each run `R` times, for the median and the spread")
	all.IntVar(&f.seeds, "seeds", 1, "do each run with `K` seeds, counting up from --seed")
	all.Var(&f.memory, "memory", "stop a run whose resident memory passes `SIZE`, such as 500M or 2G")
	all.IntVar(&f.samples, "samples", 0, "`K` instances for each point (default: 100, or all the files)")
	all.IntVar(&f.parallel, "parallel", 0, "do `P` runs at once (default: 1 in compare, all cores in sweep)")
	all.StringVar(&f.dir, "dir", "", "save finished work in the directory `RUN`, from which the same command resumes")
	all.Var(&f.shard, "shard", "do only share `I/K` of the count, with I from 0; it needs --dir")
	all.IntVar(&f.shards, "shards", 0, "divide the count among `K` jobs")
	all.BoolVar(&f.dryRun, "dry-run", false, "print the script, and neither write nor submit anything")
	all.IntVar(&f.audit, "audit", 0, "recount `K` saved tasks, drawn at random, with another engine")
	all.StringVar(&f.plot, "plot", "", "draw the result in `FILE`, which ends in .svg, .png or .pdf")
	all.IntVar(&f.probes, "probes", 1<<22, "the number `K` of random probes")
	all.BoolVar(&f.all, "all", false, "go on through all solutions")
	all.BoolVar(&f.boards, "boards", false, "show the board at each step")
	all.StringVar(&f.problemArg, "problem", "", "check against `PROBLEM`, a size or an instance file")
	all.BoolVar(&f.complete, "complete", false, "also check that the boards are all the solutions, once each")
	all.StringVar(&f.from, "from", "", "read the boards as `FORMAT`: "+strings.Join(format.ReaderFormats(), ", "))

	set := pflag.NewFlagSet(cmd.name, pflag.ContinueOnError)
	set.SortFlags = false
	set.SetOutput(io.Discard)
	for _, name := range append(cmd.flags, "help") {
		if name == boardFormat || name == tableFormat {
			name = "format"
		}
		set.AddFlag(all.Lookup(name))
	}
	return set
}

func (f *flags) validate(set *pflag.FlagSet) error {
	for _, bound := range []struct {
		flag        string
		least, most int
	}{
		{"limit", 1, math.MaxInt}, {"jobs", 1, 4096}, {"parallel", 1, 4096}, {"count", 1, 1e6},
		{"samples", 1, 1e6}, {"repeat", 1, 1e6}, {"seeds", 1, 1e6}, {"probes", 100, 2e9},
		{"shards", 1, run.MaxShards}, {"audit", 1, math.MaxInt},
	} {
		if value, err := set.GetInt(bound.flag); err != nil || !set.Changed(bound.flag) {
			continue
		} else if value < bound.least {
			return fmt.Errorf("--%s must be at least %d, not %d", bound.flag, bound.least, value)
		} else if value > bound.most {
			return fmt.Errorf("--%s may be at most %d, not %d", bound.flag, bound.most, value)
		}
	}
	if f.kernel == "" {
		return nil
	}
	name, err := suggest.Name("kernel", f.kernel, kernel.Names()...)
	if err == nil && set.Name() != "submit" { // Its nodes may have a kernel that this machine lacks.
		_, err = kernel.Find(name)
	}
	return err
}

// options returns the options for a command that runs one strategy.
func (f *flags) options() (nqueens.Options, error) {
	o := nqueens.Options{Jobs: f.jobs, Seed: f.seed, Kernel: f.kernel, Unique: f.unique, Check: f.check, Solvers: f.solvers}
	if len(f.strategies) == 0 && len(f.solvers) == 1 {
		o.Strategy = nqueens.Strategy(f.solvers[0].Name)
	}
	if len(f.strategies) > 1 || len(f.strategies) == 0 && len(f.solvers) > 1 {
		return o, errors.New("this command takes one strategy; 'nqueens compare' takes several")
	}
	if len(f.strategies) == 1 {
		o.Strategy = nqueens.Strategy(f.strategies[0])
	}
	return o, o.Validate()
}

func flagError(cmd command, set *pflag.FlagSet, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		cause := errors.Unwrap(invalid)
		if flag := invalid.GetFlag(); strings.Contains(flag.Value.Type(), "int") {
			cause = errors.New("expected a whole number in range")
		}
		return fmt.Errorf("--%s %q: %w", invalid.GetFlag().Name, invalid.GetValue(), cause)
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	if n, notNumber := strconv.Atoi(unknown.GetSpecifiedShortnames()); notNumber == nil {
		return board.Problem{N: -n}.Validate()
	}
	var names []string
	set.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if near := suggest.Nearest(unknown.GetSpecifiedName(), names); near != "" {
		return fmt.Errorf("%w; did you mean --%s?", err, near)
	}
	return fmt.Errorf("%w; see 'nqueens help %s'", err, cmd.name)
}

// oneDash catches a long flag with one dash, which would be read as a short flag and its value.
func oneDash(set *pflag.FlagSet, args []string) error {
	for _, arg := range args {
		if arg == "--" {
			break
		}
		if name, _, _ := strings.Cut(arg, "="); strings.HasPrefix(name, "-") && set.Lookup(name[1:]) != nil {
			return fmt.Errorf("unknown flag %s; did you mean -%[1]s?", name)
		}
	}
	return nil
}
