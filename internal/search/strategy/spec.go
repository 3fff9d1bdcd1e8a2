package strategy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine/program"
	"github.com/nqueens/nqueens/internal/engine/sat"
	"github.com/nqueens/nqueens/internal/engine/sat/formula"
	"github.com/nqueens/nqueens/internal/text/suggest"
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
	for _, o := range satOptions(nil) {
		choices = append(choices, o.Choice)
	}
	return choices
}

func (s Spec) words() []string {
	return strings.Split(cmp.Or(strings.ToLower(strings.TrimSpace(string(s))), "auto"), ":")
}

// EachEncoding expands the option *. Cubes would hide the encodings' differences, so it also means single.
func (a Added) EachEncoding(s Spec) (specs []Spec) {
	words := s.words()
	star := slices.Index(words, "*")
	if star < 1 {
		return []Spec{Spec(strings.Join(words, ":"))}
	}
	if !slices.ContainsFunc(words, func(word string) bool { return slices.Contains([]string{"single", "nosym", "cubes", "own"}, word) }) {
		words = append(words, "single")
	}
	for _, o := range satOptions(a.Encoders) {
		if words[star] = o.Name; o.group == "encoding" {
			specs = append(specs, Spec(strings.Join(words, ":")))
		}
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
	options := slices.DeleteFunc(words[1:], func(o string) bool {
		return o == "shuffled" || o == "cubes" || g == Solve && (slices.Contains([]string{"single", "nosym", "cubes", "own"}, o) || strings.HasPrefix(o, "block-"))
	})
	slices.Sort(options)
	return strings.Join(append(words[:1], slices.Compact(options)...), ":")
}

// A parsed is a Spec taken apart.
type parsed struct {
	row
	text                                             Spec
	encoding                                         encode.Encoding
	encoder                                          []string // the user's command that takes the place of an AtMostOne
	blocking                                         sat.Blocking
	single, nosym, cubes, rows, full, own, lex, lean bool
	backend                                          string
	// call returns the row's program. All the engines of a recipe share one answer, which so costs no run any time.
	call func() program.Program
}

type satOption struct {
	Choice
	group string // a strategy takes one option from each group
	set   func(*parsed)
}

func satOptions(encoders []Outsider) []satOption {
	var options []satOption
	for _, e := range encode.Encodings() {
		options = append(options, satOption{Choice{e.Name, "that at-most-one encoding on every line"}, "encoding", func(s *parsed) { s.encoding = e }})
	}
	for _, e := range encoders {
		name := strings.ToLower(e.Name)
		options = append(options, satOption{Choice{name, ""}, "encoding", func(s *parsed) { s.encoding.Name, s.encoder, s.foreign = name, e.Command, true }})
	}
	blocking := func(name, about string, kind sat.Blocking) satOption {
		return satOption{Choice{"block-" + name, "block a board by " + about}, "enumeration", func(s *parsed) { s.blocking = kind }}
	}
	return append(options,
		satOption{Choice{"single", "one solver and its blocking clauses, as in textbooks, in place of cubes"}, "splitting", func(s *parsed) { s.single = true }},
		satOption{Choice{"nosym", "cubes without symmetry"}, "splitting", func(s *parsed) { s.nosym = true }},
		satOption{Choice{"cubes", "cubes and symmetry (the default, unless another option implies single)"}, "splitting", func(s *parsed) { s.cubes = true }},
		blocking("queens", "its queens (the default for one solver)", sat.Queens),
		blocking("squares", "the value of every square", sat.Squares),
		blocking("model", "the value of every variable", sat.Model),
		blocking("minimal", "a minimal set of its queens from which the rest follow (the default for cubes)", sat.Minimal),
		satOption{Choice{"lex", "lex-leader clauses, so that the solver finds only the least board of each class"}, "lex", func(s *parsed) { s.lex = true }},
		satOption{Choice{"lean", "no redundant clauses: at least one queen in each row, but not in each column"}, "lean", func(s *parsed) { s.lean = true }},
		satOption{Choice{"shuffled", "number the variables by the seed (the default)"}, "numbering", func(*parsed) {}},
		satOption{Choice{"rows", "number the variables in board order"}, "numbering", func(s *parsed) { s.rows = true }},
		satOption{Choice{"full", "a variable for every square, and the givens as unit clauses"}, "full", func(s *parsed) { s.full = true }},
		satOption{Choice{"own", "the solver's own enumeration in place of our blocking loop: clasp, picosat, cryptominisat"}, "enumeration", func(s *parsed) { s.own = true }},
	)
}

// parse takes outsiders that have been validated.
func (s Spec) parse(added Added) (parsed, error) {
	words := s.words()
	r, err := suggest.Pick("strategy", words[0], added.rows(), func(r row) string { return r.name })
	if err != nil {
		return parsed{}, err
	}
	spec := parsed{row: r, text: Spec(strings.Join(words, ":"))}
	spec.call = sync.OnceValue(func() program.Program { return r.program(spec.backend) })
	switch {
	case r.hasBackend && len(words) == 2 && words[1] != "" && words[1] != "*":
		spec.backend = words[1]
		return spec, nil
	case r.hasBackend && len(words) > 1:
		return parsed{}, fmt.Errorf("strategy %s takes one option, the name of a solver, as in %[1]s:gecode", r.name)
	case !r.isSAT && len(words) > 1:
		return parsed{}, fmt.Errorf("strategy %s takes no options: they are for SAT solvers", r.name)
	}
	var chosen []satOption
	for _, word := range words[1:] {
		o, err := suggest.Pick("strategy option", word, satOptions(added.Encoders), func(o satOption) string { return o.Name })
		if err != nil {
			return parsed{}, err
		}
		if i := slices.IndexFunc(chosen, func(c satOption) bool { return c.group == o.group && c.Name != o.Name }); i >= 0 {
			return parsed{}, fmt.Errorf("strategy options %s and %s exclude each other", chosen[i].Name, o.Name)
		}
		o.set(&spec)
		chosen = append(chosen, o)
	}
	switch {
	case spec.own && !r.hasOwn:
		return parsed{}, fmt.Errorf("%s has no enumeration of its own that we know; own is for clasp, picosat and cryptominisat, and --program for any other", r.name)
	case spec.encoder != nil && slices.Contains(words[1:], "shuffled"):
		return parsed{}, fmt.Errorf("encoder %s numbers its own variables, so they cannot be shuffled", spec.encoding.Name)
	case spec.encoder != nil && spec.lean:
		return parsed{}, fmt.Errorf("encoder %s makes its own clauses, so lean has none to leave out", spec.encoding.Name)
	}
	// Cubes would hide what these are worth, and symmetry the boards that an encoder loses.
	studied := slices.ContainsFunc(chosen, func(o satOption) bool { return o.group == "enumeration" })
	spec.single = spec.single || (studied || spec.lex || spec.encoder != nil) && !spec.nosym && !spec.cubes
	if !studied && !spec.single {
		spec.blocking = sat.Minimal
	}
	return spec, nil
}

// broken returns the symmetries of the lex-leader clauses, or nil. Numbered tasks have used them up already.
func (s parsed) broken(q request) []board.Symmetry {
	if !s.lex || len(q.options.Clauses) > 0 || q.inTasks() {
		return nil
	}
	return q.problem.Symmetries()
}

func (s parsed) formulas(q request) *formula.Maker {
	n, o := q.problem.N, q.options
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
	return &formula.Maker{Options: encode.Options{Encoding: s.encoding, Shuffle: !s.rows, Seed: o.Seed, Full: s.full, Clauses: o.Clauses, Lean: s.lean, Lex: s.broken(q)}, Encoder: s.encoder}
}
