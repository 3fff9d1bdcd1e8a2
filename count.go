package nqueens

import (
	"context"
	"math/big"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/parallel"
	"github.com/nqueens/nqueens/internal/remainder"
	"github.com/nqueens/nqueens/internal/split"
)

const maxPlainCount = 32

func countable(p board.Problem) error {
	if p.Plain() && p.N > maxPlainCount {
		return unsupportedf("counting stops at n=%d on a plain board, and n=%d would never finish", maxPlainCount, p.N)
	}
	if left := p.Left(); left > remainder.MaxMask {
		return unsupportedf("counting stops at %d queens left to place, and this problem has %d", remainder.MaxMask, left)
	}
	return nil
}

func (s *search) count(ctx context.Context) (*big.Int, error) {
	total := new(big.Int)
	err := parallel.Each(ctx, s.workers(), s.split(ctx), func(ctx context.Context, worker int, t split.Task) error {
		count, err := s.countTask(ctx, worker, t)
		if err != nil {
			return err
		}
		defer s.finish(t)
		s.mu.Lock()
		defer s.mu.Unlock()
		total.Add(total, count)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return classes(total, s.Unique, len(s.symmetries))
}

// countTask returns the number of boards that a task stands for. By Burnside's
// lemma, a Unique count takes each board once for each symmetry that keeps it.
// Few tasks can hold a symmetric board, and only those have to be listed.
func (s *search) countTask(ctx context.Context, worker int, t split.Task) (*big.Int, error) {
	var count uint64
	var err error
	if e, ok := s.engine(worker).(backtrack.Engine); ok && len(s.Clauses) == 0 && (!s.Unique || len(t.Keeps) == 1) {
		count, err = e.Count(ctx, t.Problem)
	} else {
		err = s.each(ctx, worker, t, func(b board.Board) bool {
			for _, y := range t.Keeps {
				if y == board.Identity || s.Unique && y.Keeps(b) {
					count++
				}
			}
			return true
		})
	}
	weighted := new(big.Int).SetUint64(count)
	return weighted.Mul(weighted, big.NewInt(int64(len(t.Images)))), classify(err)
}

// classes turns the sum over all tasks into the answer.
func classes(sum *big.Int, unique bool, symmetries int) (*big.Int, error) {
	if !unique {
		return sum, nil
	}
	classes, rest := new(big.Int).QuoRem(sum, big.NewInt(int64(symmetries)), new(big.Int))
	if rest.Sign() != 0 {
		return nil, &WrongError{Reason: "the boards that were counted do not fall into whole symmetry classes"}
	}
	return classes, nil
}
