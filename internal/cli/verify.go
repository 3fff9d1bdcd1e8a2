package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/analysis/verify"
	"github.com/nqueens/nqueens/internal/text"
)

func verifyCommand() command {
	return command{
		name: "verify", args: "[BOARDS]", summary: "check boards, in whatever form they are written, or a proof",
		details: "It reads one board or a stream, names the queens that attack each other, and exits with 1 if a board\n" +
			"is wrong, or with 3 if the text says that its search was stopped. A note says what form and size it read.\n" +
			"Squares are reported as (row,column), from 0 at the top left. With -o FILE.svg, .png or .pdf it draws the attacks.",
		examples: []string{"verify boards.txt", "verify boards.txt --problem 8 --complete", "verify --from perm1 < boards.txt"},
		draws:    true,
		options:  new(verifyOptions),
	}
}

type verifyOptions struct {
	givens               givenFlags
	problem, from, proof string
	complete             bool
}

func (o *verifyOptions) declare(f *flagSet) {
	f.in(groupMain).StringVar(&o.problem, "problem", "", "check against `PROBLEM`, a size or an instance file")
	f.in(groupMain).BoolVar(&o.complete, "complete", false, "also check that the boards are all the solutions, once each")
	f.in(groupMain).choice(&o.from, "from", "", "board format", format.ReaderFormats(), "read the boards as `FORMAT`: %s")
	f.in(groupMain).StringVar(&o.proof, "proof", "",
		"check the proof in `DIR`, and with --problem that it is about that one")
	o.givens.declare(f)
	f.declareWork()
}

func (o *verifyOptions) run(ctx context.Context, c *call) error {
	if c.flags.Changed("proof") {
		if c.drawing != nil {
			return c.nothingToDraw()
		}
		if err := c.guard.addStores(o.proof); err != nil {
			return err
		}
		return o.verifyProof(ctx, c)
	}
	path, err := c.oneOf(c.args)
	if err != nil {
		return err
	}
	report, live := bufio.NewWriter(c.stdout), isTerminal(c.stdout)
	defer func() { _ = report.Flush() }()
	v := verify.Verifier{Givens: o.givens.Apply, Complete: o.complete, Report: func(line string) {
		c.bar.stop()
		if _, _ = report.WriteString(line); live { // The last Flush returns any error.
			_ = report.Flush()
		}
	}}
	if o.problem == "-" && path == "-" {
		return errors.New("the problem and the boards cannot both come from standard input")
	}
	if o.problem != "" {
		if v.Problem, err = c.problem(ctx, []string{o.problem}, o.givens); err != nil {
			return err
		}
	}
	skipped, first := 0, 0
	skip := func(line int) { skipped, first = skipped+1, cmp.Or(first, line) }
	var sheet verdictSheet
	if c.drawing != nil {
		v.Checked = sheet.add
	}
	err = c.read(ctx, path, func(r io.Reader) error {
		var start head
		options := format.ReadOptions{Format: o.from, N: v.Problem.N, Regions: v.Problem.Rule.Regions, Skipped: skip}
		err := v.Read(ctx, format.ReadBoards(io.TeeReader(r, &start), options))
		if err != nil && ctx.Err() == nil && o.problem == "" && start.isPuzzle() {
			return fmt.Errorf("%w\nit looks like a region puzzle: to check a solution, give the unsolved puzzle as --problem", err)
		}
		return err
	})
	if skipped > 0 {
		c.note("skipped %s with no board, such as line %d", text.Plural(skipped, "line"), first)
	}
	if forms := v.Forms(); forms != "" {
		c.note("read %s", forms)
	}
	// What a stopped search did find is judged, but not as all that there is.
	var stopped error
	if errors.Is(err, format.ErrStopped) {
		stopped, v.Complete = err, false
	} else if err != nil {
		return err
	}
	right, err := v.Conclude(ctx, c.startProgress)
	if err == nil && c.drawing != nil {
		err = sheet.drawOn(c.drawing)
	}
	if err != nil || right {
		return errors.Join(cmp.Or(stopped, err), report.Flush())
	}
	return answeredNo(report.Flush())
}

// A head keeps the start of what is written to it.
type head []byte

func (h *head) Write(data []byte) (int, error) {
	const most = 1 << 16
	*h = append(*h, data[:min(len(data), most-len(*h))]...)
	return len(data), nil
}

// isPuzzle reports whether the text is meant as a grid of regions.
func (h *head) isPuzzle() bool {
	p, err := format.ReadProblem(bytes.NewReader(*h))
	return p.Rule.Regions != nil || errors.Is(err, format.ErrBadPuzzle)
}
