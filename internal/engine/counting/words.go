package counting

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
)

// Words says a pigeonhole argument, as in "rows 3, 7 and 9 have only columns 1 and 2" or
// "regions A, C and F lie within rows 1 and 2". It returns "" for any other.
func (w *Weights) Words() string {
	var pigeons, holes []string
	one, verb, empty := false, " have only ", " has no open square"
	all := append([]Weighted{{board.Lines{Kind: "row"}, w.Rows}, {board.Lines{Kind: "column"}, w.Columns}}, w.Others...)
	for kind, lines := range all {
		weights, hole := lines.Weights, holeWeight(kind)
		if slices.ContainsFunc(weights, func(x int64) bool { return x < -1 || x > 1 }) {
			return ""
		}
		if text, count := w.linesWith(lines, -hole); count > 0 {
			pigeons, one = append(pigeons, text), count == 1
			if lines.Kind == "region" {
				verb, empty = " lie within ", " has no square left"
			}
		}
		if text, count := w.linesWith(lines, hole); count > 0 {
			holes = append(holes, text)
		}
	}
	switch {
	case len(pigeons) != 1 || len(holes) > 1:
		return ""
	case holes == nil && one:
		return pigeons[0] + empty
	case holes == nil:
		return ""
	}
	return pigeons[0] + verb + holes[0]
}

// Regions returns those that the argument weighs.
func (w *Weights) Regions() (regions []int) {
	for _, lines := range w.Others {
		for region, weight := range lines.Weights {
			if lines.Kind == "region" && weight != 0 {
				regions = append(regions, region)
			}
		}
	}
	return regions
}

// linesWith names the lines of a weight, with runs of four or more as ranges.
func (w *Weights) linesWith(lines Weighted, weight int64) (text string, count int) {
	var parts []string
	weights := lines.Weights
	for first := 0; first < len(weights); first++ {
		if weights[first] != weight {
			continue
		}
		last := first
		for last+1 < len(weights) && weights[last+1] == weight {
			last++
		}
		switch {
		case lines.Kind == "region": // Their names are in no order.
			last, parts = first, append(parts, w.rule.Regions.Name(first))
		case last < first+3:
			last, parts = first, append(parts, fmt.Sprint(first))
		default:
			parts = append(parts, fmt.Sprint(first, " to ", last))
		}
		count, first = count+last-first+1, last
	}
	name, step := w.nameOf(lines.Lines)
	if count > 1 {
		name += "s"
	}
	if lines.Kind == "region" {
		slices.SortFunc(parts, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	}
	if last := len(parts) - 1; last > 0 {
		parts = []string{strings.Join(parts[:last], ", "), "and", parts[last]}
	}
	return name + " " + strings.Join(parts, " ") + step, count
}

// nameOf returns what [board.Rule.LineName] puts before and after the number of a line.
func (w *Weights) nameOf(lines board.Lines) (before, after string) {
	if lines.Move == (board.Move{}) {
		return lines.Kind, ""
	}
	before, after, _ = strings.Cut(w.rule.LineName(lines, 0), " 0")
	return before, after
}

// Kinds names the lines that the argument weighs against the rows and columns.
func (w *Weights) Kinds() string {
	var names []string
	for _, lines := range w.Others {
		name, _ := w.nameOf(lines.Lines)
		name = strings.NewReplacer("rising ", "", "falling ", "").Replace(name) + "s"
		if slices.ContainsFunc(lines.Weights, func(x int64) bool { return x != 0 }) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return cmp.Or(strings.Join(names, " and "), "open squares")
}
