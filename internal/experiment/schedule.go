package experiment

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/instance"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// maxRuns keeps an experiment's record within memory.
const maxRuns = 2_000_000

// Settings are all that decides what is run.
type Settings struct {
	Strategies []strategy.Spec `json:"strategies,omitempty"` // none: a set that suits each instance
	strategy.Added
	Goal    strategy.Goal `json:"task,omitempty"` // none: one that suits each instance
	Unique  bool          `json:"unique,omitempty"`
	Limit   uint64        `json:"limit,omitempty"` // of the boards in a list
	Seeds   []uint64      `json:"seeds"`
	Sweep   *Sweep        `json:"sweep,omitempty"` // nil for a comparison
	Repeat  int           `json:"repeat"`
	Jobs    int           `json:"jobs"`
	Kernel  string        `json:"kernel,omitempty"`
	Timeout time.Duration `json:"timeout_nanoseconds,omitempty"`
	Memory  int64         `json:"memory_bytes,omitempty"`
	// Rule is that of every instance. Conduct finds it out.
	Rule Rule `json:"rule,omitempty"`
}

// SetStrategies checks and expands the specs as a user typed them, and returns the outsiders that they leave out.
func (s *Settings) SetStrategies(typed []string) (unused strategy.Added, err error) {
	if len(typed) > 0 {
		unused = s.Added
	}
	for _, spec := range typed {
		for _, spec := range s.EachEncoding(strategy.Spec(spec)) {
			if err := (strategy.Options{Strategy: spec, Added: s.Added}).Validate(); err != nil {
				return strategy.Added{}, err
			}
			if unused = unused.Without(spec); !slices.Contains(s.Strategies, spec) {
				s.Strategies = append(s.Strategies, spec)
			}
		}
	}
	return unused, nil
}

// retries is for a run whose program was missing or broken, and may have been mended since. A wrong answer of our own is kept.
func (s Settings) retries(r Run) bool {
	return r.Status == Unsupported || r.Status == Failed && (!r.Wrong || len(s.UsedBy(r.Strategy)) > 0)
}

// A series is the runs that differ only in their size.
type series struct {
	strategy strategy.Spec
	goal     strategy.Goal
	seed     uint64
}

func (r Run) series() series { return series{r.Strategy, r.Goal, r.Seed} }

// on fills in the run's instance.
func (r Run) on(in instance.Instance) Run {
	r.Instance, r.N, r.M, r.Sized = in.Name, in.Problem.N, in.Problem.Givens(), in.Sized
	r.Rule = ruleOf(in.Problem)
	r.InstanceHash = hashOf(in.Problem)
	return r
}

// schedule yields the runs in the order that they start. The strategies take turns,
// so that a slow spell of the machine falls on all of them alike.
func (e *Experiment) schedule() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		index := 0
		for i := range e.instances.count {
			goal, specs := e.workOn(i)
			for turn := range e.Repeat * len(e.Seeds) {
				for _, spec := range specs {
					if !yield(Run{Index: index, InstanceIndex: i, Strategy: spec, Goal: goal, Seed: e.Seeds[turn%len(e.Seeds)], Repeat: turn / len(e.Seeds)}) {
						return
					}
					index++
				}
			}
		}
	}
}

// planned counts the runs, of which there may be too many for an int.
func (e *Experiment) planned() float64 {
	cells := float64(e.instances.count) * float64(len(e.Strategies))
	for i := 0; len(e.Strategies) == 0 && i < e.instances.count; i++ {
		_, specs := e.workOn(i)
		cells += float64(len(specs))
	}
	return cells * float64(e.Repeat) * float64(len(e.Seeds))
}

// workOn looks at the instance only for a default. Only a comparison has those, and it holds all its instances.
func (e *Experiment) workOn(i int) (strategy.Goal, []strategy.Spec) {
	goal := cmp.Or(e.Goal, strategy.Solve)
	if e.Goal == "" && isListed(e.instances.held[i].Problem) {
		goal = strategy.List
	}
	if len(e.Strategies) > 0 {
		return goal, e.Strategies
	}
	if e.Limit > 0 {
		return goal, append(strategy.RivalsForSome(e.instances.held[i].Problem), e.Specs()...)
	}
	if goal == strategy.Encode {
		return goal, e.EachEncoding(strategy.Gini + ":*")
	}
	return goal, append(e.rivals(e.instances.held[i].Problem, goal), e.Specs()...)
}

// rivals picks the strategies for a comparison that names none.
type rivals func(board.Problem, strategy.Goal) []strategy.Spec

// isListed reports whether the default task is to list: on a small empty board, with no more solutions than queens have.
func isListed(p board.Problem) bool {
	const largest = 16
	return p.Givens() == 0 && p.N <= largest && p.Rule.Piece.HasDiagonals()
}
