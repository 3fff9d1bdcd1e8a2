package strategy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/suggest"
)

// A Spec is the name of a strategy, with options after colons for a SAT solver. Empty means "auto".
type Spec string

// A Choice is a name that a Spec may use, and what it means.
type Choice struct{ Name, About string }

// Names lists what a Spec may start with.
func Names() (choices []Choice) {
	for _, r := range rows() {
		choices = append(choices, Choice{r.name, r.about})
	}
	return choices
}

// SATOptions lists what may follow the name of a SAT solver.
func SATOptions() (choices []Choice) {
	for _, o := range satOptions() {
		choices = append(choices, o.Choice)
	}
	return choices
}

func (s Spec) words() []string {
	return strings.Split(cmp.Or(strings.ToLower(strings.TrimSpace(string(s))), "auto"), ":")
}

// EachEncoding expands the option *. Cubes would hide the encodings' differences, so it also means single.
func EachEncoding(s Spec) (specs []Spec) {
	words := s.words()
	star := slices.Index(words, "*")
	if star < 1 {
		return []Spec{Spec(strings.Join(words, ":"))}
	}
	if !slices.Contains(words, "single") && !slices.Contains(words, "nosym") {
		words = append(words, "single")
	}
	for _, e := range encode.Encodings() {
		words[star] = e.Name
		specs = append(specs, Spec(strings.Join(words, ":")))
	}
	return specs
}

// Method is the same for two strategies, other than auto, that reach a goal by one
// engine in one way. The answer of one is then no confirmation of the other's.
func Method(s Spec, g Goal) string {
	words := s.words()
	if i := slices.IndexFunc(rows(), func(r row) bool { return r.name == words[0] }); i >= 0 {
		words[0] = rows()[i].forGoal(g).name
	}
	options := slices.DeleteFunc(words[1:], func(o string) bool { return o == "shuffled" || g == Solve && (o == "single" || o == "nosym") })
	slices.Sort(options)
	return strings.Join(append(words[:1], slices.Compact(options)...), ":")
}

// A parsed is a Spec taken apart.
type parsed struct {
	row
	text                      Spec
	encoding                  encode.Encoding
	single, nosym, rows, full bool
}

type satOption struct {
	Choice
	group string // a strategy takes one option from each group
	set   func(*parsed)
}

func satOptions() []satOption {
	var options []satOption
	for _, e := range encode.Encodings() {
		options = append(options, satOption{Choice{e.Name, "that at-most-one encoding on every line"}, "encoding", func(s *parsed) { s.encoding = e }})
	}
	return append(options,
		satOption{Choice{"single", "one solver and its blocking clauses, as in textbooks, in place of cubes"}, "splitting", func(s *parsed) { s.single = true }},
		satOption{Choice{"nosym", "cubes without symmetry"}, "splitting", func(s *parsed) { s.nosym = true }},
		satOption{Choice{"shuffled", "number the variables by the seed (the default)"}, "numbering", func(*parsed) {}},
		satOption{Choice{"rows", "number the variables in board order"}, "numbering", func(s *parsed) { s.rows = true }},
		satOption{Choice{"full", "a variable for every square, and the givens as unit clauses"}, "full", func(s *parsed) { s.full = true }},
	)
}

func (s Spec) parse(solvers []Solver) (parsed, error) {
	choices := rows()
	for _, solver := range solvers {
		if err := solver.validate(); err != nil {
			return parsed{}, err
		}
		choices = append([]row{solver.row()}, choices...)
	}

	words := s.words()
	r, err := suggest.Pick("strategy", words[0], choices, func(r row) string { return r.name })
	if err != nil {
		return parsed{}, err
	}
	spec := parsed{row: r, text: Spec(strings.Join(words, ":"))}
	if !r.isSAT && len(words) > 1 {
		return parsed{}, fmt.Errorf("strategy %s takes no options: they are for SAT solvers", r.name)
	}
	var chosen []satOption
	for _, word := range words[1:] {
		o, err := suggest.Pick("strategy option", word, satOptions(), func(o satOption) string { return o.Name })
		if err != nil {
			return parsed{}, err
		}
		if i := slices.IndexFunc(chosen, func(c satOption) bool { return c.group == o.group && c.Name != o.Name }); i >= 0 {
			return parsed{}, fmt.Errorf("strategy options %s and %s exclude each other", chosen[i].Name, o.Name)
		}
		o.set(&spec)
		chosen = append(chosen, o)
	}
	return spec, nil
}

func (s parsed) encodeOptions(n int, o Options) encode.Options {
	if o.AtMostOne != nil {
		s.encoding = encode.Encoding{Name: "custom", AtMostOne: o.AtMostOne}
	}
	if o.Symmetry != board.Identity {
		o.Clauses = slices.Clip(o.Clauses)
		for i := range n * n { // A queen needs its image.
			squares := []board.Square{{Row: i / n, Col: i % n}, o.Symmetry.Square(board.Square{Row: i / n, Col: i % n}, n)}
			o.Clauses = append(o.Clauses, encode.Clause{Empty: squares[:1], Queen: squares[1:]})
		}
	}
	return encode.Options{Encoding: s.encoding, Shuffle: !s.rows, Seed: o.Seed, Full: s.full, Clauses: o.Clauses}
}
