package trace

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/browser"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

func pageOptions(spec string) strategy.Options {
	return strategy.Options{Strategy: strategy.Spec(spec), Seed: 3}
}

func pageRecipes(t *testing.T, p board.Problem, goal strategy.Goal, specs ...string) (recipes []*strategy.Recipe) {
	t.Helper()
	for _, spec := range specs {
		r, err := strategy.ForTrace(p, pageOptions(spec), goal)
		if err != nil {
			t.Fatal(err)
		}
		recipes = append(recipes, r)
	}
	return recipes
}

// A watcher is the reader of one page after another.
type watcher struct {
	*browser.Page
	t *testing.T
}

func (w watcher) open(p board.Problem, goal strategy.Goal, limit int, specs ...string) (bytes int) {
	w.t.Helper()
	var html strings.Builder
	if _, err := WritePage(w.t.Context(), &html, pageRecipes(w.t, p, goal, specs...), limit); err != nil {
		w.t.Fatal(err)
	}
	w.Load(html.String())
	return html.Len()
}

func (w watcher) slideTo(step int) {
	w.t.Helper()
	browser.Evaluate[bool](w.Page, fmt.Sprintf(`slider.value = %d; slider.dispatchEvent(new Event("input"))`, step))
}

// queens returns those that are drawn on each board.
func (w watcher) queens() [][]board.Square {
	w.t.Helper()
	return browser.Evaluate[[][]board.Square](w.Page, `Array.from(document.querySelectorAll(".board"), board =>
		Array.from(board.querySelectorAll(".queen"), queen => ({Row: queen.y.baseVal.value, Col: queen.x.baseVal.value})))`)
}

// covered returns the squares of the first board at whose centre a path is drawn.
func (w watcher) covered(path string, n int) []int {
	w.t.Helper()
	return browser.Evaluate[[]int](w.Page, fmt.Sprintf(`Array.from({length: %[2]d * %[2]d}, (_, i) => i).filter(i => {
		const path = document.querySelector(".board %[1]s"), centre = new DOMPoint(i %% %[2]d + .5, Math.floor(i / %[2]d) + .5);
		return getComputedStyle(path).fill === "none" ? path.isPointInStroke(centre) : path.isPointInFill(centre);
	})`, path, n))
}

func (w watcher) want(selector string, starts ...string) {
	w.t.Helper()
	if got := w.Texts(selector); !slices.EqualFunc(got, starts, strings.HasPrefix) {
		w.t.Errorf("%s reads %q, want them to start with %q", selector, got, starts)
	}
}

func TestPage(t *testing.T) {
	page := browser.Open(t, "")
	w := watcher{page, t}
	w.endsAsSolveDoes(board.Problem{N: 8, Queens: []board.Square{{Row: 3, Col: 1}}}, strategy.Traceable()...)
	w.usesTheControls()
	w.tellsTheEndingsApart()
	w.keepsNamesAsText()
}

func (w watcher) endsAsSolveDoes(p board.Problem, specs ...string) {
	w.open(p, strategy.Solve, 0, specs...)
	w.Press(browser.End)
	shown := w.queens()
	if len(shown) != len(specs) {
		w.t.Fatalf("%d boards for %d strategies", len(shown), len(specs))
	}
	for i, spec := range specs {
		r, err := strategy.Choose(p, pageOptions(spec), strategy.Solve)
		if err != nil {
			w.t.Fatal(err)
		}
		solved, err := search.Solve(w.t.Context(), r, search.Watch{})
		if err != nil {
			w.t.Fatal(err)
		}
		isAt := func(s board.Square, col int) bool { return s.Col == col && solved[s.Row] == col }
		if !slices.EqualFunc(shown[i], solved, isAt) {
			w.t.Errorf("%s: the page ends with %v, and solve with %v", spec, shown[i], solved)
		}
	}
	w.want(".ending", slices.Repeat([]string{"Solved in"}, len(specs))...)
}

