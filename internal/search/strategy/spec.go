package strategy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/engine/program"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// A Spec is the name of a strategy, with any options after colons. Empty means "auto".
type Spec string

func (s Spec) words() []string {
	return strings.Split(cmp.Or(strings.ToLower(strings.TrimSpace(string(s))), string(Auto)), ":")
}

// IsAuto reports whether the problem is to choose the strategy.
func (s Spec) IsAuto() bool { return s.words()[0] == string(Auto) }

// Steps says what a heuristic's nodes count, as in "swaps proposed". It is "" for any other strategy.
func (s Spec) Steps() string {
	spec, _ := s.parse(Added{}) // One that only a record knows is no heuristic.
	return spec.steps
}

// A Group is a heading in the list of strategies or of their options.
type Group string

// The groups of strategies.
const (
	Everyday        Group = "Everyday"
	Specialised     Group = "For special problems"
	OneBoard        Group = "For one board"
	Textbook        Group = "From the textbooks"
	Heuristics      Group = "Heuristics from the classroom, for one board"
	OutsideSolvers  Group = "Outside SAT solvers"
	OutsidePrograms Group = "Outside programs"
)

// A Choice is a name that a Spec may use, and what it means.
type Choice struct {
	Name, About string
	Group       Group
}

// Names lists what a Spec may start with, by group, with the everyday ones first.
func Names() (choices []Choice) {
	for _, group := range []Group{Everyday, Specialised, OneBoard, Textbook, Heuristics, OutsideSolvers, OutsidePrograms} {
		for _, r := range rows() {
			if r.group == group {
				choices = append(choices, Choice{r.name, r.about, group})
			}
		}
	}
	return slices.Clip(choices)
}

// A parsed is a Spec taken apart.
type parsed struct {
	row
	text Spec
	sat  satOptions
	// values has a number for each of the row's settings.
	values map[string]float64
	// backend is the solver behind MiniZinc, and miniZinc how to call that.
	backend  string
	miniZinc func() program.Program
}

// parse takes outsiders that have been validated.
func (s Spec) parse(added Added) (parsed, error) {
	words := s.words()
	r, err := suggest.Pick("strategy", words[0], added.rows(), func(r row) string { return r.name })
	if err != nil {
		return parsed{}, err
	}
	spec := parsed{row: r, text: Spec(strings.Join(words, ":"))}
	switch {
	case r.parse != nil:
		err = r.parse(&spec, words[1:], added)
	case len(words) > 1:
		err = fmt.Errorf("strategy %s takes no options: 'nqueens strategies' shows which do", r.name)
	}
	if err != nil {
		return parsed{}, err
	}
	return spec, nil
}
