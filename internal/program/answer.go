package program

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/process"
	"github.com/nqueens/nqueens/internal/text"
)

// An answer is what one run of a program has printed.
type answer struct {
	problem board.Problem
	task    task
	cnf     *encode.Formula // if it was given one
	saysAll bool
	checker *board.Checker
	yield   func(board.Board) bool
	stop    func()

	remarks
	boards       uint64
	last         board.Board
	none, enough bool
	unreadable   error
	wrong        error
}

// read calls renew with each board that is new.
func (a *answer) read(output io.Reader, renew func()) {
	in := bufio.NewReader(io.TeeReader(text.Clean(output), &a.remarks))
	take := func(b board.Board) bool {
		// Many programs show a board in two ways. Other repeats are left to the cross-check, which needs no memory for them.
		if !slices.Equal(b, a.last) {
			renew()
			a.boards, a.last = a.boards+1, b
			a.enough = !a.yield(slices.Clone(b))
		}
		return !a.enough
	}
	if a.cnf != nil && isSolver(in) {
		a.readModels(in, take)
	} else {
		a.readBoards(in, take)
	}
	if a.enough || a.wrong != nil {
		a.stop()
		return
	}
	_, _ = io.Copy(io.Discard, in) // A total may follow what is no board.
	a.endLine()
}

func isSolver(in *bufio.Reader) bool {
	start, _ := in.Peek(in.Size())
	return pattern().solver.Match(start)
}

func (a *answer) readModels(in io.Reader, take func(board.Board) bool) {
	whole, err := decode.New(a.cnf.Numbering()).Each(in, take)
	switch a.whole = a.whole || whole; {
	case errors.Is(err, decode.ErrUnsatisfiable):
		a.none = true
	case errors.Is(err, decode.ErrWrongModel):
		a.wrong = err
	default:
		a.unreadable = err
	}
	a.saysAll = a.saysAll || a.satisfiable // So does every solver, if it is asked for them all.
}

func (a *answer) readBoards(in io.Reader, take func(board.Board) bool) {
	for p, err := range format.ReadBoards(in, format.ReadOptions{N: a.problem.N}) {
		switch {
		case err != nil:
			a.unreadable = err
		case p.None && (p.N == 0 || p.N == a.problem.N):
			a.none = true
		case p.None:
		case p.Board != nil && a.checker.Check(p.Board) == nil:
			if !take(p.Board) {
				return
			}
		case a.task == count && p.Line == a.numberLine: // Its digits are as many as the rows.
		case p.N != a.problem.N: // It may as well be a time or a date.
			a.unreadable = text.Errorf(p.Line, "this reads as a board of size %d, and not %d", p.N, a.problem.N)
			return
		default:
			a.wrong = a.fault(p)
			return
		}
	}
}

func (a *answer) fault(p format.Placement) error {
	const longest = 100
	var why error
	for why = range a.problem.Faults(append(p.Board.Queens(), p.Queens...)) {
		break
	}
	which := ""
	if p.Board != nil && p.N <= longest {
		which = fmt.Sprintf(" [%v]", p.Board)
	}
	return engine.Classed(fmt.Errorf("the board%s on line %d of the output is wrong: %w", which, p.Line, why), decode.ErrWrongModel)
}

// conclude returns the number of solutions, if the program has said beyond doubt that it has given them all.
func (a *answer) conclude(ending process.Ending) (uint64, error) {
	if a.wrong != nil {
		return 0, a.wrong
	}
	if a.first == "" && (ending.Status() == 0 || ending.Status() == 1) && a.deniesAll(ending.Stderr) {
		return 0, nil
	}
	total, err := a.claim()
	// Solvers end with these. Status 1 is how a script, or nqueens, says no.
	const satisfiable, unsatisfiable, exhausted = 10, 20, 30
	failed := ending.Crashed(satisfiable, unsatisfiable, exhausted) || total > 0 && ending.Status() == 1
	if err == nil && failed {
		err = errors.New("it failed, so what it printed may not be the whole answer")
	}
	if err != nil {
		return 0, fmt.Errorf("%v: %w", ending, err)
	}
	return total, nil
}

// deniesAll reports whether a text is one line, which says that there is no solution.
func (a *answer) deniesAll(said string) bool {
	for p := range format.ReadBoards(strings.NewReader(said), format.ReadOptions{N: a.problem.N}) {
		return p.None && cmp.Or(p.N, a.problem.N) == a.problem.N && !strings.Contains(strings.TrimSpace(said), "\n")
	}
	return false
}

func (a *answer) claim() (uint64, error) {
	unknown := func(format string, args ...any) (uint64, error) {
		return 0, engine.Classed(fmt.Errorf(format, args...), decode.ErrUnknown)
	}
	found := text.Plural(int(a.boards), "board")
	stated, isStated := a.total, a.total != ""
	if !isStated && a.task == count && a.numbers == 1 && a.boards == 0 {
		stated = a.number
	}
	total, unfit := strconv.ParseUint(stated, 10, 64)
	switch {
	case a.partial, errors.Is(a.unreadable, format.ErrStopped), errors.Is(a.unreadable, decode.ErrUnknown):
		return unknown("it stopped after %s, so there may be more", found)
	case stated != "" && unfit != nil:
		return 0, fmt.Errorf("its total %s is past 64 bits", text.Quote(stated))
	case a.none && (a.boards > 0 || total > 0):
		return 0, errors.New("it says both that there is no solution and that there are some")
	case a.boards == 0 && stated != "" && (a.task == count || total == 0) && (a.unreadable == nil || isStated || a.cnf != nil):
		return total, nil
	case a.unreadable != nil:
		return 0, a.unreadable
	case a.none:
		return 0, nil
	case a.boards == 0 && isStated:
		return 0, fmt.Errorf("it gives the total %s, but the task %s needs boards", stated, a.task)
	case a.boards == 0 && a.first == "":
		return 0, errors.New("it printed nothing, which is no answer; for none, print \"No solution\"")
	case a.boards == 0:
		return 0, fmt.Errorf("its output has no %s: it starts with %s", cmp.Or(map[task]string{count: "board or lone number"}[a.task], "board"), text.Quote(a.first))
	case a.saysAll && !a.whole:
		return unknown("it does not say that there are no more than %s", found)
	case total > a.boards && a.cnf == nil && a.task == count: // It shows some, and counts the rest.
		return total, nil
	case total > a.boards && a.cnf == nil: // Models may be more than boards.
		return unknown("it shows only %d of its %d boards", a.boards, total)
	}
	return a.boards, nil
}
