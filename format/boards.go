package format

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// maxBoardLine has room for the largest board as one line of columns.
const maxBoardLine = 1 << 30

// A Placement is a board as a text gives it, which may be far from a solution.
type Placement struct {
	Line int // where it starts, from 1
	N    int // its size; with None, 0 if the text does not say
	// Board is set if each row has exactly one queen, though perhaps off the board.
	// Otherwise Queens holds them.
	Board  board.Board
	Queens []board.Square
	// None is set, in place of any queens, where the text claims that there is no solution.
	None bool
	// Form is the one of [ReaderFormats] that the board was taken to be in. It is empty with None.
	Form string
	// Again is set if this is the board before it, shown in another form, as when a drawing follows its list.
	// It is then no further board. The same board in the same form is a repeat, and does not have it set.
	Again bool
}

// ErrStopped is wrapped by the error that follows the boards of a text, if it says that its search was stopped.
var ErrStopped = errors.New("the search was stopped")

const unknownBase = -1

// A form is a name for a kind of text, and what its numbers count from. Each kind is named after its first form.
type form struct {
	name, kind string
	base       int
}

func forms() []form {
	return []form{
		{"grid", "grid", 0}, {"dashes", "grid", 0}, {"list", "grid", 0}, {"matrix", "matrix", 1},
		{"perm", "perm", 0}, {"perm1", "perm", 1}, {"pairs", "pairs", 0}, {"pairs1", "pairs", 1},
		{"algebraic", "algebraic", 0}, {"fen", "fen", 0}, {"json", "perm", unknownBase},
		{"minizinc", "perm", unknownBase}, {"essence", "perm", unknownBase}, {"clingo", "clingo", 1},
		{"lp", "lp", 0},
	}
}

// ReaderFormats returns the names that [ReadOptions.Format] takes.
func ReaderFormats() []string { return text.Map(forms(), func(f form) string { return f.name }) }

// ReadOptions tell [ReadBoards] what the text may leave open.
type ReadOptions struct {
	// Format is one of [ReaderFormats]. If it is empty, the text decides.
	Format string
	// N is the size of the boards, for lists that do not show it. If it is 0, it is the least that fits.
	N int
	// Regions, if set, let a board be their names, with # or Q in place of each queen's.
	Regions *board.Regions
	// Skipped, if set, is told the number of each line that is taken for a title, a size or a count.
	Skipped func(line int)
}

// ReadBoards yields the boards of a text: one or a stream, in any format that a
// [Writer] writes but svg, or as MiniZinc, clingo, Essence' or a program's own
// lists print them, or as solvers answer the model of [WriteLP]. It skips titles and comments. An error ends the sequence.
//
// A list of numbers with a 0 in it counts from 0, and one with n in it from 1.
func ReadBoards(r io.Reader, options ReadOptions) iter.Seq2[Placement, error] {
	return func(yield func(Placement, error) bool) {
		out := &stream{options: options, form: form{base: unknownBase}, yield: yield}
		if r == nil {
			out.err = errors.New("there is no reader")
		} else if options.N != 0 {
			out.err = board.Problem{N: options.N}.Validate()
		}
		if out.err == nil && options.Format != "" {
			out.form, out.err = suggest.Pick("board format", options.Format, forms(), func(f form) string { return f.name })
		}
		if out.err == nil {
			out.readAll(text.NewLines(r, maxBoardLine))
		}
		if out.err != nil && !errors.Is(out.err, errEnough) {
			yield(Placement{}, out.err)
		}
	}
}

var errEnough = errors.New("the caller wants no more boards")

// A stream is where the boards of a text go, and what they have shown of it. After its first error it takes no more.
type stream struct {
	options ReadOptions
	form    form
	yield   func(Placement, error) bool
	err     error

	line            int
	boards          int
	lastN, lastBase int
	doubtful        *Placement
	declared        int // the n of the JSON object that is being read
	digitsOnLine    int // of the last board whose digits ran together
	stoppedOnLine   int
	heading         heading

	last    board.Board
	shownAs []string // the forms that the last board has had
}

