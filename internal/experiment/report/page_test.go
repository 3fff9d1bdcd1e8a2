package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/dev/browser"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

func pageOf(t *testing.T, v View, r *Result) string {
	t.Helper()
	format, err := table.Find(table.HTML)
	if err != nil {
		t.Fatal(err)
	}
	var html strings.Builder
	if err := v.Write(&html, format, r); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

func TestAPageInABrowser(t *testing.T) {
	names := []string{`<script>window.ran=1</script>`, `"'><img src=x onerror=window.ran=1>`, `{{.Title}} &amp; ${x} <!--`}
	const rival = `</text></svg><script>ran=1</script>`
	var runs []Run
	for i, seconds := range []float64{2, 0.9, 0.05} {
		for _, r := range onBoard(4+i, false, timed("scan", seconds), timed(strategy.Spec(rival), []float64{-1, 3, 0.002}[i])) {
			r.Instance = names[i]
			runs = append(runs, r)
		}
	}
	r := resultWith(t, nil, runs)
	r.Command, r.CPU, r.Where = []string{"compare", names[0]}, names[1], []string{names[2]}
	page := browser.Open(t, pageOf(t, View{Baseline: "scan", Wide: true}, r))

	if got := page.Texts("script, img, [src], [href]"); len(got) != 1 {
		t.Errorf("%d scripts, images and links, want only the script that sorts", len(got))
	}
	for selector, want := range map[string][]string{
		"td":                      names,
		"th":                      {rival},
		"figure:first-child text": {rival, "virtual best"},
		"figure:last-child text":  {rival, "equal"},
		"dd":                      {"nqueens compare '" + names[0] + "'", names[1], r.Version, "10s"},
		".warning":                {names[2]},
	} {
		got := strings.Join(page.Texts(selector), "\n")
		for _, text := range want {
			if !strings.Contains(got, text) {
				t.Errorf("no %s shows %q, only %q", selector, text, got)
			}
		}
	}

	column := slices.Index(page.Texts("section:first-of-type th"), "scan") + 1
	page.Click(fmt.Sprintf("section:first-of-type th:nth-child(%d)", column))
	if got, want := page.Texts("section:first-of-type td:first-child"), []string{names[2], names[1], names[0]}; !slices.Equal(got, want) {
		t.Errorf("by the time of scan the instances are %q, want %q", got, want)
	}

	page.Resize(1280, 800)
	page.Screenshot("wide")
	page.Resize(360, 740)
	page.PreferDark()
	page.Screenshot("phone")
	if browser.Evaluate[bool](page, "document.documentElement.scrollWidth > innerWidth") {
		t.Error("the page is wider than a phone")
	}
	if got := browser.Evaluate[string](page, "getComputedStyle(document.body).backgroundColor"); got != "rgb(20, 20, 20)" {
		t.Errorf("in dark mode the background is %s", got)
	}
}

func TestAPageKeepsItsTablesIfThereIsNothingToPlot(t *testing.T) {
	html := pageOf(t, View{PlotKind: scatterPlot}, resultWith(t, nil, onBoard(4, true, timed("scan", 2))))
	for _, want := range []string{"No plot: there is nothing to plot", ">2.00 s<"} {
		if !strings.Contains(html, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}
