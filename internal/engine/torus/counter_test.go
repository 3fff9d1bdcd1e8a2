package torus

import (
	"context"
	"errors"
	"slices"
	"testing"
)

// The classes come last to first, which the counter must also take.
func TestClassesAddUpInAnyOrder(t *testing.T) {
	var counter Counter
	for n, want := range map[int]uint64{5: 10, 13: 4524, 17: 140692} {
		var sum uint64
		for _, class := range slices.Backward(Classes(n)) {
			boards, err := counter.CountClass(t.Context(), class, class.Triple[:])
			if err != nil {
				t.Fatal(err)
			}
			sum += boards
		}
		if sum != want {
			t.Errorf("n=%d: got %d, want %d", n, sum, want)
		}
	}
}

func TestACountStopsWithItsContext(t *testing.T) {
	class := Classes(MaxSize)[0]
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if _, err := new(Counter).CountClass(ctx, class, class.Triple[:]); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it to be cancelled", err)
	}
}
