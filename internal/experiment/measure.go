package experiment

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/boardset"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A job is all that one run needs.
type job struct {
	Settings Settings
	Problem  board.Problem
	Run      Run
	// With a Rival, both runs are finished, and the job is to find a board that only one has. It goes in the outcome's note.
	Rival *Run

	checking func() // as in a search.Watch
}

// measure does a job in this process. Whatever goes wrong with the run is in
// its outcome; the error is the context's, and then there is no outcome.
func measure(ctx context.Context, j job) (Outcome, error) {
	limited, timeout := ctx, j.Settings.Timeout
	if timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	if o, isSettled := j.settledByGivens(); isSettled {
		return o, ctx.Err()
	}
	var stats search.Stats
	o, err := j.answer(limited, search.Watch{Stats: &stats, Checking: j.checking})
	if ctx.Err() != nil {
		return Outcome{}, ctx.Err()
	}
	// An engine looks at the clock only now and then, and must gain nothing by that.
	if err == nil && timeout > 0 && max(stats.Elapsed.Seconds(), o.Seconds()) > timeout.Seconds() {
		err = context.DeadlineExceeded
	}
	found := o.Result
	switch {
	case err != nil:
		if o = failure(err); stats.Boards > 0 || stats.Blocking != nil && j.Run.Goal == strategy.Count {
			found = json.Number(strconv.FormatUint(stats.Boards, 10))
		}
	case j.Settings.Limit > 0 && stats.Boards >= j.Settings.Limit:
		o, stats.Boards = Outcome{Status: Sat, Limited: true}, j.Settings.Limit
		stats.Timeline = slices.DeleteFunc(stats.Timeline, func(m search.Moment) bool { return m.Boards > stats.Boards })
	case o.Status == Encoded:
	case o.Result == "0":
		o.Status = Unsat
	default:
		o.Status = Sat
	}
	if stats.Recipe != nil && o.Status != Unsupported {
		o.addCosts(stats)
		o.BoardsFound, o.CheckedBy, o.Timeline = found, stats.CheckedBy, timelineOf(stats)
	}
	return o, nil
}

// settledByGivens answers a problem whose givens clash or fill the board. The strategy would not be run on it.
func (j job) settledByGivens() (o Outcome, isSettled bool) {
	p := j.Problem
	if j.Rival != nil || j.Run.Goal == strategy.Encode || p.Plain() {
		return o, false
	}
	var digest boardset.Digest
	switch {
	case p.Contradiction() != nil:
		o = Outcome{Status: Unsat, Result: "0", BoardsFound: "0", AnsweredBy: Givens}
	case p.Left() == 0 && len(p.Clauses) == 0:
		full := make(board.Board, p.N)
		for _, q := range p.Queens {
			full[q.Row] = q.Col
		}
		digest.Add(full)
		o = Outcome{Status: Sat, Result: "1", BoardsFound: "1", AnsweredBy: Givens}
	default:
		return o, false
	}
	if j.Run.Goal == strategy.List {
		o.Digest = digest.String()
	}
	return o, true
}

func (j job) options(r Run) strategy.Options {
	s := j.Settings
	return strategy.Options{Strategy: r.Strategy, Jobs: s.Jobs, Seed: r.Seed, Kernel: s.Kernel, Unique: s.Unique, Added: s.Added}
}

func (j job) recipe(r Run, goal strategy.Goal) (*strategy.Recipe, error) {
	return strategy.Choose(j.Problem, j.options(r), goal)
}

// encode makes every clause, and gives them to nobody.
func (j job) encode(ctx context.Context) (Outcome, error) {
	start := time.Now()
	f, err := strategy.Formula(ctx, j.Problem, j.options(j.Run))
	if err == nil {
		err = f.AddTo(ctx, nobody{})
	}
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{Status: Encoded, EncodeSeconds: new(time.Since(start).Seconds()), Variables: new(uint64(f.Variables())), Clauses: new(uint64(f.Clauses()))}, nil
}

