package counting

import (
	"fmt"
	"slices"
	"strings"
)

// Words says a pigeonhole argument, as in "rows 3, 7 and 9 have only columns 1 and 2". It returns "" for any other.
func (w *Weights) Words() string {
	var pigeons, holes []string
	one := false
	for kind, weights := range [kinds][]int64{w.Rows, w.Columns, w.Rising, w.Falling} {
		name := [kinds]string{"row", "column", "rising diagonal", "falling diagonal"}[kind]
		hole := [kinds]int64{-1, -1, 1, 1}[kind]
		if slices.ContainsFunc(weights, func(x int64) bool { return x < -1 || x > 1 }) {
			return ""
		}
		if text, count := linesWith(weights, -hole, name); count > 0 {
			pigeons, one = append(pigeons, text), count == 1
		}
		if text, count := linesWith(weights, hole, name); count > 0 {
			holes = append(holes, text)
		}
	}
	switch {
	case len(pigeons) != 1 || len(holes) > 1:
		return ""
	case holes == nil && one:
		return pigeons[0] + " has no open square"
	case holes == nil:
		return ""
	}
	return pigeons[0] + " have only " + holes[0]
}

// linesWith names the lines of a weight, with runs of four or more as ranges.
func linesWith(weights []int64, weight int64, name string) (text string, count int) {
	var parts []string
	for first := 0; first < len(weights); first++ {
		if weights[first] != weight {
			continue
		}
		last := first
		for last+1 < len(weights) && weights[last+1] == weight {
			last++
		}
		if last < first+3 {
			last, parts = first, append(parts, fmt.Sprint(first))
		} else {
			parts = append(parts, fmt.Sprint(first, " to ", last))
		}
		count, first = count+last-first+1, last
	}
	if count > 1 {
		name += "s"
	}
	if last := len(parts) - 1; last > 0 {
		parts = []string{strings.Join(parts[:last], ", "), "and", parts[last]}
	}
	return name + " " + strings.Join(parts, " "), count
}
