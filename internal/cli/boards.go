package cli

import (
	"iter"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
)

// largestDefaultGrid is the largest board that is drawn unless a format is named.
const largestDefaultGrid = 200

// boardWriter settles the format, before any work is spent.
func (c *call) boardWriter(p board.Problem) (*format.Writer, error) {
	if c.format == "" {
		c.format = "grid"
		if p.N > largestDefaultGrid {
			c.format = "perm"
			defer c.note("a board over n=%d is printed as the column of each row's queen, from 0; -f grid draws it", largestDefaultGrid)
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
		if closing := w.Close(); err == nil {
			err = closing
		}
	}()
	flush := func() {
		mu.Lock()
		defer mu.Unlock()
		flushing = nil
		_ = w.Flush() // The next write returns the error.
	}
	toTerminal := isTerminal(c.stdout)
	for b, err := range boards {
		if err != nil {
			return written, err
		}
		if written == 0 && toTerminal {
			c.bar.stop()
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
	if _, err := to.Write([]byte(line)); err != nil {
		return err
	}
	if why != nil {
		c.note("%v", why)
	}
	return verdict(exitNo)
}

func writeBoard(w *format.Writer, b board.Board) error {
	if err := w.Write(b); err != nil {
		return err
	}
	return w.Close()
}
