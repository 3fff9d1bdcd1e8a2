package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// A flagGroup is a heading in the help of a command.
type flagGroup string

const (
	groupMain     flagGroup = "Main flags"
	groupProblem  flagGroup = "Narrowing the problem"
	groupOutput   flagGroup = "Other output"
	groupChecking flagGroup = "Checking the answer"
	groupSaving   flagGroup = "Saving and resuming"
	groupTuning   flagGroup = "How the work is done"
	groupOutside  flagGroup = "Your own programs"
)

// flagGroups returns the groups in the order of the help, with the everyday ones first.
func flagGroups() []flagGroup {
	return []flagGroup{groupMain, groupProblem, groupOutput, groupChecking, groupSaving, groupTuning, groupOutside}
}

// A flagSet is the flags of one command, and the checks on their values that follow the parsing.
// Each flag is declared in its group, as in f.in(groupMain).BoolVar(...).
type flagSet struct {
	*pflag.FlagSet
	groups map[flagGroup]*pflag.FlagSet
	checks []func() error
	// What every command leaves to the dispatcher, if it takes the flag at all.
	output      string
	timeout     time.Duration
	quiet, help bool
	givens      *givenFlags
}

// A groupedFlags is the flags of a command that stand under one heading.
type groupedFlags struct {
	*pflag.FlagSet
	whole *flagSet
}

func (f *flagSet) in(group flagGroup) groupedFlags { return groupedFlags{f.groups[group], f} }

func newFlags(name string) *pflag.FlagSet {
	flags := pflag.NewFlagSet(name, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.SetOutput(io.Discard)
	return flags
}

func flagsOf(cmd command) *flagSet {
	f := &flagSet{FlagSet: newFlags(cmd.name), groups: map[flagGroup]*pflag.FlagSet{}}
	for _, group := range flagGroups() {
		f.groups[group] = newFlags(cmd.name)
	}
	cmd.options.declare(f)
	f.in(groupMain).BoolVarP(&f.help, "help", "h", false, "show this help")
	for _, group := range flagGroups() {
		// AddFlag panics if two groups declare one name, where AddFlagSet would drop the second.
		f.groups[group].VisitAll(f.AddFlag)
	}
	return f
}

func (f *flagSet) declareOutput() {
	f.in(groupMain).StringVarP(&f.output, "output", "o", "",
		"write the result to `FILE`, which is replaced only by a whole result")
}

func (f *flagSet) declareQuiet() {
	f.in(groupOutput).BoolVarP(&f.quiet, "quiet", "q", false, "no notes or progress")
}

// declareWork declares the flags of every command that may take a while.
func (f *flagSet) declareWork() {
	f.declareOutput()
	f.in(groupMain).Var((*duration)(&f.timeout), "timeout", "stop after `D`, such as 90s or 2h")
	f.declareQuiet()
}

// number declares a whole number with bounds, and with its present value as the default.
func (g groupedFlags) number(to *int, name, short string, least, most int, usage string) {
	g.VarP((*decimal)(to), name, short, usage)
	g.whole.checks = append(g.whole.checks, func() error {
		switch {
		case g.Changed(name) && *to < least:
			return fmt.Errorf("--%s must be at least %d, not %d", name, least, *to)
		case *to > most:
			return fmt.Errorf("--%s may be at most %d, not %d", name, most, *to)
		}
		return nil
	})
}

const choicesKey = "choices"

// choice declares one of some names, and gives it as they spell it.
func (g groupedFlags) choice(to *string, name, short, what string, names []string, usage string) {
	g.StringVarP(to, name, short, "", strings.ReplaceAll(usage, "%s", strings.Join(names, ", ")))
	g.offer(name, names)
	g.whole.checks = append(g.whole.checks, func() (err error) {
		if *to != "" {
			*to, err = suggest.Name(what, *to, names...)
		}
		return err
	})
}

// offer gives the shells some words to complete a flag with.
func (g groupedFlags) offer(name string, words []string) {
	g.Lookup(name).Annotations = map[string][]string{choicesKey: words}
}

func (f *flagSet) tableFormat(to *table.Format) {
	var name string
	f.in(groupMain).choice(&name, "format", "f", "table format", table.Names(), "table format `NAME`: %s")
	f.checks = append(f.checks, func() (err error) { *to, err = f.findTableFormat(name); return err })
}

// findTableFormat takes HTML if no format is named, and -o names a page.
func (f *flagSet) findTableFormat(name string) (table.Format, error) {
	suffix := strings.ToLower(filepath.Ext(f.output))
	if name == "" && (suffix == ".html" || suffix == ".htm") {
		name = table.HTML
	}
	return table.Find(name)
}

func (f *flagSet) seed(to *uint64) {
	f.in(groupTuning).Var((*seedValue)(to), "seed", "seed `S` for every random choice")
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
