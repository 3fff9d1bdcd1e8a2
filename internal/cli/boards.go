package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/safefile"
	"github.com/nqueens/nqueens/internal/search"
)

// largestDefaultGrid is the largest board that is drawn unless a format is named.
const largestDefaultGrid = 200

type boardFlags struct{ format string }

func (b *boardFlags) declare(f *flagSet) {
	f.choice(&b.format, "format", "f", "board format", format.WriterFormats(), "board format `NAME`: %s (default: grid, or svg for -o FILE.svg)")
}

// A printer writes the boards of one problem. Those that come slowly are sent on without waiting for a buffer to fill.
type printer struct {
	*format.Writer
	call     *call
	format   string
	unchosen bool // the user did not choose the format, and should hear of it
	printed  int

	mu       sync.Mutex // guards the Writer and the timer
	flushing *time.Timer
}

// printer settles the format, before any work is spent.
func (b boardFlags) printer(c *call, p board.Problem) (_ *printer, err error) {
	if b.format == "" {
		b.format = c.formatOfOutput()
	}
	out := &printer{call: c, format: cmp.Or(b.format, "grid"), unchosen: b.format == "" && p.N > largestDefaultGrid}
	if out.unchosen {
		out.format = "perm"
	}
	if out.Writer, err = format.NewWriter(c.stdout, out.format, p); err != nil {
		return nil, err
	}
	out.Color = isTerminal(c.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return out, nil
}

// formatOfOutput returns the format that the name after -o asks for, if any.
func (c *call) formatOfOutput() string {
	path := c.flags.output
	suffix := filepath.Ext(path)
	switch strings.ToLower(suffix) {
	case ".svg":
		return "svg"
	case ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".avif", ".heic", ".ico", ".ppm", ".pgm", ".pbm", ".pdf", ".eps", ".ps", ".svgz":
		c.note("%s will hold text, since boards are drawn only as SVG; -o %s.svg gives a picture", path, strings.TrimSuffix(path, suffix))
	}
	return ""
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