type nobody struct{}

func (nobody) Add(z.Lit) {}

func (j job) answer(ctx context.Context, w search.Watch) (o Outcome, err error) {
	switch {
	case j.Rival != nil:
		difference, err := boardset.Find(j.boards(ctx, j.Run, search.Watch{}), j.boards(ctx, *j.Rival, search.Watch{}))
		return Outcome{Note: difference.Describe(string(j.Run.Strategy), string(j.Rival.Strategy))}, err
	case j.Run.Goal == strategy.Count:
		recipe, err := j.recipe(j.Run, strategy.Count)
		if err != nil {
			return o, err
		}
		count, err := search.Count(ctx, recipe, w)
		if err != nil {
			return o, err
		}
		return Outcome{Result: json.Number(count.String())}, nil
	case j.Run.Goal == strategy.Encode:
		return j.encode(ctx)
	}
	var digest boardset.Digest
	if err = j.boards(ctx, j.Run, w)(digest.Add); j.Run.Goal == strategy.List {
		o.Digest = digest.String()
	}
	o.Result = json.Number(strconv.FormatUint(digest.Boards, 10))
	return o, err
}

// boards lists what a run finds, or for a count what it counts.
func (j job) boards(ctx context.Context, r Run, w search.Watch) boardset.Listing {
	return func(found func(board.Board)) error {
		goal := r.Goal
		if goal == strategy.Count {
			goal = strategy.List
		}
		recipe, err := j.recipe(r, goal)
		if err != nil || r.Status == Unsat {
			return err
		}
		if goal == strategy.List {
			return search.First(ctx, recipe, w, cmp.Or(j.Settings.Limit, math.MaxUint64), found)
		}
		b, err := search.Solve(ctx, recipe, w)
		if err == nil {
			found(b)
		} else if errors.Is(err, search.ErrNoSolution) {
			return nil
		}
		return err
	}
}

func failure(err error) Outcome {
	_, wrong := errors.AsType[*search.WrongError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return Outcome{Status: Timeout}
	case errors.Is(err, search.ErrUnknown):
		return Outcome{Status: Unknown, Note: err.Error()}
	case errors.Is(err, strategy.ErrUnsupported):
		return Outcome{Status: Unsupported, Note: err.Error()}
	}
	return Outcome{Status: Failed, Note: err.Error(), Wrong: wrong}
}

func (o *Outcome) addCosts(s search.Stats) {
	o.Engine, o.Symmetries, o.Threads = s.Recipe.Spec, s.Recipe.Selection.SymmetriesUsed(), s.Threads
	o.SeedUnused, o.Numbering, o.Steering = !s.Recipe.Seeded, s.Recipe.Numbering, s.Recipe.Steering
	if o.Answered() {
		o.AnsweredBy = s.Recipe.Worker
	}
	encoding, encodes := s.EncodeTime()
	if encodes {
		// Threads encode side by side, so each has its share of the sum.
		encoding = min(encoding/time.Duration(max(s.Threads, 1)), s.Elapsed)
		o.EncodeSeconds = new(encoding.Seconds())
	}
	if f := s.Formulas; f != nil {
		o.Variables, o.Clauses = &f.Variables, &f.Clauses
	}
	o.SolveSeconds = new((s.Elapsed - encoding).Seconds())
	if p := s.Program; p != nil {
		o.Nodes, o.Failures = p.Nodes.Exact(), p.Failures.Exact()
	}
	if s.Tree != nil {
		o.Nodes = &s.Tree.Nodes
	}
	if b := s.Blocking; b != nil {
		o.BlockingClauses, o.BlockingLiterals = &b.Clauses, &b.Literals
	}
	if s.Solver != nil {
		o.Conflicts, o.Decisions, o.Propagations = s.Solver.Conflicts.Exact(), s.Solver.Decisions.Exact(), s.Solver.Propagations.Exact()
	}
}
