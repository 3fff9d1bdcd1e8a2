package nqueens

import (
	"context"
	"math/big"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/proof"
	"github.com/nqueens/nqueens/internal/search"
)

// ErrBadProof is wrapped by the error for a proof that can be read, and does not hold.
var ErrBadProof = proof.ErrRejected

// ErrUnproved is wrapped, with the cause, by the error of a call that has its whole answer and failed only to write
// [Options.Proof]: the disk filled up, another run took the directory, or the context ended. [Count] returns its total
// with this error, and [All] yields it after the last board. From [Solve] it means that there is no solution; the error
// does not wrap [ErrNoSolution], which promises that the proof is there.
var ErrUnproved = search.ErrUnproved

// VerifyProof checks the directory that [Options.Proof] has written, with code that no engine shares.
// It returns the problem, and the number of solutions that it is proved to have. The proof of an
// answer with [Options.Unique] also states the number of classes, and does not hold if that is wrong.
func VerifyProof(ctx context.Context, dir string) (board.Problem, *big.Int, error) {
	claim, err := verifyProof(ctx, dir)
	if err != nil {
		return board.Problem{}, nil, err
	}
	return claim.Problem, big.NewInt(int64(claim.Boards)), nil
}

// VerifyClasses is like [VerifyProof], but returns the number of classes, as [Count] does with [Options.Unique].
// The checker counts them from the boards, so the proof need not have been written with that option.
func VerifyClasses(ctx context.Context, dir string) (board.Problem, *big.Int, error) {
	claim, err := verifyProof(ctx, dir)
	if err != nil {
		return board.Problem{}, nil, err
	}
	return claim.Problem, big.NewInt(int64(claim.Classes)), nil
}

func verifyProof(ctx context.Context, dir string) (proof.Claim, error) {
	if ctx == nil {
		return proof.Claim{}, errNilContext
	}
	return proof.Verify(ctx, dir, func(float64) {})
}
