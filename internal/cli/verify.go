package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/crosscheck"
	"github.com/nqueens/nqueens/internal/suggest"
)

// mostListed is the most faults of one board, and the most missing boards, that verify prints.
const mostListed = 1000

func verifyCommand() command {
	return command{
		name: "verify", args: "[BOARDS]", summary: "check boards, in whatever form they are written",
		details: "It reads one board or a stream, names the queens that attack each other, and exits with 1 if a board\n" +
			"is wrong. Squares are reported as (row,column), from 0 at the top left.",
		examples: []string{"verify boards.txt", "verify boards.txt --problem 8 --complete", "verify --from perm1 < boards.txt"},
		flags:    slices.Concat([]string{"problem", "complete", "from"}, problemFlags(), outputFlags()),
		run:      verify,
	}
}

// A verifier checks a stream of boards and writes its report.
type verifier struct {
	*call
	live          bool // a person is reading the report as it grows
	report        *bufio.Writer
	problem       board.Problem // N is 0 until --problem or a board gives it
	checker       *board.Checker
	boards, wrong int
	// claims counts where the input says that there is no solution; those of unknown size wait.
	claims, waiting, falseClaims int
	// For --complete: the number in the stream of each right board.
	seen     map[crosscheck.Digest]int
	repeated int
}

func verify(ctx context.Context, c *call) error {
	path, err := c.oneArg()
	if err != nil {
		return err
	}
	v := verifier{call: c, live: isTerminal(c.stdout), report: bufio.NewWriter(c.stdout), seen: map[crosscheck.Digest]int{}}
	defer func() { _ = v.report.Flush() }()
	if c.from != "" {
		if _, err := suggest.Name("board format", c.from, format.ReaderFormats()...); err != nil {
			return err
		}
	}
	if c.problemArg != "" {
		if c.problemArg == "-" && path == "-" {
			return errors.New("the problem and the boards cannot both come from standard input")
		}
		c.args = []string{c.problemArg}
		if v.problem, err = c.problem(ctx); err != nil {
			return err
		}
		v.checker = board.NewChecker(v.problem)
	}
	err = c.read(ctx, path, func(r io.Reader) error {
		skipped, first := 0, 0
		skip := func(line int) { skipped, first = skipped+1, cmp.Or(first, line) }
		for p, err := range format.ReadBoards(r, format.ReadOptions{Format: c.from, N: v.problem.N, Skipped: skip}) {
			if err == nil {
				err = v.check(ctx, p)
			}
			if err != nil {
				return err
			}
		}
		if skipped > 0 {
			c.note("skipped %s with no board, such as line %d", plural(skipped, "line"), first)
		}
		if v.boards == 0 && v.claims == 0 && !c.complete {
			return errors.New("there is no board in it")
		}
		return nil
	})
	if err != nil {
		return err
	}
	right, err := v.conclude(ctx)
	if err != nil || right {
		return errors.Join(err, v.report.Flush())
	}
	return answeredNo(v.report.Flush())
}

func (v *verifier) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(v.report, format, args...) // Flush returns the error.
	if v.live {
		_ = v.report.Flush()
	}
}

func (v *verifier) check(ctx context.Context, p format.Placement) error {
	// Without --problem each board has its own size, unless they are to make up one set.
	if p.N > 0 && p.N != v.problem.N && v.problemArg == "" && (!v.complete || v.problem.N == 0) {
		v.problem = board.Problem{N: p.N}
		if err := v.addGivens(&v.problem); err != nil {
			return err
		}
		v.checker = board.NewChecker(v.problem)
	}
	if p.None {
		v.claims++
		v.waiting++
	}
	if err := v.checkClaims(ctx); err != nil || p.None {
		return err
	}
	v.boards++
	if p.Board == nil || v.checker.Check(p.Board) != nil {
		v.wrong++
		v.listFaults(p)
	} else if v.complete {
		key := crosscheck.Of(p.Board)
		if first, repeats := v.seen[key]; repeats {
			v.repeated++
			v.printf("board %d (line %d) repeats board %d: %v\n", v.boards, p.Line, first, p.Board)
		} else {
			v.seen[key] = v.boards
		}
	}
	return nil
}

func (v *verifier) listFaults(p format.Placement) {
	v.printf("board %d (line %d) is wrong:\n", v.boards, p.Line)
	if p.N != v.problem.N {
		v.printf("  its size is %d, not %d\n", p.N, v.problem.N)
		return
	}
	listed := 0
	for fault := range v.problem.Faults(append(p.Board.Queens(), p.Queens...)) {
		if listed++; listed > mostListed {
			v.printf("  and more\n")
			return
		}
		v.printf("  %v\n", fault)
	}
}

func (v *verifier) conclude(ctx context.Context) (right bool, err error) {
	switch {
	case v.wrong > 0:
		v.printf("wrong: %d of %s\n", v.wrong, plural(v.boards, "board"))
	case v.boards > 0:
		v.printf("valid: %s\n", plural(v.boards, "board"))
	}
	if v.problem.N == 0 {
		return false, errors.New("there is no board to tell the size; give --problem")
	}
	if !v.complete {
		return v.wrong+v.falseClaims == 0, nil
	}
	missing, err := v.listMissing(ctx)
	if err != nil {
		return false, err
	}
	right = v.wrong+v.falseClaims+v.repeated+missing == 0
	switch {
	case right:
		v.printf("complete: every solution for n=%d, once each\n", v.problem.N)
	case missing > mostListed:
		v.printf("not complete: over %d missing, %d repeated, %d wrong\n", mostListed, v.repeated, v.wrong)
	default:
		v.printf("not complete: %d missing, %d repeated, %d wrong\n", missing, v.repeated, v.wrong)
	}
	return right, nil
}

// checkClaims tests what the input says about there being no solution, once the size is known.
func (v *verifier) checkClaims(ctx context.Context) error {
	if v.waiting == 0 || v.problem.N == 0 {
		return nil
	}
	v.waiting = 0
	b, err := nqueens.Solve(ctx, v.problem, nqueens.Options{})
	switch {
	case err == nil:
		v.falseClaims++
		v.printf("wrong: the input says that n=%d has no solution, but here is one: %v\n", v.problem.N, b)
	case errors.Is(err, nqueens.ErrNoSolution):
		v.printf("valid: the input says that n=%d has no solution, and it has none\n", v.problem.N)
	default:
		return err
	}
	return nil
}

func (v *verifier) listMissing(ctx context.Context) (missing int, err error) {
	defer func() { v.bar.stop() }()
	for b, err := range nqueens.All(ctx, v.problem, nqueens.Options{Progress: v.startProgress("listing")}) {
		if err != nil {
			return missing, err
		}
		if v.seen[crosscheck.Of(b)] == 0 {
			if missing++; missing > mostListed {
				break
			}
			v.bar.stop()
			v.printf("missing: %v\n", b)
		}
	}
	return missing, nil
}

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
