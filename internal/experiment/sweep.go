package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/nqueens/nqueens/internal/instance"
	"github.com/nqueens/nqueens/internal/instance/generate"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// Sweep is the settings that only a sweep has.
type Sweep struct {
	Family string `json:"family"`
	// ByLeft says that points were given by the queens left to place.
	ByLeft bool `json:"by_left,omitempty"`
}

func (e *Experiment) sweep(s Sweep, all instances) {
	e.Sweep, e.Goal, e.instances, e.Parallel = &s, strategy.Solve, all, cmp.Or(e.Parallel, runtime.GOMAXPROCS(0))
	if len(e.Strategies) == 0 {
		e.Strategies = append([]strategy.Spec{strategy.Auto}, e.Specs()...)
	}
}

// Draw makes the experiment a sweep over that many random instances of each kind.
func (e *Experiment) Draw(kinds []generate.Spec, samples int, byLeft bool) error {
	if kinds[0].M == generate.AllDiagonals {
		return errors.New("give the range of diagonals to exclude with -m")
	}
	if kinds[0].Family != generate.Completion {
		e.k = kinds[0].K
	}
	e.sweep(Sweep{kinds[0].Family, byLeft}, instances{count: len(kinds) * samples, make: func(ctx context.Context, i int) (instance.Instance, error) {
		kind, id := kinds[i/samples], i%samples+1
		p, err := kind.Draw(ctx, e.Seeds[0], id)
		return instance.Instance{Name: kind.Name(id), Problem: p}, err
	}})
	return nil
}

// Ranges pick a sweep's points. Each is sorted, or nil for any value.
type Ranges struct{ N, M, Left []int }

// Sort makes the experiment a sweep over files, sorted into points by their size and their number of
// givens. A file of diagonals is a sample at each m. A point takes that many samples, or all for 0.
func (e *Experiment) Sort(files []instance.Instance, ranges Ranges, samples int) error {
	within := func(values []int, v int) bool {
		_, found := slices.BinarySearch(values, v)
		return values == nil || found
	}
	family := familyOf(files[0])
	if family == generate.Diagonals && ranges.M == nil {
		return errors.New("give the range of diagonals to use with -m")
	}
	type sample struct{ file, n, m int32 }
	var picked []sample
	taken := map[[2]int]int{}
	for i, in := range files {
		p, amounts := in.Problem, ranges.M
		switch {
		case familyOf(in) != family || family == "":
			return fmt.Errorf("%s: a sweep takes files of one family, each with one kind of givens", in.Name)
		case !within(ranges.N, p.N) || !within(ranges.Left, p.Left()):
			continue
		case family != generate.Diagonals:
			amounts = []int{p.Givens()}
		}
		for _, m := range amounts {
			if _, err := instance.FirstDiagonals(p, m); err != nil && family == generate.Diagonals {
				return fmt.Errorf("%s: %w", in.Name, err)
			}
			if taken[[2]int{p.N, m}]++; within(ranges.M, m) && (samples == 0 || taken[[2]int{p.N, m}] <= samples) {
				picked = append(picked, sample{int32(i), int32(p.N), int32(m)})
			}
		}
		if len(picked) > maxRuns {
			return fmt.Errorf("an experiment may have at most %d runs", maxRuns)
		}
	}
	if len(picked) == 0 {
		return errors.New("no file is within the ranges of -n, -m and --left")
	}
	slices.SortFunc(picked, func(a, b sample) int { return int(cmp.Or(a.n-b.n, a.m-b.m, a.file-b.file)) })
	e.sweep(Sweep{family, ranges.Left != nil}, instances{count: len(picked), make: func(_ context.Context, i int) (in instance.Instance, err error) {
		if in = files[picked[i].file]; family == generate.Diagonals {
			in.Problem, err = instance.FirstDiagonals(in.Problem, int(picked[i].m))
		}
		return in, err
	}})
	return nil
}

// familyOf returns "" for an instance with no givens, or with several kinds.
func familyOf(in instance.Instance) string {
	switch in.Problem.Givens() {
	case 0:
	case len(in.Problem.Queens):
		return generate.Completion
	case len(in.Problem.Blocked):
		return generate.Blocked
	case len(in.Problem.Diagonals):
		return generate.Diagonals
	}
	return ""
}
