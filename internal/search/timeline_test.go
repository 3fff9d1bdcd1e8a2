package search

import (
	"math"
	"testing"
)

func TestTheTimelineIsBounded(t *testing.T) {
	var stats Stats
	m := newTracker(Watch{Stats: &stats})
	for stats.Boards < math.MaxUint64/2 {
		m.found(1 + stats.Boards/100)
	}
	if moments := stats.Timeline; len(moments) > 200 || moments[0].Boards != 1 || moments[len(moments)-1].Boards < stats.Boards/5*4 {
		t.Errorf("%d moments: %v", len(moments), moments)
	}
}
