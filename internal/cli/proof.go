package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/analysis/verify"
	"github.com/nqueens/nqueens/internal/proof"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/text"
)

// noteProof says whether this search has left one. The directory cannot tell: another run may have filled it.
func (c *call) noteProof(dir string, proved bool) {
	switch {
	case proved:
		c.note("the proof is in %s; check it with 'nqueens verify --proof %[1]s'", dir)
	case c.proofFailure == nil:
		c.note("no proof was written: only a finished count, a whole list or \"no solution\" has one")
	}
}

// deferProofFailure lets a command print its answer when only the proof has failed. It then keeps the
// search's error for the end, and returns what the search would have returned without a proof.
func (c *call) deferProofFailure(err, withoutProof error) error {
	if !errors.Is(err, search.ErrUnproved) {
		return err
	}
	c.proofFailure = err
	return withoutProof
}

// withProofFailure reports a deferred failure, given how the command ended otherwise.
func (c *call) withProofFailure(err error) error {
	if c.proofFailure == nil {
		return err
	}
	inWords := strings.NewReplacer(
		context.DeadlineExceeded.Error(), fmt.Sprint("timed out after ", c.flags.timeout),
		context.Canceled.Error(), "interrupted",
	)
	c.say("%s", inWords.Replace(c.proofFailure.Error()))
	if status, _ := c.statusOf(err); status != exitAnswered && status != exitNo {
		return err
	}
	return verdict(exitBadInput)
}

func (o *verifyOptions) verifyProof(ctx context.Context, c *call) error {
	if len(c.args) > 0 || o.from != "" {
		return errors.New("--proof checks the boards in its own directory, and takes no others")
	}
	if o.problem == "" && slices.ContainsFunc([]string{"queen", "block", "givens"}, c.flags.Changed) {
		return errors.New("with --proof, givens need --problem to say what they are added to")
	}
	if o.problem == "" && slices.ContainsFunc([]string{"piece", "torus", "clauses"}, c.flags.Changed) {
		return errors.New("a proof states its own rule; to check that it is this one, give --problem too")
	}
	var wanted board.Problem
	if o.problem != "" {
		var err error
		if wanted, err = c.problem(ctx, []string{o.problem}, o.givens); err != nil {
			return err
		}
	}
	claim, err := proof.Verify(ctx, o.proof, c.startProgress("checking"))
	c.bar.stop()
	if err == nil && o.problem != "" {
		var covers bool
		if covers, err = claim.Covers(ctx, wanted); err == nil && !covers {
			err = fmt.Errorf("%w: it is about another problem, %s", proof.ErrRejected, describeProblem(claim.Problem))
		}
	}
	switch {
	case errors.Is(err, proof.ErrRejected):
		return answeredNo(c.print("invalid: %v\n", err))
	case err != nil:
		return err
	case claim.Boards == 0:
		return c.print("valid: %s has no solution, by %s\n", describeProblem(claim.Problem), claim.Kind)
	}
	boards := text.Plural(claim.Boards, "solution")
	return c.print("valid: %s has exactly %s\n%s", describeProblem(claim.Problem), boards, describeClasses(claim))
}

// describeClasses returns a line for a proof that states them, and otherwise nothing.
func describeClasses(claim proof.Claim) string {
	if !claim.StatesClasses {
		return ""
	}
	noun := "classes"
	if claim.Classes == 1 {
		noun = "class"
	}
	return fmt.Sprintf("valid: it has exactly %d %s of solutions, up to symmetry\n", claim.Classes, noun)
}

func describeProblem(p board.Problem) string {
	var givens []string
	for i, count := range []int{len(p.Queens), len(p.Blocked), len(p.Diagonals)} {
		if count > 0 {
			givens = append(givens, text.Plural(count, []string{"given queen", "blocked square", "excluded diagonal"}[i]))
		}
	}
	switch {
	case givens != nil:
		return fmt.Sprintf("%s with %s", verify.Name(p), strings.Join(givens, " and "))
	case p.Rule.Classic():
		return "the plain board of " + verify.Name(p)
	}
	return verify.Name(p)
}
