package board

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/text"
)

// MaxRegions is the largest board that may have regions.
const MaxRegions = 256

// Regions divide a board of size n into n parts, which need not be connected. They never change.
type Regions struct {
	names []string // in the order in which they first appear
	of    []int    // for each square, row by row
}

// NewRegions takes the name of each square's region, row by row. There must be n rows of n squares, with n different names.
func NewRegions(rows [][]string) (*Regions, error) {
	n := len(rows)
	if n < 1 || n > MaxRegions {
		return nil, fmt.Errorf("regions need from 1 to %d rows, not %d", MaxRegions, n)
	}
	r, numbers := new(Regions), map[string]int{}
	for i, row := range rows {
		if len(row) != n {
			return nil, fmt.Errorf("there are %d rows of regions, but row %d has %s", n, i, text.Plural(len(row), "square"))
		}
		for _, name := range row {
			if _, isKnown := numbers[name]; !isKnown {
				numbers[name], r.names = len(r.names), append(r.names, name)
			}
			r.of = append(r.of, numbers[name])
		}
	}
	if len(r.names) != n {
		const mostShown = 30
		shown := strings.Join(text.Map(r.names[:min(len(r.names), mostShown)], text.Quote), ", ")
		return nil, fmt.Errorf("a board of size %d needs %[1]d regions, but it has %d: %s", n, len(r.names), shown)
	}
	return r, nil
}

// NumberedRegions is like [NewRegions], for a number for each square, row after row. They get the names A, B, C and so on.
func NumberedRegions(n int, numbers []int) (*Regions, error) {
	if n < 1 || n > MaxRegions || len(numbers) != n*n || slices.Min(numbers) < 0 {
		return nil, fmt.Errorf("%d numbers are not the regions of a board of size %d", len(numbers), n)
	}
	return NewRegions(slices.Collect(slices.Chunk(text.Map(numbers, RegionName), n)))
}

// RegionName returns the letters for a number from 0, as the columns of a spreadsheet have them: A to Z, and then AA.
func RegionName(number int) string {
	const letters = 26
	name := string(rune('A' + number%letters))
	if number >= letters {
		return RegionName(number/letters-1) + name
	}
	return name
}

// Size returns n.
func (r *Regions) Size() int { return len(r.names) }

// Of returns the number of a square's region. They count from 0, in the order in which they first appear.
func (r *Regions) Of(s Square) int { return r.of[s.Row*r.Size()+s.Col] }

// Numbers returns [Regions.Of] for every square, row after row.
func (r *Regions) Numbers() []int { return slices.Clone(r.of) }

// Name returns that of a region's number.
func (r *Regions) Name(number int) string { return r.names[number] }

// Rows returns what [NewRegions] was given.
func (r *Regions) Rows() [][]string {
	return slices.Collect(slices.Chunk(text.Map(r.of, r.Name), max(r.Size(), 1)))
}

// MarshalJSON writes the Rows.
func (r *Regions) MarshalJSON() ([]byte, error) { return json.Marshal(r.Rows()) }

// UnmarshalJSON reads them.
func (r *Regions) UnmarshalJSON(content []byte) error {
	var rows [][]string
	if err := json.Unmarshal(content, &rows); err != nil {
		return err
	}
	read, err := NewRegions(rows)
	if err == nil {
		*r = *read
	}
	return err
}

// areKeptBy reports whether a symmetry maps each region onto a region.
func (r *Regions) areKeptBy(y Symmetry) bool {
	n, images := r.Size(), map[int]int{}
	for i, region := range r.of {
		image := r.Of(y.Square(Square{i / n, i % n}, n))
		if known, isKnown := images[region]; isKnown && known != image {
			return false
		}
		images[region] = image
	}
	return true
}
