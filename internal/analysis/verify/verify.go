// Package verify checks a stream of boards against a problem, and reports what is wrong with them.
package verify

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/engine/boardset"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// mostListed is the most faults of one board, and the most missing boards, that are reported.
const mostListed = 1000

// A Verifier is for one stream: Read, and then Conclude.
type Verifier struct {
	// Problem is what the boards must solve. If its N is 0, they tell their size, and Givens changes that plain board.
	Problem board.Problem
	Givens  func(board.Problem) (board.Problem, error)
	// Complete demands every solution, once each.
	Complete bool
	// Report is given each line of the report, with its line break.
	Report func(line string)
	// Checked, if set, is given each board with the problem that it is checked against.
	Checked func(format.Placement, board.Problem)

	checker       *board.Checker
	boards, wrong int
	// claims counts where the input says that there is no solution; those of unknown size wait.
	claims, waiting, falseClaims int
	// For Complete: the number in the stream of each right board.
	seen     map[boardset.Digest]int
	repeated int
	forms    []form
}

// A form counts the boards that were read in one way.
type form struct {
	name            string
	boards, n, upTo int
}

func (v *Verifier) noteForm(p format.Placement) {
	i := slices.IndexFunc(v.forms, func(f form) bool { return f.name == p.Form })
	if i < 0 {
		i, v.forms = len(v.forms), append(v.forms, form{name: p.Form, n: p.N})
	}
	f := &v.forms[i]
	f.boards, f.n, f.upTo = f.boards+1, min(f.n, p.N), max(f.upTo, p.N)
}

// Forms says how the boards were read, so that a misreading can be seen. It is empty if there were none.
func (v *Verifier) Forms() string {
	return strings.Join(text.Map(v.forms, func(f form) string {
		sizes := fmt.Sprint(f.n)
		if f.upTo > f.n {
			sizes += fmt.Sprint("..", f.upTo)
		}
		return fmt.Sprintf("%s of n=%s as %s", text.Plural(f.boards, "board"), sizes, f.name)
	}), ", and ")
}

// Name gives a problem's size, and its rule unless that is the classic one.
func Name(p board.Problem) string {
	if p.Rule.Classic() {
		return fmt.Sprint("n=", p.N)
	}
	return fmt.Sprintf("n=%d (%v)", p.N, p.Rule)
}

func (v *Verifier) printf(format string, args ...any) { v.Report(fmt.Sprintf(format, args...)) }

// Read checks each board of the stream.
func (v *Verifier) Read(ctx context.Context, stream iter.Seq2[format.Placement, error]) error {
	v.checker, v.seen = board.NewChecker(v.Problem), map[boardset.Digest]int{}
	sized := v.Problem.N > 0
	for p, err := range stream {
		// With no problem each board has its own size, unless they are to make up one set.
		if err == nil && p.N > 0 && p.N != v.Problem.N && !sized {
			v.Problem, err = v.Givens(board.Problem{N: p.N})
			v.checker, sized = board.NewChecker(v.Problem), v.Complete
		}
		if err == nil {
			err = v.take(ctx, p)
		}
		if err != nil {
			return err
		}
	}
	if v.boards == 0 && v.claims == 0 && !v.Complete {
		return errors.New("there is no board in it")
	}
	return nil
}

func (v *Verifier) take(ctx context.Context, p format.Placement) error {
	if p.None && p.N > 0 && p.N != v.Problem.N {
		return text.Errorf(p.Line, "it says that n=%d has no solution, but the problem has n=%d", p.N, v.Problem.N)
	}
	if p.None {
		v.claims++
		v.waiting++
	}
	if err := v.testClaims(ctx); err != nil || p.None {
		return err
	}
	v.noteForm(p)
	if p.Again {
		return nil
	}
	v.boards++
	if v.Checked != nil {
		v.Checked(p, v.Problem)
	}
	if p.Board == nil || v.checker.Check(p.Board) != nil {
		v.wrong++
		v.listFaults(p)
	} else if v.Complete {
		key := boardset.Of(p.Board)
		if first, repeats := v.seen[key]; repeats {
			v.repeated++
			v.printf("board %d (line %d) repeats board %d: %v\n", v.boards, p.Line, first, p.Board)
		} else {
			v.seen[key] = v.boards
		}
	}
	return nil
}

func (v *Verifier) listFaults(p format.Placement) {
	v.printf("board %d (line %d) is wrong:\n", v.boards, p.Line)
	if p.N != v.Problem.N {
		v.printf("  its size is %d, not %d\n", p.N, v.Problem.N)
		return
	}
	listed := 0
	for fault := range v.Problem.Faults(append(p.Board.Queens(), p.Queens...)) {
		if listed++; listed > mostListed {
			v.printf("  and more\n")
			return
		}
		v.printf("  %v\n", fault)
	}
}

// Conclude ends the report, and says whether all was right. To look for missing boards, it starts a progress bar.
func (v *Verifier) Conclude(ctx context.Context, startProgress func(label string) func(done float64)) (right bool, err error) {
	switch {
	case v.wrong > 0:
		v.printf("wrong: %d of %s\n", v.wrong, text.Plural(v.boards, "board"))
	case v.boards > 0:
		v.printf("valid: %s\n", text.Plural(v.boards, "board"))
	}
	if v.Problem.N == 0 {
		return false, errors.New("there is no board to tell the size; give --problem")
	}
	if !v.Complete {
		return v.wrong+v.falseClaims == 0, nil
	}
	missing, err := v.listMissing(ctx, startProgress("listing"))
	if err != nil {
		return false, err
	}
	right = v.wrong+v.falseClaims+v.repeated+missing == 0
	switch {
	case right:
		v.printf("complete: every solution for %s, once each\n", Name(v.Problem))
	case missing > mostListed:
		v.printf("not complete: over %d missing, %d repeated, %d wrong\n", mostListed, v.repeated, v.wrong)
	default:
		v.printf("not complete: %d missing, %d repeated, %d wrong\n", missing, v.repeated, v.wrong)
	}
	return right, nil
}

// testClaims tests what the input says about there being no solution, once the size is known.
func (v *Verifier) testClaims(ctx context.Context) error {
	if v.waiting == 0 || v.Problem.N == 0 {
		return nil
	}
	v.waiting = 0
	r, err := strategy.Choose(v.Problem, strategy.Options{}, strategy.Solve)
	if err != nil {
		return err
	}
	b, err := search.Solve(ctx, r, search.Watch{})
	switch {
	case err == nil:
		v.falseClaims++
		v.printf("wrong: the input says that %s has no solution, but here is one: %v\n", Name(v.Problem), b)
	case errors.Is(err, search.ErrNoSolution):
		v.printf("valid: the input says that %s has no solution, and it has none\n", Name(v.Problem))
	default:
		return err
	}
	return nil
}

func (v *Verifier) listMissing(ctx context.Context, progress func(float64)) (missing int, err error) {
	r, err := strategy.Choose(v.Problem, strategy.Options{}, strategy.List)
	if err != nil {
		return 0, err
	}
	err = search.List(ctx, r, search.Watch{Progress: progress}, func(block []board.Board) bool {
		for _, b := range block {
			if v.seen[boardset.Of(b)] == 0 {
				if missing++; missing > mostListed {
					return false
				}
				v.printf("missing: %v\n", b)
			}
		}
		return true
	})
	return missing, err
}
