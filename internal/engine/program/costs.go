package program

import (
	"bytes"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/engine"
)

type costPatterns struct{ nodes, failures, flattening, clingoTimes *regexp.Regexp }

var costPattern = sync.OnceValue(func() costPatterns {
	const miniZinc = `%%%mzn-stat: `
	return costPatterns{
		// By MiniZinc, HiGHS, CBC, SCIP, Gurobi and CPLEX.
		nodes: regexp.MustCompile(`^(?:` + miniZinc + `nodes=|Nodes {2,}|Enumerated nodes: +|Solving Nodes +: |Explored |` +
			`Solution time = .* Nodes = )(\d+)(?:$| nodes \(| \()`),
		failures:    regexp.MustCompile(`^` + miniZinc + `failures=(\d+)$`),
		flattening:  regexp.MustCompile(`^` + miniZinc + `flatTime=([\d.e+-]+)$`),
		clingoTimes: regexp.MustCompile(`^Time +: ([\d.]+)s \(Solving: ([\d.]+)s`),
	}
})

// readCost takes a figure from a line of one run, if it has one. A later line stands for the same figure again.
func readCost(cost *engine.Program, line []byte) {
	if !bytes.Contains(line, []byte("odes")) && !bytes.Contains(line, []byte("Time")) && !bytes.Contains(line, []byte("failures")) {
		return
	}
	p := costPattern()
	if m := p.nodes.FindSubmatch(line); m != nil {
		cost.Nodes = figureOf(m[1])
	} else if m := p.failures.FindSubmatch(line); m != nil {
		cost.Failures = figureOf(m[1])
	} else if m := p.flattening.FindSubmatch(line); m != nil {
		cost.Modelling = secondsOf(m[1])
	} else if m := p.clingoTimes.FindSubmatch(line); m != nil {
		cost.Modelling = max(secondsOf(m[1])-secondsOf(m[2]), 0)
	}
}

func figureOf(digits []byte) engine.Figure {
	count, err := strconv.ParseUint(string(digits), 10, 64)
	return engine.Figure{Count: count, Told: true, Vague: err != nil}
}

// secondsOf is 0 for what is no time.
func secondsOf(number []byte) time.Duration {
	seconds, err := strconv.ParseFloat(string(number), 64)
	if err != nil || seconds < 0 || seconds > 1e9 {
		return 0
	}
	return time.Duration(seconds * float64(time.Second))
}
