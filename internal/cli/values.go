package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/shlex"

	"github.com/nqueens/nqueens"
)

// The types of flag values that pflag lacks.

// A duration also takes a bare number, as seconds.
type duration time.Duration

func (d *duration) Type() string { return "duration" }

func (d *duration) String() string {
	if *d == 0 {
		return ""
	}
	return time.Duration(*d).String()
}

func (d *duration) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	parsed, err := time.ParseDuration(text)
	if err != nil || parsed <= 0 {
		return errors.New("expected a time above zero, such as 90s, 5m or 2h")
	}
	*d = duration(parsed)
	return nil
}

type solvers []nqueens.Solver

func (s *solvers) Type() string   { return "solver" }
func (s *solvers) String() string { return "" }

func (s *solvers) Set(text string) error {
	name, line, found := strings.Cut(text, "=")
	if !found {
		return errors.New("expected NAME=COMMAND")
	}
	if slices.ContainsFunc(*s, func(other nqueens.Solver) bool { return strings.EqualFold(other.Name, strings.TrimSpace(name)) }) {
		return errors.New("two solvers have that name")
	}
	command, err := shlex.Split(line)
	*s = append(*s, nqueens.Solver{Name: strings.TrimSpace(name), Command: command})
	return err
}
