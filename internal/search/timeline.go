package search

import "time"

// A Moment is how many boards had been found by some time.
type Moment struct {
	Elapsed time.Duration
	Boards  uint64
}

// found notes more boards. It keeps a moment each time that they have grown by a quarter, which is never over 200.
func (t *tracker) found(boards uint64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	stats := t.watch.Stats
	if boards == 0 {
		return
	}
	t.boards += boards
	stats.Boards = t.boards / t.timesOver
	if last := len(stats.Timeline) - 1; stats.Boards > 0 && (last < 0 || stats.Boards > stats.Timeline[last].Boards+stats.Timeline[last].Boards/4) {
		stats.Timeline = append(stats.Timeline, Moment{time.Since(t.start), stats.Boards})
	}
}
