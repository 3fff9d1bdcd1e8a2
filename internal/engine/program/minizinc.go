package program

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
)

// MiniZinc returns MiniZinc on our model, with one of its solvers or else its default. It asks that solver
// for its flags, since any other is an error. Each gets one thread. One that has a search of its own,
// as CP-SAT and Chuffed do, is free to use it for one board.
func MiniZinc(ctx context.Context, solver string) Program {
	p := Program{
		Command: []string{"minizinc", "{model}"}, SaysAll: true,
		unable:  []string{"no solver with", "cannot load", "Failed to load", "does not support all solutions"},
		options: map[task][]string{all: {"--all-solutions"}, count: {"--all-solutions"}},
		model:   file{"{model}", "queens.mzn", writeCPModel}, modelHasRule: true,
	}
	if solver != "" {
		p.Command = append(p.Command, "--solver", solver)
	}
	var listed struct {
		ID       string
		StdFlags []string
	}
	if json.Unmarshal(ask(ctx, "minizinc", "--solver-json", solver), &listed) != nil {
		return p // Its run will say what is wrong.
	}
	if slices.Contains(listed.StdFlags, "-p") {
		p.Command = append(p.Command, "-p", "1")
	}
	if slices.Contains(listed.StdFlags, "-s") {
		p.Command = append(p.Command, "--statistics")
	}
	if slices.Contains(listed.StdFlags, "-f") {
		p.options[solve] = []string{"-f"}
	}
	// Our search has no random choice. Gecode always follows it, and so does any solver that lists.
	if slices.Contains(listed.StdFlags, "-r") && !strings.HasPrefix(listed.ID, "org.gecode.") {
		p.options[solve] = append(p.options[solve], "-r", "{seed}")
	}
	return p
}
