package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/analysis/explain"
	"github.com/nqueens/nqueens/internal/identity"
	"github.com/nqueens/nqueens/internal/output/diagram"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// explainNone is for a problem that is known to have no solution, which is the answer however far the explaining gets.
func (out *printer) explainNone(ctx context.Context, p board.Problem, o strategy.Options) error {
	c := out.call
	cause, stopped := explain.Cause(ctx, p, o, c.startProgress("explaining"))
	status, why := c.statusOf(stopped)
	if status == exitWrong {
		return stopped
	}
	if err := out.noSolution(p.Contradiction()); !errors.Is(err, verdict(exitNo)) {
		return err
	}
	if ctx.Err() != nil { // The words take little time, and are worth having after a time-out too.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), time.Second/2)
		defer cancel()
	}
	var reason string
	var named []int
	if p.Rule.Regions != nil {
		reason, named = explain.ForPlayer(ctx, cause)
	} else if words := explain.Words(ctx, p, cause); words != "" {
		c.note("by counting: %s", words)
	}
	if reason != "" && (out.format == "json" || out.drawing != nil && c.drawing == nil) { // Standard output is not for words.
		c.note("%s", table.Printable(reason))
	}
	if stopped != nil {
		c.note("the cause is not yet minimal: the search for a smaller one ended: %s", why)
	}
	if out.format == "json" {
		return answeredNo(format.WriteProblem(c.stdout, cause, "json"))
	}
	heading := headingOf(cause, stopped == nil)
	if out.drawing != nil {
		if err := drawCause(out.drawing, cause, heading, named); err != nil || c.drawing == nil {
			return answeredNo(err)
		}
	}
	if reason != "" {
		return answeredNo(c.print("%s", puzzleInWords(cause, heading, table.Printable(reason))))
	}
	return answeredNo(c.print("%s", inWords(cause, heading)))
}

// puzzleInWords puts the reason after the givens that it rests on.
func puzzleInWords(cause board.Problem, heading, reason string) string {
	const numbering = "Rows and columns count from 0, at the top left.\n"
	if blamed(cause) == 0 {
		return "Why: " + reason + ".\n" + numbering
	}
	return inWords(cause, heading) + "Why, with these givens: " + reason + ".\n" + numbering
}

// blamed counts the givens of a cause, and its clauses with them.
func blamed(cause board.Problem) int { return cause.Givens() + len(cause.Clauses) }

func headingOf(cause board.Problem, isMinimal bool) string {
	givens := text.Plural(blamed(cause), "given")
	if !cause.Rule.Classic() {
		givens += fmt.Sprint(", for ", cause.Rule)
	}
	switch {
	case !isMinimal:
		return "A cause that is not yet minimal, of " + givens
	case cause.Plain():
		return fmt.Sprintf("No given is to blame: the plain board of size %d has no solution", cause.N)
	case blamed(cause) == 0 && cause.Rule.Regions != nil:
		return "These regions allow no solution"
	case blamed(cause) == 0:
		return fmt.Sprintf("No given is to blame: the empty board of size %d has no solution for %v", cause.N, cause.Rule)
	default:
		return fmt.Sprintf("A minimal cause, of %s; dropping any one allows a board", givens)
	}
}

func inWords(cause board.Problem, heading string) string {
	if blamed(cause) == 0 {
		return heading + ".\n"
	}
	lines := []string{heading + ":"}
	for _, q := range cause.Queens {
		lines = append(lines, fmt.Sprint("queen ", q))
	}
	for _, s := range cause.Blocked {
		lines = append(lines, fmt.Sprint("blocked ", s))
	}
	for _, d := range cause.Diagonals {
		top, bottom := d.Ends(cause.N)
		lines = append(lines, fmt.Sprintf("excluded %v, from %v to %v", d, top, bottom))
	}
	for _, c := range cause.Clauses {
		lines = append(lines, clauseInWords(c, cause.N))
	}
	return strings.Join(lines, "\n") + "\n"
}

// clauseInWords starts with the literals, by which the clause is found in its file.
func clauseInWords(c board.Clause, n int) string {
	literals := text.Map(append(identity.Literals(c, n), 0), strconv.Itoa)
	ways := append(
		text.Map(c.Queen, func(s board.Square) string { return fmt.Sprint("a queen on ", s) }),
		text.Map(c.Empty, func(s board.Square) string { return fmt.Sprint("no queen on ", s) })...,
	)
	if len(ways) == 0 {
		return "clause 0, which is empty"
	}
	return fmt.Sprintf("clause %s: %s", strings.Join(literals, " "), text.Either(ways))
}

func drawCause(d *drawing, cause board.Problem, heading string, regions []int) error {
	sheet := &diagram.Sheet{Caption: heading}
	panel := diagram.Panel{Problem: &cause, Queens: cause.Queens, Label: "No solution exists", ShowFaults: true, ShowReach: true}
	panel.Outlined = regions
	if err := sheet.Add(panel); err != nil {
		return err
	}
	return d.draw(sheet)
}
