package strategy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine/sat"
	"github.com/nqueens/nqueens/internal/sys/process"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// saysHowToSplit reports whether an option settles the choice between one solver and cubes.
func saysHowToSplit(word string) bool {
	return slices.Contains([]string{"single", "nosym", "cubes", "own"}, word)
}

// satOptions are what follows the name of a SAT solver. Any other strategy has the zero value.
type satOptions struct {
	encoding encode.Encoding
	encoder  []string // the user's command that takes the place of an AtMostOne
	blocking sat.Blocking

	single, nosym, cubes, own bool
	rows, full, lex, lean     bool
	unsteered                 bool
}

// The groups of SAT options. A strategy takes one option from each, but any of the further clauses.
const (
	encodings    Group = "SAT options for the encoding"
	splittings   Group = "SAT options for splitting"
	enumerations Group = "SAT options for enumeration"
	numberings   Group = "SAT options for numbering"
	steerings    Group = "SAT options for steering"
	moreClauses  Group = "SAT options for further clauses"
)

type satOption struct {
	Choice
	set func(*satOptions)
}

func allSATOptions(encoders []Outsider) (all []satOption) {
	add := func(group Group, name, about string, set func(*satOptions)) {
		all = append(all, satOption{Choice{name, about, group}, set})
	}
	for _, e := range encode.Encodings() {
		add(encodings, e.Name, "that at-most-one encoding on every line", func(o *satOptions) { o.encoding = e })
	}
	for _, e := range encoders {
		name := strings.ToLower(e.Name)
		add(encodings, name, "", func(o *satOptions) { o.encoding.Name, o.encoder = name, e.Command })
	}
	add(splittings, "single", "one solver and its blocking clauses, as in textbooks, in place of cubes", func(o *satOptions) { o.single = true })
	add(splittings, "nosym", "cubes without symmetry", func(o *satOptions) { o.nosym = true })
	add(splittings, "cubes", "cubes and symmetry (the default, unless another option implies single)", func(o *satOptions) { o.cubes = true })
	blocking := func(name, about string, kind sat.Blocking) {
		add(enumerations, "block-"+name, "block a board by "+about, func(o *satOptions) { o.blocking = kind })
	}
	blocking("queens", "its queens (the default for one solver)", sat.Queens)
	blocking("squares", "the value of every square", sat.Squares)
	blocking("model", "the value of every variable", sat.Model)
	blocking("minimal", "a minimal set of its queens from which the rest follow (the default for cubes)", sat.Minimal)
	add(enumerations, "own", "the solver's own enumeration in place of our blocking loop: clasp, picosat, cryptominisat",
		func(o *satOptions) { o.own = true })
	add(numberings, "shuffled", "number the variables by the seed (the default)", func(*satOptions) {})
	add(numberings, "rows", "number the variables in board order, or leave an encoder's as written", func(o *satOptions) { o.rows = true })
	add(steerings, "unsteered", "gini with its own first activities, also in cubes", func(o *satOptions) { o.unsteered = true })
	add(moreClauses, "lex", "lex-leader clauses, so that the solver finds only the least board of each class", func(o *satOptions) { o.lex = true })
	add(moreClauses, "lean", "no redundant clauses: at least one queen in each row, but not in each column", func(o *satOptions) { o.lean = true })
	add(moreClauses, "full", "a variable for every square, and the givens as unit clauses", func(o *satOptions) { o.full = true })
	return all
}

// SATOptions lists what may follow the name of a SAT solver, by group.
func SATOptions() []Choice {
	return text.Map(allSATOptions(nil), func(o satOption) Choice { return o.Choice })
}

func (o *satOptions) parse(words []string, encoders []Outsider, solver string, canList bool) error {
	chosen := map[Group]string{}
	for _, word := range words {
		option, err := suggest.Pick("strategy option", word, allSATOptions(encoders), func(o satOption) string { return o.Name })
		if err != nil {
			return err
		}
		if other, taken := chosen[option.Group]; taken && other != option.Name && option.Group != moreClauses {
			return fmt.Errorf("strategy options %s and %s exclude each other", other, option.Name)
		}
		option.set(o)
		chosen[option.Group] = option.Name
	}
	switch {
	case o.own && !canList:
		return fmt.Errorf("%s has no enumeration of its own that we know; own is for clasp, picosat and cryptominisat, and --program for any other", solver)
	case o.encoder != nil && o.lean:
		return fmt.Errorf("encoder %s makes its own clauses, so lean has none to leave out", o.encoding.Name)
	}
	// Cubes would hide what these are worth, and symmetry the boards that an encoder loses.
	namesEnumeration := chosen[enumerations] != ""
	if chosen[splittings] == "" {
		o.single = namesEnumeration || o.lex || o.encoder != nil
	}
	if !namesEnumeration && !o.single {
		o.blocking = sat.Minimal
	}
	return nil
}

// EachEncoding expands the option *. Cubes would hide the encodings' differences, so it also means single.
func (a Added) EachEncoding(s Spec) (specs []Spec) {
	words := s.words()
	star := slices.Index(words, "*")
	if star < 1 {
		return []Spec{Spec(strings.Join(words, ":"))}
	}
	if !slices.ContainsFunc(words, saysHowToSplit) {
		words = append(words, "single")
	}
	for _, option := range allSATOptions(a.Encoders) {
		if option.Group == encodings {
			words[star] = option.Name
			specs = append(specs, Spec(strings.Join(words, ":")))
		}
	}
	return specs
}

// steers reports whether we set gini's first activities. One solver is left as it comes, to be studied.
func (spec parsed) steers(command []string, q request) bool {
	return spec.maySteer(command, q) && q.cut(spec, spec.row) != nil
}

// maySteer reports whether cubes would be steered. It takes the solver's command, which is nil for gini.
func (spec parsed) maySteer(command []string, q request) bool {
	o := spec.sat
	return command == nil && !o.unsteered && o.encoder == nil && sat.CanSteer(q.problem.N, o.full)
}

func (spec parsed) satHelp(command []string, q request) Help {
	h := Help{Numbering: "shuffled"}
	if spec.sat.rows {
		h.Numbering = "rows"
	}
	h.Seeded = !spec.sat.rows || process.Mentions(slices.Concat(command, spec.sat.encoder), "{seed}")
	if q.cut(spec, spec.row) != nil {
		h.Steering = "unsteered"
		if spec.maySteer(command, q) {
			h.Steering = "steered"
		}
	}
	return h
}
