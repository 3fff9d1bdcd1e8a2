package program

import (
	"bufio"
	_ "embed"
	"fmt"
	"io"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
)

// The models for any rule but the classic one.
var (
	//go:embed models/rule.lp
	aspRuleModel string
	//go:embed models/rule.mzn
	cpRuleModel string
)

// takesRule reports a rule that a file of the command could not state.
// A program that gets no file is taken to be written for the problem's rule.
func (e *Engine) takesRule(p board.Problem) error {
	if p.Rule.Classic() {
		return nil
	}
	if e.modelHasRule { // Such a model lists the same squares as the 0-1 model.
		if format.CheckLP(p) != nil {
			return fmt.Errorf("for %v the model lists every square, and at n=%d it would be too large", p.Rule, p.N)
		}
		return nil
	}
	for _, placeholder := range []string{"{essence}", "{dzn}", "{asp}"} {
		if e.uses(placeholder) {
			return fmt.Errorf("%s cannot state the rule, %v; {json} can", placeholder, p.Rule)
		}
	}
	return nil
}

func allSquares(n int) []board.Square {
	squares := make([]board.Square, n*n)
	for i := range squares {
		squares[i] = board.Square{Row: i / n, Col: i % n}
	}
	return squares
}

func isRowOrColumn(kind *board.Lines) bool {
	return kind != nil && (kind.Kind == "row" || kind.Kind == "column")
}

// writeASPRule writes the model, and the rule as its groups.
func writeASPRule(to io.Writer, n int, rule board.Rule) error {
	w := bufio.NewWriter(to)
	printf := func(format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) } // Flush reports the first error.
	printf("%s\n", aspRuleModel)
	squares, number := allSquares(n), 0
	for g := range (board.Problem{N: n, Rule: rule}).Groups(squares) {
		if isRowOrColumn(g.Lines) {
			continue
		}
		number++
		if g.Exact {
			printf("exact(%d). ", number)
		}
		for _, i := range g.Members {
			printf("in(%d,%d,%d). ", number, squares[i].Row+1, squares[i].Col+1)
		}
		printf("\n")
	}
	return w.Flush()
}

// writeCPRule writes the data that cpRuleModel has beyond the givens.
func writeCPRule(to io.Writer, n int, rule board.Rule) error {
	w := bufio.NewWriter(to)
	printf := func(format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) } // Flush reports the first error.
	printf("torus = %v;\nlines = [", rule.Torus)
	for _, kind := range rule.Lines(n) {
		if isRowOrColumn(&kind) {
			continue
		}
		for _, s := range allSquares(n) {
			printf("%d,", kind.Of(s))
		}
		printf("\n")
	}
	printf("];\nleaps = [")
	for _, m := range rule.Leaps(n) {
		printf("%d,%d, ", m.Down, m.Across)
	}
	printf("];\n")
	return w.Flush()
}
