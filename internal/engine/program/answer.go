package program

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/boardset"
	"github.com/nqueens/nqueens/internal/sys/process"
	"github.com/nqueens/nqueens/internal/text"
)

// An answer is what one run of a program has printed.
type answer struct {
	problem board.Problem
	task    task
	cnf     *encode.Formula // if it was given one
	hasLP   bool            // it was given the 0-1 model
	checker *board.Checker
	yield   func(board.Board) bool
	stop    func()
	// endsItself is for a program that prints no more than is wanted, and then its figures.
	endsItself bool

	remarks
	boards       uint64
	printed      map[boardset.Digest]int // where each of the first boards was printed
	none, enough bool
	unreadable   error
	wrong        error
	complaint    string // the first error in a log
}

// read calls renew with each board that is new.
func (a *answer) read(output io.Reader, renew func()) {
	heads := &text.Heads{Take: a.take}
	in := bufio.NewReader(io.TeeReader(text.Clean(output), heads))
	take := func(b board.Board) bool {
		renew()
		a.boards++
		a.enough = !a.yield(b)
		return !a.enough
	}
	if a.cnf != nil && isSolver(in) {
		a.readModels(in, take)
	} else {
		a.readBoards(in, take)
	}
	if a.wrong != nil || a.enough && !a.endsItself {
		a.stop()
		return
	}
	_, _ = io.Copy(io.Discard, in) // A total may follow what is no board.
	heads.Flush()
}

func isSolver(in *bufio.Reader) bool {
	start, _ := in.Peek(in.Size())
	return pattern().solver.Match(start)
}

func (a *answer) readModels(in io.Reader, take func(board.Board) bool) {
	numbering := *a.cnf.Numbering()
	numbering.Lex = nil // The images may lie outside this piece of the problem, so they are added later.
	whole, err := decode.New(&numbering).Each(in, take)
	switch a.whole = a.whole || whole; {
	case errors.Is(err, decode.ErrUnsatisfiable):
		a.none = true
	case errors.Is(err, decode.ErrWrongModel):
		a.wrong = err
	default:
		a.unreadable = err
	}
	a.marked = a.marked || a.satisfiable // So does every solver, if it is asked for them all.
}

func (a *answer) readBoards(in io.Reader, take func(board.Board) bool) {
	for p, err := range format.ReadBoards(in, format.ReadOptions{N: a.problem.N}) {
		switch {
		case err != nil:
			a.unreadable = err
		case p.None && (p.N == 0 || p.N == a.problem.N):
			a.none = true
		case p.None, p.Again:
		case p.Board != nil && a.checker.Check(p.Board) == nil:
			if a.wrong = a.repeat(p); a.wrong != nil || !take(p.Board) {
				return
			}
		case a.task == count && p.Line == a.number.line: // Its digits are as many as the rows.
		case p.Board == nil && len(p.Queens) == 0: // The empty board that a search starts from.
		case p.N != a.problem.N, len(p.Queens) == 1: // It may as well be a time or a date.
			a.unreadable = text.Errorf(p.Line, "this is no board of size %d; print only boards, words and a total", a.problem.N)
			return
		default:
			a.wrong = a.fault(p)
			return
		}
	}
}

// repeat reports a board that was printed before. It remembers only the first boards, and leaves the rest to the cross-check.
func (a *answer) repeat(p format.Placement) error {
	const mostRemembered = 1 << 18
	key := boardset.Of(p.Board)
	if line, repeats := a.printed[key]; repeats {
		err := fmt.Errorf("the board on line %d of the output repeats the one on line %d; print each board once", p.Line, line)
		return engine.Classed(err, decode.ErrWrongModel)
	}
	if a.printed == nil {
		a.printed = map[boardset.Digest]int{}
	}
	if len(a.printed) < mostRemembered {
		a.printed[key] = p.Line
	}
	return nil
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
	if !a.hasLP && a.first == "" && (ending.Status() == 0 || ending.Status() == 1) && a.deniesAll(ending.Stderr) {
		return 0, nil
	}
	// Solvers end with these, and only the last says that nothing is left. Status 1 is how a script, or nqueens, says no.
	const satisfiable, unsatisfiable, exhausted = 10, 20, 30
	a.marked = a.marked || ending.Status() == satisfiable || a.previous == "SATISFIABLE"
	a.whole = a.whole || ending.Status() == exhausted
	total, err := a.claim()
	failed := ending.Crashed(satisfiable, unsatisfiable, exhausted) || total > 0 && ending.Status() == 1
	if failed && !errors.Is(err, decode.ErrUnknown) {
		err = errors.New("it failed, so nothing that it printed is taken for the whole answer")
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

func unknownf(format string, args ...any) error {
	return engine.Classed(fmt.Errorf(format, args...), decode.ErrUnknown)
}

// claim returns the number of solutions that the text stands for.
func (a *answer) claim() (uint64, error) {
	if a.partial || errors.Is(a.unreadable, format.ErrStopped) || errors.Is(a.unreadable, decode.ErrUnknown) {
		return 0, unknownf("it stopped after %s, so there may be more", text.Plural(int(a.boards), "board"))
	}
	if a.boards > 0 {
		return a.claimOfList()
	}
	if a.hasLP {
		return 0, a.verdict()
	}
	said := a.statedTotal()
	if a.task == count && !a.estimated {
		said = cmp.Or(said, a.tally, a.number)
	}
	total, err := said.value()
	switch {
	case a.none && total > 0:
		return 0, errContradicts
	case said.digits != "" && (a.task == count || total == 0):
		return total, err
	case a.estimated && !a.none:
		return 0, errors.New("it gives an estimate, which is no count; use an exact counter, or 'nqueens estimate'")
	case a.unreadable != nil || a.none:
		return 0, a.unreadable
	case said.digits != "":
		return 0, fmt.Errorf("it gives the total %s, but the task %s needs boards", said.digits, a.task)
	case a.first == "":
		return 0, errors.New(`it printed nothing, which is no answer; for none, print "No solution"`)
	case a.task == count:
		return 0, fmt.Errorf("its output has no board, and no total such as a number on a line of its own: it starts with %s", text.Quote(a.first))
	}
	return 0, fmt.Errorf("its output has no board: it starts with %s", text.Quote(a.first))
}

var errContradicts = errors.New("it says both that there is no solution and that there are some")

func (a *answer) claimOfList() (uint64, error) {
	total, err := a.statedTotal().value()
	switch {
	case a.unreadable != nil:
		return 0, a.unreadable
	case a.none:
		return 0, errContradicts
	case a.marked && !a.whole:
		return 0, unknownf("it does not say that there are no more than %s", text.Plural(int(a.boards), "board"))
	case total <= a.boards, a.cnf != nil: // Models may be more than boards.
		return a.boards, nil
	case a.task == count: // It shows some, and counts the rest.
		return total, err
	}
	return 0, unknownf("it shows only %d of its %d boards", a.boards, total)
}
