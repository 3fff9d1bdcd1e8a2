package strategy

import (
	"cmp"
	"math"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/sys/machine"
)

// A footprint returns the most bytes that an engine takes on one thread.
type footprint func(board.Problem) uint64

// perRow is the footprint of an engine that takes boards of any size.
func perRow(bytes uint64) footprint {
	return func(p board.Problem) uint64 { return bytes * uint64(p.N) }
}

// growingUpTo is the footprint of an engine whose memory grows threefold with each size, until it reaches a bound.
func growingUpTo(left int, bound uint64) footprint {
	return func(p board.Problem) uint64 {
		bytes := bound
		for size := left; size > p.Left() && bytes > 0; size-- {
			bytes /= 3
		}
		return bytes
	}
}

// roomForTables returns the bytes that an engine may plan on. It leaves an eighth for everything else.
func roomForTables() uint64 { return cmp.Or(machine.Memory(), math.MaxInt) / 8 * 7 }

// threadsThatFit returns how many of so many threads a cap on the memory has room for, or an error for none.
func (q request) threadsThatFit(r row, threads int) (int, error) {
	p := q.problem
	if r.can.Has(CountsWhole) { // It has tested for itself that one count fits.
		if q.division == inTasks { // Each thread has tables of its own. A task is smaller than the whole, but has no symmetry.
			threads = min(threads, int(max(roomForTables()/(2*r.memory(p)+1), 1)))
		}
		return threads, nil
	}
	// Any thread has its stack, its queue of boards and a small search. Below the least, the cap is not worth reading.
	const anyThread, least = 4 << 20, 32 << 20
	each := uint64(anyThread)
	if r.memory != nil {
		each += r.memory(p)
	}
	if q.options.Unique { // A board is compared with its images.
		each += perRow(32)(p)
	}
	if each*uint64(threads) <= least {
		return threads, nil
	}
	limit := machine.MemoryCap()
	if limit == 0 {
		return threads, nil
	}
	if each > limit && p.Contradiction() == nil { // With one, no engine starts.
		return 0, unsupportedf("strategy %s would take %d MiB for n=%d, and this process may use %d MiB", r.name, each>>20, p.N, limit>>20)
	}
	// The other half is for garbage.
	return int(min(max(limit/2/each, 1), uint64(threads))), nil
}
