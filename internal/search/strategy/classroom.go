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

func heuristicRows() []row {
	hill := func(v map[string]float64) heuristic.Method {
		return heuristic.Hill{Sideways: int(v["sideways"]), Restarts: int(v["restarts"])}
	}
	anneal := func(v map[string]float64) heuristic.Method {
		return heuristic.Anneal{Temperature: v["temperature"], Cooling: v["cooling"]}
	}
	genetic := func(v map[string]float64) heuristic.Method {
		return heuristic.Genetic{Population: int(v["population"]), Mutation: v["mutation"]}
	}
	return []row{
		heuristicRow("hill", "hill climbing: the best swap, with sideways moves and restarts", hill,
			setting{name: "sideways", about: "the most swaps in a row that gain nothing", usual: 20, most: 1e9},
			setting{name: "restarts", about: "the most new starts from a random board", usual: 10_000, most: 1e9},
			steps("searches for the best swap", heuristic.Hill{})),
		heuristicRow("anneal", "simulated annealing: random swaps, and ever fewer of them uphill", anneal,
			setting{name: "temperature", about: "the first temperature", usual: 0.5, most: 1e6, isFraction: true},
			setting{name: "cooling", about: "its factor after a step for each queen", usual: 0.95, most: 1, isFraction: true},
			steps("swaps proposed", heuristic.Anneal{})),
		heuristicRow("genetic", "a genetic algorithm: selection, crossover and mutation of permutations", genetic,
			setting{name: "population", about: "the boards in a generation", usual: 30, least: 2, most: 100_000},
			setting{name: "mutation", about: "the chance that a child has two queens swapped", usual: 0.8, most: 1, isFraction: true},
			steps("boards made", heuristic.Genetic{})),
	}
}

func heuristicRow(name, about string, method func(values map[string]float64) heuristic.Method, settings ...setting) row {
	return row{
		name: name, about: about, group: Heuristics,
		can: Traces, rules: anyRule, help: seeded,
		settings: settings, parse: parseSettings,
		engine: func(spec parsed, q request) engine.Engine {
			e := &heuristic.Engine{Method: method(spec.values), Seed: q.options.Seed, Steps: uint64(spec.values["steps"])}
			return engine.OneByOne{Searcher: e}
		},
	}
}

// steps is the setting that every heuristic has.
func steps(what string, m heuristic.Method) setting {
	about := fmt.Sprintf("the most %s; 0 means %d, or fewer on a tiny board", what, m.UsualSteps())
	return setting{name: "steps", about: about, most: 1e15}
}
