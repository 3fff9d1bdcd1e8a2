package strategy

import (
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/complete"
	"github.com/nqueens/nqueens/internal/engine/heuristic"
	"github.com/nqueens/nqueens/internal/engine/program"
	"github.com/nqueens/nqueens/internal/engine/sat"
)

// completeRows are the complete searches of the classroom.
func completeRows() []row {
	return []row{
		{
			name: "forward", about: "forward checking, on the row with the fewest open squares", group: Textbook,
			can: Lists | Counts | Traces, rules: anyRule, memory: complete.Bytes,
			engine: func(parsed, request) engine.Engine { return engine.Native(new(complete.Forward)) },
		},
		{
			name: "dlx", about: "Knuth's dancing links, on the line with the fewest open squares", group: Textbook,
			can: Lists | Counts | Traces, rules: anyRule, memory: complete.Bytes,
			engine: func(parsed, request) engine.Engine { return engine.Native(new(complete.DLX)) },
		},
		dpllRow(),
	}
}

// dpllRow is a SAT solver that gets no more help than sat:single, unless its options ask for cubes. It is never steered.
func dpllRow() row {
	const name = "dpll"
	r := satRow(name, "decisions and unit propagation on sat's formula, with no learning", []string{name}, program.Program{})
	r.group, r.can = Textbook, r.can|Traces
	r.parse = func(spec *parsed, options []string, added Added) error {
		if !slices.ContainsFunc(options, saysHowToSplit) {
			options = append(slices.Clip(options), "single")
		}
		return spec.sat.parse(options, added.Encoders, name, false)
	}
	r.engine = func(spec parsed, q request) engine.Engine {
		maker := spec.sat.formulas(q)
		return withLexImages(&sat.Engine{Maker: maker, DPLL: true, Blocking: spec.sat.blocking}, maker)
	}
	return r
}

func heuristicRows() []row { return []row{hillRow(), annealRow(), geneticRow()} }

func hillRow() row {
	r := row{
		name: "hill", about: "hill climbing: the best swap, with sideways moves and restarts",
		steps: "searches for the best swap",
		settings: []setting{
			{name: "sideways", about: "the most swaps in a row that gain nothing", usual: 10, most: 1e9},
			{name: "restarts", about: "the most new starts from a random board", usual: 10_000, most: 1e9},
		},
	}
	return asHeuristic(r, func(values map[string]float64) heuristic.Method {
		return heuristic.Hill{Sideways: int(values["sideways"]), Restarts: int(values["restarts"])}
	})
}

func annealRow() row {
	r := row{
		name: "anneal", about: "simulated annealing: random swaps, and ever fewer of them uphill",
		steps: "swaps proposed",
		settings: []setting{
			{name: "temperature", about: "the first temperature", usual: 1, most: 1e6, isFraction: true},
			{name: "cooling", about: "its factor after a step for each queen", usual: 0.95, most: 1, isFraction: true},
		},
	}
	return asHeuristic(r, func(values map[string]float64) heuristic.Method {
		return heuristic.Anneal{Temperature: values["temperature"], Cooling: values["cooling"]}
	})
}

func geneticRow() row {
	r := row{
		name: "genetic", about: "a genetic algorithm: selection, crossover and mutation of permutations",
		steps: "boards made",
		settings: []setting{
			{name: "population", about: "the boards in a generation", usual: 30, least: 2, most: 100_000},
			{name: "mutation", about: "the chance that a child has two queens swapped", usual: 0.8, most: 1, isFraction: true},
		},
	}
	return asHeuristic(r, func(values map[string]float64) heuristic.Method {
		return heuristic.Genetic{Population: int(values["population"]), Mutation: values["mutation"]}
	})
}

// asHeuristic adds what the three have in common, with the setting for their steps.
func asHeuristic(r row, method func(values map[string]float64) heuristic.Method) row {
	r.group, r.can, r.rules, r.help, r.parse = Heuristics, Traces, anyRule, seeded, parseSettings
	about := fmt.Sprintf("the most %s; 0 means %d, or fewer on a tiny board", r.steps, method(nil).UsualSteps())
	r.settings = append(r.settings, setting{name: "steps", about: about, most: 1e15})
	r.engine = func(spec parsed, q request) engine.Engine {
		e := &heuristic.Engine{Method: method(spec.values), Seed: q.options.Seed, Steps: uint64(spec.values["steps"])}
		return engine.OneByOne{Searcher: e}
	}
	return r
}
