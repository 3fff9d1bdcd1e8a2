package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/output/diagram"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/sys/store/safefile"
)

// largestDefaultGrid is the largest board that is drawn unless a format is named.
const largestDefaultGrid = 200

type boardFlags struct{ format string }

func (b *boardFlags) declare(f *flagSet) {
	f.in(groupMain).choice(&b.format, "format", "f", "board format", format.WriterFormats(),
		"board format `NAME`: %s (default: grid; -o FILE.svg, .png or .pdf draws)")
}

type boardWriter interface {
	Write(board.Board) error
	Flush() error
	Close() error
}

// A printer writes the boards of one problem. Those that come slowly are sent on without waiting for a buffer to fill.
type printer struct {
	boardWriter
	drawing  *drawing // if the boards make a picture
	call     *call
	format   string
	unchosen bool // the user did not choose the format, and should hear of it
	printed  int

	mu       sync.Mutex // guards the boardWriter and the timer
	flushing *time.Timer
}

// printer settles the format, before any work is spent.
func (b boardFlags) printer(c *call, p board.Problem) (*printer, error) {
	picture, err := c.drawingFor(b.format)
	if err != nil {
		return nil, err
	}
	out := &printer{call: c, drawing: picture, format: cmp.Or(b.format, "grid")}
	if out.drawing != nil {
		out.boardWriter = &sheetWriter{drawing: out.drawing, problem: p}
		return out, cmp.Or(p.Validate(), diagram.Takes(p.N))
	}
	if b.format == "" && p.N > largestDefaultGrid {
		out.format, out.unchosen = "perm", true
	}
	w, err := format.NewWriter(c.stdout, out.format, p)
	if err != nil {
		return nil, err
	}
	dress(w, isTerminal(c.stdout))
	out.boardWriter = w
	return out, nil
}

// dress adds what helps a reader at a terminal. Anywhere else the boards stay plain, so that they read back.
func dress(w *format.Writer, onTerminal bool) {
	w.Color = onTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	w.RegionNames = onTerminal
}

// spaceOut puts an empty line after each board that takes several.
func (p *printer) spaceOut() {
	if w, isText := p.boardWriter.(*format.Writer); isText {
		w.Spaced = true
	}
}

func (p *printer) print(block []board.Board) error {
	first := p.printed == 0 && len(block) > 0
	if _, toFile := p.call.stdout.(*safefile.File); first && !toFile && !isRegularFile(p.call.stdout) {
		// The boards may be on their way to the terminal, where a bar would erase them.
		p.call.bar.stop()
	}
	if first && p.unchosen {
		p.call.note("a board over n=%d is printed as the column of each row's queen, from 0; -f names another format", largestDefaultGrid)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.flushing == nil {
		p.flushing = time.AfterFunc(50*time.Millisecond, p.flush)
	}
	for _, b := range block {
		if err := p.Write(b); err != nil {
			return err
		}
		p.printed++
	}
	return nil
}

func (p *printer) flush() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.flushing = nil
	_ = p.Flush() // The next write returns the error.
}

// end follows the last board, and is given the error that ended them, if any.
func (p *printer) end(err error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.flushing != nil {
		p.flushing.Stop()
	}
	if err == nil {
		return p.Close()
	}
	_ = p.Flush() // A list stays unclosed, so that no program takes it for the whole.
	return err
}

// stream prints the boards of a source, up to a limit. It says so if there are none, and how far it got if it was stopped.
func (p *printer) stream(ctx context.Context, of board.Problem, limit int, source func(yield func([]board.Board) bool) error) error {
	var printing error
	err := source(func(block []board.Board) bool {
		printing = p.print(block[:min(len(block), limit-p.printed)])
		return printing == nil && p.printed < limit
	})
	switch err = p.end(cmp.Or(printing, err)); {
	case p.printed == 0 && (err == nil || errors.Is(err, search.ErrNoSolution)):
		return p.noSolution(of.Contradiction())
	case err != nil && p.printed > 0 && ctx.Err() != nil:
		return fmt.Errorf("after %d boards: %w", p.printed, err)
	}
	return err
}

// noSolution says so: among the boards where people read them, and apart from them where programs do.
func (p *printer) noSolution(why error) error {
	p.call.bar.stop()
	to := p.call.stderr
	if slices.Contains([]string{"grid", "dashes", "list"}, p.format) {
		to = p.call.stdout
	}
	_, err := io.WriteString(to, "No solution exists\n")
	if why != nil {
		p.call.note("%v", why)
	}
	return answeredNo(err)
}