func (w watcher) usesTheControls() {
	w.open(board.Problem{N: 4}, strategy.Solve, 0, "scan")
	for _, c := range []struct{ keys, button, want string }{
		{keys: browser.Left, want: "step 0 of 31"},
		{keys: browser.Right + browser.Right + browser.Right + browser.Left, want: "step 2 "},
		{keys: browser.End + browser.Right, want: "step 31 "},
		{keys: browser.Home, want: "step 0 "},
		{keys: browser.Tab + browser.Tab + browser.Tab + browser.Tab + browser.Enter + " ", want: "step 2 "},
		{keys: browser.Tab + browser.Tab + browser.Tab + browser.Right, want: "step 3 "}, // on the slider
		{button: "#end", want: "step 31 "},
		{button: "#back", want: "step 30 "},
		{button: "#slider", want: "step 1"}, // in its middle: 15 or 16
		{button: "#start", want: "step 0 "},
		{button: "#forward", want: "step 1 "},
	} {
		if c.button != "" {
			w.Click(c.button)
		} else {
			w.Press(c.keys)
		}
		w.want("#clock", c.want)
	}
	w.Press(browser.Home + browser.Right + browser.Right)
	w.want(".kind", "Try")
	w.Press(" ")
	w.want("#play", "Pause")
	w.Click("#play")
	w.want("#play", "Play")

	browser.Evaluate[string](w.Page, `speed.value = "10000"`)
	w.Press(" ")
	for w.Texts("#play")[0] == "Pause" { // The browser's own time limit ends this if it never stops.
		time.Sleep(10 * time.Millisecond)
	}
	w.want("#clock", "step 31 ")
}

func (w watcher) tellsTheEndingsApart() {
	w.open(board.Problem{N: 3}, strategy.Solve, 0, "forward", "scan", "hill:steps=5")
	w.Press(browser.End)
	w.want(".ending", "No solution", "No solution", "Gave up")

	w.open(board.Problem{N: 3}, strategy.Solve, 5, "scan")
	w.Press(browser.End)
	w.want(".ending", "The search goes on past step 5,")

	w.open(board.Problem{N: 6}, strategy.List, 0, "forward", "dpll")
	w.Press(browser.End)
	w.want(".ending", "Solved: 4 solutions in all", "Solved: 4 solutions in all")
}

func pagePuzzle(t *testing.T, names []string, rows ...string) board.Problem {
	t.Helper()
	var named [][]string
	for _, row := range rows {
		named = append(named, nil)
		for _, letter := range row {
			named[len(named)-1] = append(named[len(named)-1], names[letter-'A'])
		}
	}
	regions, err := board.NewRegions(named)
	if err != nil {
		t.Fatal(err)
	}
	return board.Problem{N: len(rows), Rule: board.PuzzleRule(regions)}
}

func (w watcher) keepsNamesAsText() {
	names := []string{"</script>", "<!--<script", "<img src=x>", `"'&amp;`}
	w.open(pagePuzzle(w.t, names, "BABB", "BBBB", "CCDD", "CCDD"), strategy.Solve, 0, "tightest")
	w.want(".board .name", names[1], names[0], names[2], names[3])
	w.Press(browser.Right)
	if reason := w.Texts(".reason")[0]; !strings.Contains(reason, names[0]) {
		w.t.Errorf("the first reason is %q, want it to name the region %s", reason, names[0])
	}
	w.want("img")
}

func TestPageLimits(t *testing.T) {
	small := pageRecipes(t, board.Problem{N: 8}, strategy.Solve, "scan")
	var html strings.Builder
	if _, err := WritePage(t.Context(), &html, small, MostPageSteps+1); err == nil {
		t.Error("too many steps were not refused")
	}
	if _, err := WritePage(t.Context(), &html, pageRecipes(t, board.Problem{N: LargestPageBoard + 1}, strategy.Solve, "scan"), 1); err == nil {
		t.Error("too large a board was not refused")
	}
	const mostBytes = 2000
	run, err := record(t.Context(), small[0], MostPageSteps, mostBytes)
	if err != nil || run.Ending != GoesOn {
		t.Fatalf("out of bytes, the search ends with %q and %v, want %q", run.Ending, err, GoesOn)
	}
	bytes := 0
	for _, item := range slices.Concat(run.Steps, run.Texts) {
		bytes += len(item) + 1
	}
	if bytes > mostBytes || bytes < mostBytes/2 {
		t.Errorf("the steps take %d bytes, want nearly %d", bytes, mostBytes)
	}
}

