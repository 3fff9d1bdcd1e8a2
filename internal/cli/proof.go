package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/proof"
	"github.com/nqueens/nqueens/internal/text"
)

// refuseOutputsInProof keeps a result from taking the place of one of a proof's files.
func (c *call) refuseOutputsInProof(dir string) error {
	target, err := resolve(dir)
	for _, out := range c.outputs {
		if path, _ := resolve(out.path); dir != "" && err == nil && (path == target || filepath.Dir(path) == target) {
			return fmt.Errorf("%s is for the proof alone; give -o another place", dir)
		}
	}
	return nil
}

// noteProof says whether a search has left one.
func (c *call) noteProof(dir string) {
	if holds(dir, proof.ManifestName) {
		c.note("the proof is in %s; check it with 'nqueens verify --proof %[1]s'", dir)
	} else {
		c.note("no proof was written: only a finished count, a whole list or \"no solution\" has one")
	}
}

func (o *verifyOptions) verifyProof(ctx context.Context, c *call) error {
	if len(c.args) > 0 || o.from != "" {
		return errors.New("--proof checks the boards in its own directory, and takes no others")
	}
	if o.problem == "" && slices.ContainsFunc([]string{"queen", "block", "givens"}, c.flags.Changed) {
		return errors.New("with --proof, givens need --problem to say what they are added to")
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
	// Two problems with the same open squares have the same solutions.
	if err == nil && o.problem != "" && (wanted.N != claim.Problem.N || proof.Takes(wanted) != nil || !slices.Equal(proof.OpenSquares(wanted), proof.OpenSquares(claim.Problem))) {
		err = fmt.Errorf("%w: it is about another problem, %s", proof.ErrRejected, describeProblem(claim.Problem))
	}
	switch {
	case errors.Is(err, proof.ErrRejected):
		return answeredNo(c.print("invalid: %v\n", err))
	case err != nil:
		return err
	case claim.Boards == 0:
		return c.print("valid: %s has no solution, by %s\n", describeProblem(claim.Problem), claim.Kind)
	}
	return c.print("valid: %s has exactly %s\n", describeProblem(claim.Problem), text.Plural(claim.Boards, "solution"))
}

func describeProblem(p board.Problem) string {
	var givens []string
	for i, count := range []int{len(p.Queens), len(p.Blocked), len(p.Diagonals)} {
		if count > 0 {
			givens = append(givens, text.Plural(count, []string{"given queen", "blocked square", "excluded diagonal"}[i]))
		}
	}
	if givens == nil {
		return fmt.Sprint("the plain board of n=", p.N)
	}
	return fmt.Sprintf("n=%d with %s", p.N, strings.Join(givens, " and "))
}
