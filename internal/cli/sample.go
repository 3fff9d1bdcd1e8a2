package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/analysis/random/sample"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

func sampleCommand() command {
	return command{
		name: "sample", args: "[PROBLEM]", summary: "print random boards, each as likely as any other",
		details: "Boards are drawn independently, and so may repeat. They are exactly uniform where a count takes only seconds, as up to n=18.\n" +
			"Otherwise they come from a Markov chain, and a note says so. Another --seed gives other boards.",
		examples: []string{"sample 8", "sample 50 --count 3 --seed 7 -f perm", "sample 12 --queen a1 --count 5 -f algebraic", "sample 20 --count 200 --by square --plot heat.svg"},
		draws:    true,
		options:  &sampleOptions{Request: sample.Request{Count: 1}},
	}
}

type sampleOptions struct {
	sample.Request
	engine  engineFlags
	givens  givenFlags
	squares squareFlags
	format  string
}

func (s *sampleOptions) declare(f *flagSet) {
	f.in(groupMain).number(&s.Count, "count", "", 1, math.MaxInt, "draw `K` boards")
	f.in(groupMain).StringVarP(&s.format, "format", "f", "",
		"board format `NAME`: "+strings.Join(format.WriterFormats(), ", ")+
			"; with --by a table format: "+strings.Join(table.Names(), ", "))
	formats := slices.Sorted(slices.Values(append(format.WriterFormats(), table.Names()...)))
	f.in(groupMain).offer("format", slices.Compact(formats))
	f.in(groupTuning).BoolVar(&s.Approximate, "approximate", false, "use the chain, even where a count is cheap")
	f.in(groupTuning).BoolVar(&s.Exact, "exact", false, "count, however long that takes")
	s.squares.declare(f)
	f.seed(&s.engine.seed)
	s.engine.declareMachine(f)
	s.givens.declare(f)
	f.declareWork()
}

func (s *sampleOptions) run(ctx context.Context, c *call) (err error) {
	q := s.Request
	if q.Options, err = s.engine.shared(c); err != nil {
		return err
	}
	if q.Problem, err = c.problem(ctx, c.args, s.givens); err != nil {
		return err
	}
	sampler, err := sample.New(q)
	if err != nil {
		return err
	}
	if s.squares.by != "" && c.drawing != nil {
		return c.nothingToDraw()
	}
	if s.squares.by != "" {
		return s.bySquare(ctx, c, sampler)
	}
	var boards boardFlags
	if s.format != "" {
		if boards.format, err = suggest.Name("board format", s.format, format.WriterFormats()...); err != nil {
			return err
		}
	}
	out, err := boards.printer(c, q.Problem)
	if err != nil {
		return err
	}
	if q.Count > 1 {
		out.spaceOut()
	}
	return out.stream(ctx, q.Problem, math.MaxInt, func(yield func([]board.Board) bool) error { return draw(ctx, c, sampler, yield) })
}

func (s *sampleOptions) bySquare(ctx context.Context, c *call, sampler sample.Sampler) error {
	p := sampler.Problem
	as, errFormat := c.flags.findTableFormat(s.format)
	squares, err := search.NewSquares(p.N)
	if err = cmp.Or(errFormat, err); err != nil {
		return err
	}
	none := false
	err = s.squares.print(c, as, p, func() (search.Squares, string, error) {
		err := draw(ctx, c, sampler, squares.Add)
		if none = errors.Is(err, search.ErrNoSolution); none {
			c.say("%v", err)
			err = nil
		}
		return squares, fmt.Sprintf("n = %d: a sample of %s", p.N, text.Plural(int(squares.Boards()), "solution")), err
	})
	if none {
		return answeredNo(err)
	}
	return err
}

// draw says what is approximate, and how to go on where the chain fails.
func draw(ctx context.Context, c *call, s sample.Sampler, yield func([]board.Board) bool) error {
	var progress func(float64)
	w := search.Watch{Progress: func(done float64) { progress(done) }}
	progress, noted := c.startProgress("sampling"), s.Counting != nil
	err := s.Draw(ctx, w, func(block []board.Board) bool {
		if !noted {
			c.note("the boards come from a Markov chain, and are approximately uniform")
			progress, noted = c.startProgress("sampling"), true
		}
		return yield(block)
	})
	switch {
	case !errors.Is(err, search.ErrUnknown):
		return err
	case isCountable(s.Problem):
		return fmt.Errorf("%w, which proves nothing; --exact counts, however long that takes", err)
	}
	return fmt.Errorf("%w, which proves nothing; 'nqueens solve' searches until it knows", err)
}
