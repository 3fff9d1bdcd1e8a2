package cli

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// A flagSet is the flags of one command, and the checks on their values that follow the parsing.
type flagSet struct {
	*pflag.FlagSet
	checks []func() error
	// What every command leaves to the dispatcher, if it takes the flag at all.
	output      string
	timeout     time.Duration
	quiet, help bool
}

func flagsOf(cmd command) *flagSet {
	f := &flagSet{FlagSet: pflag.NewFlagSet(cmd.name, pflag.ContinueOnError)}
	f.SortFlags = false
	f.SetOutput(io.Discard)
	cmd.options.declare(f)
	f.BoolVarP(&f.help, "help", "h", false, "show this help")
	return f
}

func (f *flagSet) declareOutput() {
	f.StringVarP(&f.output, "output", "o", "", "write the result to `FILE`, which is replaced only by a whole result")
}

func (f *flagSet) declareQuiet() { f.BoolVarP(&f.quiet, "quiet", "q", false, "no notes or progress") }

// declareWork declares the flags of every command that may take a while.
func (f *flagSet) declareWork() {
	f.declareOutput()
	f.Var((*duration)(&f.timeout), "timeout", "stop after `D`, such as 90s or 2h")
	f.declareQuiet()
}

// number declares a whole number with bounds, and with its present value as the default.
func (f *flagSet) number(to *int, name, short string, least, most int, usage string) {
	f.VarP((*decimal)(to), name, short, usage)
	f.checks = append(f.checks, func() error {
		switch {
		case f.Changed(name) && *to < least:
			return fmt.Errorf("--%s must be at least %d, not %d", name, least, *to)
		case *to > most:
			return fmt.Errorf("--%s may be at most %d, not %d", name, most, *to)
		}
		return nil
	})
}

const choicesKey = "choices"

// choice declares one of some names, and gives it as they spell it.
func (f *flagSet) choice(to *string, name, short, what string, names []string, usage string) {
	f.StringVarP(to, name, short, "", strings.ReplaceAll(usage, "%s", strings.Join(names, ", ")))
	f.offer(name, names)
	f.checks = append(f.checks, func() (err error) {
		if *to != "" {
			*to, err = suggest.Name(what, *to, names...)
		}
		return err
	})
}

// offer gives the shells some words to complete a flag with.
func (f *flagSet) offer(name string, words []string) {
	f.Lookup(name).Annotations = map[string][]string{choicesKey: words}
}

func (f *flagSet) tableFormat(to *table.Format) {
	var name string
	f.choice(&name, "format", "f", "table format", table.Names(), "table format `NAME`: %s")
	f.checks = append(f.checks, func() (err error) { *to, err = table.Find(name); return err })
}

func (f *flagSet) seed(to *uint64) {
	f.Var((*seedValue)(to), "seed", "seed `S` for every random choice")
}

func (f *flagSet) parse(args []string) error {
	for _, arg := range args {
		if arg == "--" {
			break
		}
		// A long flag with one dash would be read as a short flag and its value.
		if name, _, _ := strings.Cut(arg, "="); strings.HasPrefix(name, "-") && f.Lookup(name[1:]) != nil {
			return fmt.Errorf("unknown flag %s; did you mean -%[1]s?", name)
		}
	}
	if err := f.Parse(args); err != nil || f.help {
		return f.explain(err)
	}
	for _, check := range f.checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (f *flagSet) explain(err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s %q: %w", invalid.GetFlag().Name, invalid.GetValue(), errors.Unwrap(invalid))
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	if n, notNumber := strconv.Atoi(unknown.GetSpecifiedShortnames()); notNumber == nil {
		return board.Problem{N: -n}.Validate()
	}
	var names []string
	f.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if near := suggest.Nearest(unknown.GetSpecifiedName(), names); near != "" {
		return fmt.Errorf("%w; did you mean --%s?", err, near)
	}
	return fmt.Errorf("%w; see 'nqueens help %s'", err, f.Name())
}