// The page's replay and attacks are its own code, so they are held against the frames' replay and the plain rule.
func TestSlowPageShowsEachStep(t *testing.T) {
	testkit.Slow(t)
	w := watcher{browser.Open(t, ""), t}
	superqueen, err := board.ParsePiece("superqueen")
	if err != nil {
		t.Fatal(err)
	}
	puzzle := pagePuzzle(t, strings.Split("ABCDEF", ""), "AAABBB", "ACCCBB", "ACDDDB", "ECCDFF", "EEEDFF", "EEEEFF")
	for spec, p := range map[string]board.Problem{
		"scan":            {N: 6, Queens: []board.Square{{Row: 2, Col: 0}}, Blocked: []board.Square{{Row: 0, Col: 1}}},
		"forward":         {N: 7, Rule: board.Rule{Torus: true}},
		"dlx":             {N: 10, Rule: board.Rule{Piece: superqueen}},
		"tightest":        puzzle,
		"dpll:sequential": {N: 6},
		"anneal":          {N: 12},
	} {
		w.showsEachStep(p, spec)
	}
	w.endsAsSolveDoes(puzzle, "tightest", "forward", "dlx", "dpll")
	w.endsAsSolveDoes(board.Problem{N: 100}, "local")

	if bytes := w.open(board.Problem{N: 100}, strategy.Solve, 0, "scan", "dpll"); bytes > MostPageBytes {
		t.Errorf("the page has %d bytes, want at most %d", bytes, MostPageBytes)
	}
	w.Press(browser.End)
	w.want("section:first-child .ending", "The search goes on past step 100,000,")

	w.open(board.Problem{N: 8}, strategy.Solve, 0, strategy.Traceable()...)
	w.Resize(320, 640)
	w.slideTo(20)
	if width := browser.Evaluate[int](w.Page, "document.documentElement.scrollWidth"); width > 320 {
		t.Errorf("the page is %d pixels wide on a phone of 320", width)
	}
}

func (w watcher) showsEachStep(p board.Problem, spec string) {
	const steps, stride = 140, 7
	r := pageRecipes(w.t, p, strategy.Solve, spec)[0]
	w.open(p, strategy.Solve, steps, spec)
	picture := func() string { return browser.Evaluate[string](w.Page, `document.querySelector("main").innerHTML`) }
	var pictures []string
	at, step := newPosition(p), 0
	_, err := Follow(w.t.Context(), r, func(e event.Event) bool {
		at.apply(e)
		step++
		if step%stride == 0 {
			w.slideTo(step)
			w.shows(fmt.Sprintf("%s, step %d", spec, step), r, at, e)
			pictures = append(pictures, picture())
		}
		return step < steps
	})
	if err != nil {
		w.t.Fatal(err)
	}
	for i, forward := range slices.Backward(pictures) {
		w.slideTo((i + 1) * stride)
		if picture() != forward {
			w.t.Errorf("%s: step %d looks different on the way back", spec, (i+1)*stride)
		}
	}
}

func (w watcher) shows(when string, r *strategy.Recipe, at *position, e event.Event) {
	p := r.Problem
	same := func(what string, got []int, want []board.Square) {
		numbers := slices.Compact(slices.Sorted(slices.Values(numbered(want, p.N))))
		if !slices.Equal(got, numbers) {
			w.t.Errorf("%s: the %s are %v, want %v", when, what, got, numbers)
		}
	}
	same("queens", numbered(w.queens()[0], p.N), at.queens)
	w.want(".reason", e.Reason)
	if e.Clause != "" {
		wantTrue := 1
		if e.Kind == event.Conflict {
			wantTrue = 0
		}
		if got := w.Texts(".literal.true"); len(got) != wantTrue || !e.Decides && len(w.Texts(".literal.open")) > 0 {
			w.t.Errorf("%s: %s has the clause %q", when, e.Reason, w.Texts(".clause"))
		}
	}
	if IsHeuristic(r) || e.Kind == event.Solution {
		return
	}
	var attacked []board.Square
	for number := range p.N * p.N {
		s := board.Square{Row: number / p.N, Col: number % p.N}
		if slices.ContainsFunc(at.queens, func(q board.Square) bool { return q != s && p.Attacks(q, s) }) {
			attacked = append(attacked, s)
		}
	}
	same("attacked squares", w.covered(".shade", p.N), attacked)
	same("ruled-out squares", w.covered(".out", p.N), at.ruledOut)
}
