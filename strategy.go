package nqueens

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/suggest"
)

// A Strategy is a name from [Strategies], with options after colons for a SAT
// solver: "bitmask", "sat", "sat:pairwise:single". Empty means "auto".
type Strategy string

// A Choice is a name that a [Strategy] may use, and what it means.
type Choice struct{ Name, About string }

// Strategies lists the names that a [Strategy] may start with.
func Strategies() []Choice {
	var choices []Choice
	for _, m := range methods() {
		choices = append(choices, Choice{m.name, m.about})
	}
	return choices
}

// SATOptions lists what may follow the name of a SAT solver in a [Strategy].
func SATOptions() []Choice {
	var choices []Choice
	for _, o := range satOptions() {
		choices = append(choices, o.Choice)
	}
	return choices
}

// A spec is a parsed Strategy.
type spec struct {
	method
	text                      Strategy
	encoding                  encode.Encoding
	single, nosym, rows, full bool
}

type satOption struct {
	Choice
	group string // a strategy takes one option from each group
	set   func(*spec)
}

func satOptions() []satOption {
	var options []satOption
	for _, e := range encode.Encodings() {
		options = append(options, satOption{Choice{e.Name, "that at-most-one encoding on every line"}, "encoding", func(s *spec) { s.encoding = e }})
	}
	return append(options,
		satOption{Choice{"single", "one solver and its blocking clauses, as in textbooks, in place of cubes"}, "splitting", func(s *spec) { s.single = true }},
		satOption{Choice{"nosym", "cubes without symmetry"}, "splitting", func(s *spec) { s.nosym = true }},
		satOption{Choice{"shuffled", "number the variables by the seed (the default)"}, "numbering", func(*spec) {}},
		satOption{Choice{"rows", "number the variables in board order"}, "numbering", func(s *spec) { s.rows = true }},
		satOption{Choice{"full", "a variable for every square, and the givens as unit clauses"}, "full", func(s *spec) { s.full = true }},
	)
}

func (s Strategy) parse(solvers []Solver) (spec, error) {
	choices := methods()
	for _, solver := range solvers {
		if err := solver.validate(); err != nil {
			return spec{}, err
		}
		choices = append([]method{solver.method()}, choices...)
	}

	text := strings.ToLower(strings.TrimSpace(string(s)))
	if text == "" {
		text = "auto"
	}
	words := strings.Split(text, ":")
	m, err := suggest.Pick("strategy", words[0], choices, func(m method) string { return m.name })
	if err != nil {
		return spec{}, err
	}
	parsed := spec{method: m, text: Strategy(text)}
	if m.kind != satKind && len(words) > 1 {
		return spec{}, fmt.Errorf("strategy %s takes no options: they are for SAT solvers", m.name)
	}
	var chosen []satOption
	for _, word := range words[1:] {
		o, err := suggest.Pick("strategy option", word, satOptions(), func(o satOption) string { return o.Name })
		if err != nil {
			return spec{}, err
		}
		if i := slices.IndexFunc(chosen, func(c satOption) bool { return c.group == o.group && c.Name != o.Name }); i >= 0 {
			return spec{}, fmt.Errorf("strategy options %s and %s exclude each other", chosen[i].Name, o.Name)
		}
		o.set(&parsed)
		chosen = append(chosen, o)
	}
	return parsed, nil
}

func (s spec) encodeOptions(o Options) encode.Options {
	if o.AtMostOne != nil {
		s.encoding = encode.Encoding{Name: "custom", AtMostOne: o.AtMostOne}
	}
	return encode.Options{Encoding: s.encoding, Shuffle: !s.rows, Seed: o.Seed, Full: s.full, Clauses: o.Clauses}
}
