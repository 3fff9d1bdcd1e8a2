package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
)

// The command and the library are two fronts over the same code, so they give the same boards and figures.
func TestCommandAndLibraryAgree(t *testing.T) {
	ctx := t.Context()
	p := board.Problem{N: 9, Queens: []board.Square{{Row: 0, Col: 1}}}
	command := func(words string) string {
		output, _ := execute(t, "nqueens", strings.Fields(words)...)
		return output
	}
	lines := func(boards func(func(board.Board, error) bool)) (text string) {
		for b, err := range boards {
			if err != nil {
				t.Fatal(err)
			}
			text += strings.Trim(fmt.Sprint([]int(b)), "[]") + "\n"
		}
		return text
	}
	same := func(words, library string) {
		t.Helper()
		if got := command(words); !strings.Contains(got, library) || library == "" {
			t.Errorf("%s prints %q, and the library gives %q", words, got, library)
		}
	}

	same("all 9 --queen 0,1 -s sat --seed 3 -f perm", lines(nqueens.All(ctx, p, nqueens.Options{Strategy: "sat", Seed: 3})))
	same("sample 9 --queen 0,1 --count 5 --seed 3 -f perm", lines(nqueens.Sample(ctx, p, 5, nqueens.SampleOptions{Seed: 3})))

	estimation, err := nqueens.Estimate(ctx, board.Problem{N: 14}, nqueens.EstimateOptions{Probes: 20000, Seed: 3})
	if err != nil {
		t.Fatal(err)
	}
	same("estimate 14 --probes 20000 --seed 3 -f csv", fmt.Sprintf("solutions,%.3e,%.3e,", estimation.Solutions, estimation.Low))

	p.Queens = append(p.Queens, board.Square{Row: 1, Col: 3}, board.Square{Row: 2, Col: 5}, board.Square{Row: 3, Col: 7})
	cause, err := nqueens.Explain(ctx, p, nqueens.Options{Check: true})
	if err != nil {
		t.Fatal(err)
	}
	var queens string
	for _, q := range cause.Queens {
		queens += fmt.Sprintln("queen", q)
	}
	same("solve 9 --queen 0,1 --queen 1,3 --queen 2,5 --queen 3,7 --explain --check", queens)
}
