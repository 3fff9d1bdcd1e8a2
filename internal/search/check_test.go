package search

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// broken is an engine that passes each board through a fault.
type broken struct {
	backtrack.Bitmask
	fault    func(board.Board) []board.Board
	miscount uint64
}

func (e *broken) Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error {
	return e.Bitmask.Each(ctx, p, func(b board.Board) bool {
		return !slices.ContainsFunc(e.fault(b), func(b board.Board) bool { return !yield(b) })
	})
}

func (e *broken) Count(ctx context.Context, p board.Problem) (uint64, error) {
	count := e.miscount
	err := e.Each(ctx, p, func(board.Board) bool { count++; return true })
	return count, err
}

func choose(t *testing.T, p board.Problem, o strategy.Options, g strategy.Goal) *strategy.Recipe {
	t.Helper()
	r, err := strategy.Choose(p, o, g)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func brokenRecipe(t *testing.T, g strategy.Goal, e broken) *strategy.Recipe {
	r := choose(t, board.Problem{N: 8}, strategy.Options{Strategy: "bitmask", Check: true}, g)
	r.NewEngine = func() engine.Engine { return engine.Native(new(e)) }
	r.Check.Ours.NewEngine = r.NewEngine
	return r
}

// reach runs a recipe to its goal.
func reach(ctx context.Context, r *strategy.Recipe) (err error) {
	switch r.Goal {
	case strategy.Solve:
		_, err = Solve(ctx, r, Watch{})
	case strategy.List:
		err = List(ctx, r, Watch{}, func([]board.Board) bool { return true })
	case strategy.Count:
		_, err = Count(ctx, r, Watch{})
	}
	return err
}

func TestCheckCatchesABrokenEngine(t *testing.T) {
	victim, other := board.Board{3, 0, 4, 7, 1, 6, 2, 5}, board.Board{0, 4, 7, 5, 2, 6, 1, 3}
	illegal := board.Board{7, 5, 2, 4, 6, 0, 3, 1}
	for name, test := range map[string]struct {
		instead []board.Board
		shown   []board.Board // any one of these
		says    string
	}{
		"missing":            {nil, []board.Board{victim}, "which sat finds"},
		"repeated":           {[]board.Board{victim, victim}, []board.Board{victim}, "2 times, and sat 1 time"},
		"wrong":              {[]board.Board{illegal}, []board.Board{illegal}, "(0,7) and (3,4) attack"},
		"with a right total": {[]board.Board{other}, []board.Board{victim, other}, "misses the board"},
	} {
		e := broken{fault: func(b board.Board) []board.Board {
			if slices.Equal(b, victim) {
				return test.instead
			}
			return []board.Board{b}
		}}
		for _, g := range []strategy.Goal{strategy.Count, strategy.List} {
			err := reach(t.Context(), brokenRecipe(t, g, e))
			wrong, ok := errors.AsType[*WrongError](err)
			if !ok || !strings.Contains(wrong.Reason, test.says) ||
				!slices.ContainsFunc(test.shown, func(b board.Board) bool { return slices.Equal(b, wrong.Board) }) {
				t.Errorf("%s, %s: got %v", name, g, err)
			}
		}
	}
}

func TestCheckCatchesAWrongCountAndAFalseNoSolution(t *testing.T) {
	miscounts := broken{miscount: 1, fault: func(b board.Board) []board.Board { return []board.Board{b} }}
	if err := reach(t.Context(), brokenRecipe(t, strategy.Count, miscounts)); err == nil || !strings.Contains(err.Error(), "counts 93") {
		t.Errorf("a wrong count: got %v", err)
	}
	err := reach(t.Context(), brokenRecipe(t, strategy.Solve, broken{fault: func(board.Board) []board.Board { return nil }}))
	if wrong, ok := errors.AsType[*WrongError](err); !ok || !wrong.Board.Solves(board.Problem{N: 8}) {
		t.Errorf("a false no solution: got %v", err)
	}
}

// A brokenCut passes each piece through a fault.
type brokenCut struct {
	split.Cut
	fault func(*split.Piece)
}

func (c brokenCut) Pieces(ctx context.Context, p board.Problem, symmetries []board.Symmetry) iter.Seq[split.Piece] {
	pieces := slices.Collect(c.Cut.Pieces(ctx, p, symmetries))
	for i := range pieces {
		c.fault(&pieces[i])
	}
	return slices.Values(pieces)
}

// breakCuts breaks the splitter for every engine that uses it, as a fault in its code would.
func breakCuts(r *strategy.Recipe, fault func(*split.Piece)) *strategy.Recipe {
	if r.Cut != nil {
		r.Cut = brokenCut{r.Cut, fault}
	}
	if r.Check != nil {
		breakCuts(r.Check.Ours, fault)
		breakCuts(r.Check.Theirs, fault)
	}
	return r
}

func losesEverySolution(piece *split.Piece) {
	piece.Problem = piece.Problem.With(board.Square{Row: 0, Col: 1}, board.Square{Row: 1, Col: 1})
}

func TestCheckCatchesABrokenSplitter(t *testing.T) {
	p := board.Problem{N: 8, Blocked: []board.Square{{}}}
	for _, pair := range [][2]strategy.Spec{{"batch", ""}, {"sat", ""}, {"batch", "tightest"}, {"tightest", "join"}, {"sat", "sat:binary"}} {
		for _, g := range []strategy.Goal{strategy.Solve, strategy.List, strategy.Count} {
			r := choose(t, p, strategy.Options{Strategy: pair[0], Check: true, CheckWith: pair[1]}, g)
			if r.Cut == nil && g == strategy.Solve {
				continue
			}
			if _, caught := errors.AsType[*WrongError](reach(t.Context(), breakCuts(r, losesEverySolution))); !caught {
				t.Errorf("%s by %v: the fault passed", g, pair)
			}
		}
	}
}

func TestDefaultRivalsCatchABrokenSplitter(t *testing.T) {
	counts := map[string]bool{}
	p := board.Problem{N: 8, Blocked: []board.Square{{}}}
	for _, rival := range strategy.Rivals(p, strategy.Count) {
		total, _ := Count(t.Context(), breakCuts(choose(t, p, strategy.Options{Strategy: rival}, strategy.Count), losesEverySolution), Watch{})
		counts[total.String()] = true
	}
	if !counts["0"] || !counts["88"] {
		t.Errorf("they count %v", counts)
	}
}

func TestMirrorImagesPassTheChecker(t *testing.T) {
	// Only the transposition keeps the block, so the other images of some boards stand on it.
	p, every := board.Problem{N: 8, Blocked: []board.Square{{}}}, board.Problem{N: 8}.Symmetries()
	listing := breakCuts(choose(t, p, strategy.Options{Strategy: "sat"}, strategy.List), func(piece *split.Piece) { piece.Images = every })
	unique := choose(t, board.Problem{N: 4, Blocked: []board.Square{{Col: 1}}}, strategy.Options{Unique: true}, strategy.Solve)
	unique.Selection.Classes = every
	for _, r := range []*strategy.Recipe{listing, unique} {
		if err := reach(t.Context(), r); err == nil || !strings.Contains(err.Error(), "has a queen and is blocked") {
			t.Errorf("%s: got %v", r.Goal, err)
		}
	}
}

// unlisting is an engine that must not be asked for boards.
type unlisting struct{ engine.Counter }

type unlistingByCells struct {
	unlisting
	engine.CellSearcher
}

func (unlisting) List(context.Context, board.Problem, func([]board.Board) bool) error {
	return errors.New("it was asked to list, which another engine does for it")
}

func TestClassesAreCheckedByTheEngineNamed(t *testing.T) {
	for ours, theirs := range map[strategy.Spec]strategy.Spec{"colours": "cells", "cells": "colours", "batch": "join"} {
		for _, n := range []int{1, 5, 8} {
			r := choose(t, board.Problem{N: n}, strategy.Options{Strategy: ours, CheckWith: theirs, Unique: true}, strategy.Count)
			checker := r.Check.Theirs.NewEngine
			r.Check.Theirs.NewEngine = func() engine.Engine {
				e := checker().(engine.Counter)
				if byCells, ok := e.(engine.CellCounter); ok {
					return unlistingByCells{unlisting{e}, byCells}
				}
				return unlisting{e}
			}
			if err := reach(t.Context(), r); err != nil {
				t.Errorf("n=%d: %v", n, err)
			}
		}
	}
}
