package experiment

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/nqueens/nqueens/internal/search"
)

// A Timeline is pairs of seconds and the boards found by then. It is kept as JSON, so that runs stay comparable values.
type Timeline string

func timelineOf(s search.Stats) Timeline {
	if s.Boards == 0 {
		return ""
	}
	var points [][2]float64
	for _, m := range append(s.Timeline, search.Moment{Elapsed: s.Elapsed, Boards: s.Boards}) {
		points = append(points, [2]float64{m.Elapsed.Seconds(), float64(m.Boards)})
	}
	text, _ := json.Marshal(points) // They are finite.
	return Timeline(text)
}

// Points returns the pairs.
func (t Timeline) Points() (points [][2]float64) {
	_ = json.Unmarshal([]byte(t), &points) // An empty one has none.
	return points
}

// MarshalJSON writes the list of pairs.
func (t Timeline) MarshalJSON() ([]byte, error) { return json.Marshal(t.Points()) }

// UnmarshalJSON reads one.
func (t *Timeline) UnmarshalJSON(text []byte) error {
	var points [][2]float64
	const most = 1e30
	if json.Unmarshal(text, &points) != nil || slices.ContainsFunc(points, func(p [2]float64) bool { return p[0] < 0 || p[1] < 1 || max(p[0], p[1]) > most }) {
		return errors.New("a timeline must be pairs of seconds and boards")
	}
	if compact, _ := json.Marshal(points); len(points) > 0 {
		*t = Timeline(compact)
	}
	return nil
}
