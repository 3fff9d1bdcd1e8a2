package strategy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/internal/engine/program"
	"github.com/nqueens/nqueens/internal/engine/sat"
	"github.com/nqueens/nqueens/internal/engine/sat/formula"
	"github.com/nqueens/nqueens/internal/text"
)

// An Outsider is a user's command, under the name that a Spec calls it by. Experiments store it as JSON.
type Outsider struct {
	Name    string   `json:"name"`
	Command []string `json:"command"`
}

// Added is what a user adds to the built-in strategies and encodings.
type Added struct {
	Solvers  []Outsider `json:"solvers,omitempty"`
	Encoders []Outsider `json:"encoders,omitempty"`
	Programs []Outsider `json:"programs,omitempty"`
}

// All returns the outsiders of every kind.
func (a Added) All() []Outsider { return slices.Concat(a.Solvers, a.Encoders, a.Programs) }

// Specs returns the strategies that put each outsider to work: an encoder with each solver, or else with gini.
func (a Added) Specs() (specs []Spec) {
	solvers := text.Map(a.Solvers, func(s Outsider) string { return s.Name })
	if len(solvers) == 0 && len(a.Encoders) > 0 {
		solvers = []string{string(Gini)}
	}
	for _, solver := range solvers {
		for _, encoder := range a.Encoders {
			specs = append(specs, Spec(solver+":"+encoder.Name))
		}
		if len(a.Encoders) == 0 {
			specs = append(specs, Spec(solver))
		}
	}
	for _, p := range a.Programs {
		specs = append(specs, Spec(p.Name))
	}
	return specs
}

// Without returns a without the outsiders that a strategy uses.
func (a Added) Without(s Spec) Added {
	words := s.words()
	drop := func(from []Outsider, names []string) []Outsider {
		return slices.DeleteFunc(slices.Clone(from), func(o Outsider) bool { return slices.Contains(names, strings.ToLower(o.Name)) })
	}
	return Added{drop(a.Solvers, words[:1]), drop(a.Encoders, words[1:]), drop(a.Programs, words[:1])}
}

// UsedBy returns the outsiders that a strategy runs.
func (a Added) UsedBy(s Spec) []Outsider {
	unused := a.Without(s).All()
	return slices.DeleteFunc(a.All(), func(o Outsider) bool {
		return slices.ContainsFunc(unused, func(other Outsider) bool { return other.Name == o.Name })
	})
}

// validate lets a solver or a program take the place of a known outside one, but of no other strategy.
func (a Added) validate() error {
	var taken []string
	check := func(kind string, outsiders []Outsider, isBuiltIn func(name string) bool, checkCommand func([]string) error) error {
		for _, o := range outsiders {
			name := strings.ToLower(o.Name)
			switch {
			case name == "" || strings.ContainsFunc(name, func(r rune) bool { return r == ':' || unicode.IsControl(r) }) || name != strings.TrimSpace(name):
				return fmt.Errorf("a %s needs a name with no colon in it and no space around it, not %q", kind, o.Name)
			case isBuiltIn(name):
				return fmt.Errorf("%s is a built-in name, and cannot be that of your %s", o.Name, kind)
			case kind != "solver" && slices.Contains(taken, name):
				return fmt.Errorf("the name %s is given twice", o.Name)
			case len(o.Command) == 0:
				return fmt.Errorf("%s %s has no command", kind, o.Name)
			}
			if err := checkCommand(o.Command); err != nil {
				return fmt.Errorf("%s %s: %w", kind, o.Name, err)
			}
			taken = append(taken, name)
		}
		return nil
	}
	isStrategy := func(name string) bool {
		return slices.ContainsFunc(rows(), func(r row) bool { return r.name == name && r.outside.name == "" })
	}
	isOption := func(name string) bool {
		return name == "*" || slices.ContainsFunc(SATOptions(), func(c Choice) bool { return c.Name == name })
	}
	return cmp.Or(
		check("solver", a.Solvers, isStrategy, sat.CheckCommand),
		check("program", a.Programs, isStrategy, program.CheckCommand),
		check("encoder", a.Encoders, isOption, formula.CheckEncoder))
}

// rows returns the strategies, with the user's first.
func (a Added) rows() []row {
	var users []row
	for _, p := range a.Programs {
		r := commandRow(strings.ToLower(p.Name), "the program "+p.Command[0], program.Program{Command: p.Command})
		r.outside = outsideProgram{name: p.Command[0], isUsers: true}
		users = append(users, r)
	}
	for _, s := range slices.Backward(a.Solvers) { // Of two with one name, the later counts.
		r := solverRow(s, program.Program{})
		r.outside.isUsers = true
		users = append(users, r)
	}
	if users == nil {
		return rows()
	}
	return append(users, rows()...)
}
