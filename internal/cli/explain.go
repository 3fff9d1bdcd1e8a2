package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/explain"
	"github.com/nqueens/nqueens/internal/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// explainNone is for a problem that is known to have no solution, which is the answer however far the explaining gets.
func (out *printer) explainNone(ctx context.Context, p board.Problem, o strategy.Options) error {
	c := out.call
	o.Check, o.CheckWith = false, ""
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
	if words := explain.Words(ctx, p, cause); words != "" {
		c.note("by counting: %s", words)
	}
	if stopped != nil {
		c.note("the cause is not yet minimal: the search for a smaller one %s", why)
	}
	if out.format == "json" {
		return answeredNo(format.WriteProblem(c.stdout, cause, "json"))
	}
	var givens []string
	for _, q := range cause.Queens {
		givens = append(givens, fmt.Sprintf("queen %v\n", q))
	}
	for _, s := range cause.Blocked {
		givens = append(givens, fmt.Sprintf("blocked %v\n", s))
	}
	for _, d := range cause.Diagonals {
		top, bottom := d.Ends(p.N)
		givens = append(givens, fmt.Sprintf("excluded %v, from %v to %v\n", d, top, bottom))
	}
	heading := fmt.Sprintf("A minimal cause, of %s; dropping any one allows a board:", text.Plural(len(givens), "given"))
	if stopped != nil {
		heading = fmt.Sprintf("A cause that is not yet minimal, of %s:", text.Plural(len(givens), "given"))
	} else if len(givens) == 0 {
		heading = fmt.Sprintf("No given is to blame: the plain board of size %d has no solution.", p.N)
	}
	return answeredNo(c.print("%s\n%s", heading, strings.Join(givens, "")))
}
