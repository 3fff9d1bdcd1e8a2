package search

import "time"

// A Moment is how many boards had been found by some time.
type Moment struct {
	Elapsed time.Duration
	Boards  uint64
}

// found notes more boards. It keeps a moment each time that they have grown by a quarter, which is never over 200.
func (m *meter) found(boards uint64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	stats := m.watch.Stats
	if m.boards += boards; boards == 0 {
		return
	}
	stats.Boards = m.boards / m.timesOver
	if last := len(stats.Timeline) - 1; stats.Boards > 0 && (last < 0 || stats.Boards > stats.Timeline[last].Boards+stats.Timeline[last].Boards/4) {
		stats.Timeline = append(stats.Timeline, Moment{time.Since(m.start), stats.Boards})
	}
}