func (s *stream) readAll(lines *text.Lines) {
	in, lp := lineReader{stream: s}, lpReader{stream: s}
	solved := solvedReader{stream: s}
	for s.err == nil && lines.Next() {
		s.line = lines.Number()
		if in.object != nil || !solved.take(lines.Bytes()) && !lp.take(lines.Bytes()) {
			in.read(lines.Bytes())
		}
	}
	s.err = cmp.Or(s.err, lines.Err())
	in.finish()
	lp.finish()
	solved.finish()
	if s.doubtful != nil {
		s.emit(*s.doubtful)
	}
	if s.stoppedOnLine > 0 {
		s.fail(s.stoppedOnLine, "%w, so there may be more boards", ErrStopped)
	}
}

func (s *stream) fail(line int, format string, args ...any) {
	s.err = cmp.Or(s.err, text.Errorf(line, format, args...))
}

func (s *stream) skip(line int) {
	if s.options.Skipped != nil && s.err == nil {
		s.options.Skipped(line)
	}
}

// allows reports whether the text may be of a kind.
func (s *stream) allows(kind string) bool { return s.form.kind == "" || s.form.kind == kind }

func onlyBoard(line int, form string) Placement {
	return Placement{Line: line, N: 1, Board: board.Board{0}, Form: form}
}

// doubt takes what may be a board or just a number, such as 1 or 14200. It is a board if its neighbours have its size.
func (s *stream) doubt(p Placement) {
	switch size := cmp.Or(s.options.N, s.lastN); {
	case size == p.N || s.form.kind != "" || s.doubtful != nil && s.doubtful.N == p.N:
		s.emit(p)
	case size != 0 || s.doubtful != nil:
		s.skip(p.Line)
	default:
		s.doubtful = &p
	}
}

func (s *stream) emit(p Placement) {
	if held := s.doubtful; held != nil {
		if s.doubtful = nil; held.N != p.N {
			s.skip(held.Line)
		} else if held.Line != p.Line {
			s.emit(*held)
		}
	}
	if kind, _, _ := strings.Cut(p.Form, "1"); !p.None && p.N > 1 && !s.allows(kind) {
		s.fail(p.Line, "this is not in the form %s", s.form.name)
	}
	if s.declared > 0 && !p.None && p.N != s.declared {
		s.fail(p.Line, "n is given as %d, but the board has %d rows", s.declared, p.N)
	}
	s.checkHeading(p)
	if b := onePerRow(p.Queens, p.N); b != nil {
		p.Board, p.Queens = b, nil
	}
	if p.Again = s.showsAgain(p); !p.Again {
		s.boards++
	}
	s.lastN = cmp.Or(p.N, s.lastN)
	if s.err == nil && !s.yield(p, nil) {
		s.err = errEnough
	}
}

// showsAgain reports whether a board is the last one in a new form, and remembers it.
func (s *stream) showsAgain(p Placement) bool {
	const largest = 1 << 20 // Nobody shows a larger board twice, and its copy would double the memory.
	again := p.Board != nil && slices.Equal(p.Board, s.last) && !slices.Contains(s.shownAs, p.Form)
	if !again {
		s.last, s.shownAs = s.last[:0], s.shownAs[:0]
		if p.N <= largest {
			s.last = append(s.last, p.Board...)
		}
	}
	s.shownAs = append(s.shownAs, p.Form)
	return again
}

func onePerRow(queens []board.Square, n int) board.Board {
	if len(queens) != n || n == 0 {
		return nil
	}
	b, seen := make(board.Board, n), make([]bool, n)
	for _, q := range queens {
		if uint(q.Row) >= uint(n) || seen[q.Row] {
			return nil
		}
		b[q.Row], seen[q.Row] = q.Col, true
	}
	return b
}
