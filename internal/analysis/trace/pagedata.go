package trace

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/output/diagram"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// pageData is what a page's script reads. In it, the square (row,col) is the number row*n+col.
type pageData struct {
	Problem pageProblem `json:"problem"`
	Runs    []*pageRun  `json:"runs"`
}

type pageProblem struct {
	N       int          `json:"n"`
	Torus   bool         `json:"torus"`
	Moves   []pageMove   `json:"moves"`
	Given   []int        `json:"given"`
	Blocked []int        `json:"blocked"`
	Regions []pageRegion `json:"regions"`
}

type pageMove struct {
	Down   int  `json:"down"`
	Across int  `json:"across"`
	Rides  bool `json:"rides"`
}

type pageRegion struct {
	Name    string `json:"name"`
	Colour  string `json:"colour"`
	Squares []int  `json:"squares"`
}

func newPageProblem(p board.Problem) pageProblem {
	shown := pageProblem{
		N: p.N, Torus: p.Rule.Torus, Given: numbered(p.Queens, p.N), Blocked: []int{}, Regions: []pageRegion{},
		Moves: []pageMove{{Across: 1, Rides: true}, {Down: 1, Rides: true}},
	}
	slices.Sort(shown.Given)
	shown.Given = slices.Compact(shown.Given)
	for _, m := range p.Rule.Piece.Moves() {
		shown.Moves = append(shown.Moves, pageMove(m))
	}
	regions := p.Rule.Regions
	if regions != nil {
		for region, c := range diagram.RegionColours(regions) {
			shown.Regions = append(shown.Regions, pageRegion{
				Name:   diagram.RegionLabel(regions, region, func(string) bool { return true }),
				Colour: fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B),
			})
		}
	}
	isRuledOut := p.RuledOut()
	for number := range p.N * p.N {
		s := board.Square{Row: number / p.N, Col: number % p.N}
		if isRuledOut(s) {
			shown.Blocked = append(shown.Blocked, number)
		}
		if regions != nil {
			region := &shown.Regions[regions.Of(s)]
			region.Squares = append(region.Squares, number)
		}
	}
	return shown
}

func numbered(squares []board.Square, n int) []int {
	numbers := make([]int, len(squares))
	for i, s := range squares {
		numbers[i] = s.Row*n + s.Col
	}
	return numbers
}

// A pageRun is one strategy's search.
type pageRun struct {
	Name   string `json:"name"`
	All    bool   `json:"all"`
	Ending Ending `json:"ending"`
	// Texts has each text once.
	Texts []json.RawMessage `json:"texts"`
	// Steps are [kind, reason, clause, values, decides, energy, squares, causes], with the first four as places in Texts.
	Steps []json.RawMessage `json:"steps"`

	places map[string]int
	bytes  int
}

// record follows a search until it ends, or has used up its steps or its bytes.
func record(ctx context.Context, r *strategy.Recipe, mostSteps, mostBytes int) (*pageRun, error) {
	run := &pageRun{Name: string(r.Spec), All: r.Goal == strategy.List, Steps: []json.RawMessage{}, places: map[string]int{}}
	var err error
	run.Ending, err = Follow(ctx, r, func(e event.Event) bool {
		if len(run.Steps) == mostSteps {
			return false
		}
		textsBefore := len(run.Texts)
		step := run.encode(e, r.Problem.N)
		if run.bytes > mostBytes {
			run.Texts = run.Texts[:textsBefore]
			return false
		}
		run.Steps = append(run.Steps, step)
		return true
	})
	return run, err
}

func (run *pageRun) encode(e event.Event, n int) json.RawMessage {
	decides := 0
	if e.Decides {
		decides = 1
	}
	return run.counted([]any{
		run.intern(string(e.Kind)), run.intern(e.Reason), run.intern(e.Clause), run.intern(string(e.Values)),
		decides, e.Energy, numbered(e.Squares, n), numbered(e.Causes, n),
	})
}

func (run *pageRun) intern(text string) int {
	place, isKnown := run.places[text]
	if !isKnown {
		place = len(run.Texts)
		run.places[text] = place
		run.Texts = append(run.Texts, run.counted(text))
	}
	return place
}

// counted returns a value as JSON, and counts its bytes and the comma after it.
func (run *pageRun) counted(value any) json.RawMessage {
	encoded, _ := json.Marshal(value) // Strings and integers cannot fail.
	run.bytes += len(encoded) + 1
	return encoded
}
