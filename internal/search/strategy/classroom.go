package strategy

import (
	"fmt"

	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/heuristic"
)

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
