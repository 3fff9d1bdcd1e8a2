package cli

import (
	"context"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/safefile"
)

// largestDefaultGrid is the largest board that is drawn unless a format is named.
const largestDefaultGrid = 200

// boardRequest returns what solve and all are asked: the problem, how to search, and how to write.
func (c *call) boardRequest(ctx context.Context) (p board.Problem, o nqueens.Options, w *format.Writer, err error) {
	if o, err = c.options(); err != nil {
		return p, o, nil, err
	}
	if p, err = c.problem(ctx); err != nil {
		return p, o, nil, err
	}
	w, err = c.boardWriter(p)
	return p, o, w, err
}

// boardWriter settles the format, before any work is spent.
func (c *call) boardWriter(p board.Problem) (*format.Writer, error) {
	if c.format == "" {
		c.format = "grid"
		if p.N > largestDefaultGrid {
			c.format = "perm"
			c.formatNote = true
		}
	}
	w, err := format.NewWriter(c.stdout, c.format, p)
	if err == nil {
		w.Color = isTerminal(c.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	return w, err
}

// writeBoards writes up to --limit boards, and returns how many. Boards that
// come slowly are sent on without waiting for a buffer to fill.
func (c *call) writeBoards(w *format.Writer, boards iter.Seq2[board.Board, error]) (written int, err error) {
	const flushDelay = 50 * time.Millisecond
	var mu sync.Mutex
	var flushing *time.Timer
	defer func() {
		mu.Lock()
		defer mu.Unlock()
		if flushing != nil {
			flushing.Stop()
		}
		if err == nil {
			err = w.Close()
		} else {
			_ = w.Flush() // A list stays unclosed, so that no program takes it for the whole.
		}
	}()
	flush := func() {
		mu.Lock()
		defer mu.Unlock()
		flushing = nil
		_ = w.Flush() // The next write returns the error.
	}
	for b, err := range boards {
		if err != nil {
			return written, err
		}
		if _, toFile := c.stdout.(*safefile.File); written == 0 && !toFile && !isRegularFile(c.stdout) {
			// The boards may be on their way to the terminal, where a bar would erase them.
			c.bar.stop()
		}
		if written == 0 {
			c.noteFormat()
		}
		mu.Lock()
		if err = w.Write(b); flushing == nil {
			flushing = time.AfterFunc(flushDelay, flush)
		}
		mu.Unlock()
		if written++; err != nil || written == c.limit {
			return written, err
		}
	}
	return written, nil
}

// noSolution says so: among the boards where people read them, and apart from them where programs do.
func (c *call) noSolution(why error) error {
	const line = "No solution exists\n"
	c.bar.stop()
	to := c.stderr
	if slices.Contains([]string{"grid", "dashes", "list"}, strings.ToLower(c.format)) {
		to = c.stdout
	}
	_, err := to.Write([]byte(line))
	if why != nil {
		c.note("%v", why)
	}
	return answeredNo(err)
}

func (c *call) noteFormat() {
	if c.formatNote {
		c.note("a board over n=%d is printed as the column of each row's queen, from 0; -f names another format", largestDefaultGrid)
	}
}
