package experiment

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"

	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/process"
	"github.com/nqueens/nqueens/internal/text"
)

// A definition is what the name of a strategy stands for at one time. An empty part is absent, or was not recorded.
type definition struct {
	hash    string // of the user's commands and their files
	version string // of a solver that we know
}

func (r Run) definition() definition { return definition{r.Definition, r.SolverVersion} }

// matches is true unless the two are known to differ.
func (d definition) matches(other definition) bool {
	return mayBeEqual(d.hash, other.hash) && mayBeEqual(d.version, other.version)
}

func mayBeEqual(one, two string) bool { return one == "" || two == "" || one == two }

// define finds out what each strategy of the schedule stands for now.
func (e *Experiment) define(ctx context.Context) error {
	e.definitions = map[strategy.Spec]definition{}
	specs := e.Strategies
	if len(specs) == 0 { // The default rivals are our own, and have no more to them than the release.
		specs = append(e.Specs(), e.EachEncoding(strategy.Gini+":*")...)
	}
	for _, spec := range specs {
		hash, err := hashOfCommands(e.UsedBy(spec))
		if err != nil {
			return fmt.Errorf("strategy %s: %w", spec, err)
		}
		d := definition{hash: hash}
		if e.Goal != strategy.Encode {
			d.version = spec.Version(ctx, e.Added)
		}
		e.definitions[spec] = d
	}
	return nil
}

// isCurrent reports whether a saved run was made by what its strategy stands for now.
func (e *Experiment) isCurrent(r Run) bool { return r.definition().matches(e.definitions[r.Strategy]) }

// defined fills in what the run's strategy stands for.
func (e *Experiment) defined(r Run) Run {
	d := e.definitions[r.Strategy]
	r.Definition, r.SolverVersion = d.hash, d.version
	return r
}

// hashOfCommands covers their words, their programs, and every file that they name. It is "" for no commands.
func hashOfCommands(outsiders []strategy.Outsider) (string, error) {
	if len(outsiders) == 0 {
		return "", nil
	}
	hash := sha256.New()
	for _, o := range outsiders {
		_, _ = fmt.Fprintf(hash, "%q\n", o.Command) // A hash takes any bytes.
		for _, path := range process.Files(text.Map(o.Command, withoutOutputs)) {
			if err := copyFile(hash, path); err != nil && !os.IsPermission(err) { // A program may be run without being read.
				return "", err
			}
		}
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil)), nil
}

var redirection = text.Pattern(`>+\s*("[^"]*"|'[^']*'|[^\s;|&]+)`)

// withoutOutputs drops the files that a script for a shell writes to, since a log changes with every run.
func withoutOutputs(word string) string { return redirection().ReplaceAllString(word, " ") }

// copyFile passes over directories and devices.
func copyFile(to io.Writer, path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = io.Copy(to, file)
	return err
}
