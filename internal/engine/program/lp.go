package program

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/sys/process"
	"github.com/nqueens/nqueens/internal/text"
)

// HiGHS returns that solver, on the 0-1 model.
func HiGHS() Program {
	const options = "threads = 1\nlog_file = \n" // By default it leaves a log in the working directory.
	return Program{
		Command: strings.Fields("highs --options_file {model} --random_seed {seed} --solution_file {out} {lp}"),
		model:   file{"{model}", "highs.txt", fixedText(options)},
	}
}

// CBC returns that solver, on the 0-1 model. It starts no threads unless it is told to.
// It takes the seed 0 for the time of day, so it gets one that no other seed stands for.
func CBC() Program {
	return Program{Command: strings.Fields("cbc {lp} randomSeed {seed} randomCbcSeed {seed} solve solution {out}"), zeroSeed: "2000000000"}
}

// SolvesLP reports whether the program is given the 0-1 model. It then finds just one board, or proves that there is none.
func (p Program) SolvesLP() bool { return process.Mentions(p.Command, "{lp}") }

// readLog reads the standard output of a solver that writes its solution to a file.
// Gurobi and CPLEX write none if the model is infeasible, and say so only here.
func (a *answer) readLog(output io.Reader) {
	heads := &text.Heads{Take: func(line []byte) {
		readCost(&a.cost, line)
		if bytes.Contains(bytes.ToLower(line), []byte("error")) && a.complaint == "" {
			a.complaint = string(line)
		}
	}}
	in := io.TeeReader(text.Clean(output), heads)
	for p, err := range format.ReadBoards(in, format.ReadOptions{Format: "lp", N: a.problem.N}) {
		a.none = a.none || p.None
		a.partial = a.partial || errors.Is(err, format.ErrStopped)
	}
	_, _ = io.Copy(io.Discard, in)
	heads.Flush()
}

// verdict is nil if the solver has said that there is no solution. "0 solutions" is not enough: it may have failed.
func (a *answer) verdict() error {
	if a.unreadable != nil || a.none {
		return a.unreadable
	}
	if a.complaint != "" {
		return fmt.Errorf("it gave no solution, and says %q", a.complaint)
	}
	return errors.New("it gave no solution, and did not say that the model is infeasible")
}
