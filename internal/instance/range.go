package instance

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// MaxRange is the most numbers in a range.
const MaxRange = 100_000

// ParseRange reads "8", "4..12" or "100..500:100".
func ParseRange(s string) ([]int, error) {
	bounds, stepText, hasStep := strings.Cut(s, ":")
	firstText, lastText, isRange := strings.Cut(bounds, "..")
	if !isRange {
		lastText = firstText
	}
	if !hasStep {
		stepText = "1"
	}
	var numbers [3]int
	for i, part := range []string{firstText, lastText, stepText} {
		number, err := strconv.ParseInt(part, 10, 32)
		if errors.Is(err, strconv.ErrRange) {
			return nil, fmt.Errorf("%s is out of range: the largest size is %d", text.Quote(part), board.MaxSize)
		}
		if err != nil || hasStep && !isRange {
			return nil, fmt.Errorf("%s is not a whole number, or a range such as 4..12 or 100..500:100", text.Quote(s))
		}
		numbers[i] = int(number)
	}
	first, last, step := numbers[0], numbers[1], numbers[2]
	if first > last || step < 1 {
		return nil, fmt.Errorf("the range %s is empty: it must run upward, in steps of at least 1", s)
	}
	if length := (last-first)/step + 1; length > MaxRange {
		return nil, fmt.Errorf("the range %s has %d numbers, and the limit is %d", s, length, MaxRange)
	}
	var values []int
	for value := first; value <= last; value += step {
		values = append(values, value)
	}
	return values, nil
}
