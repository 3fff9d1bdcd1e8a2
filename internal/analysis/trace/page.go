package trace

import (
	"bufio"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// The limits of a page. Those on steps are for each strategy, whereas the strategies share the bytes.
const (
	DefaultPageSteps = 100_000
	MostPageSteps    = 1_000_000
	MostPageBytes    = 32 << 20
	LargestPageBoard = 200
)

//go:embed page.html page.css page*.js
var pageParts embed.FS

// WritePage writes one HTML file that needs nothing from outside, on which the recipes' searches run side by side.
// The recipes come from [strategy.ForTrace], for one problem. A limit of 0 stands for [DefaultPageSteps].
// It returns how each search stands at the end of the page.
func WritePage(ctx context.Context, w io.Writer, recipes []*strategy.Recipe, limit int) ([]Ending, error) {
	if len(recipes) == 0 {
		return nil, errors.New("a page needs a strategy to show")
	}
	p := recipes[0].Problem
	switch {
	case p.N > LargestPageBoard:
		return nil, fmt.Errorf("a page shows boards of size up to %d, not %d", LargestPageBoard, p.N)
	case limit > MostPageSteps:
		return nil, fmt.Errorf("a page holds at most %d steps of a search, not %d", MostPageSteps, limit)
	case limit == 0:
		limit = DefaultPageSteps
	}

	const forTheRest = 1 << 20 // the code and the problem
	data := pageData{Problem: newPageProblem(p)}
	var endings []Ending
	for _, r := range recipes {
		run, err := record(ctx, r, limit, (MostPageBytes-forTheRest)/len(recipes))
		if err != nil {
			return nil, err
		}
		data.Runs = append(data.Runs, run)
		endings = append(endings, run.Ending)
	}
	return endings, fillPage(w, pageTitle(p), data)
}

func pageTitle(p board.Problem) string {
	size := fmt.Sprintf("%d×%d", p.N, p.N)
	switch {
	case p.Rule.Classic():
		return "Queens on a board of " + size
	case p.Rule.String() == board.PuzzleRule(p.Rule.Regions).String() && p.Rule.Regions != nil:
		return "A region puzzle of " + size
	}
	return fmt.Sprintf("A board of %s: %s", size, p.Rule)
}

func fillPage(w io.Writer, title string, data pageData) error {
	page, err := template.ParseFS(pageParts, "page.html")
	if err != nil {
		return err
	}
	style, err := joinParts("page.css")
	if err != nil {
		return err
	}
	script, err := joinParts("page*.js")
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(data) // It escapes "<", so no text can end the element.
	if err != nil {
		return err
	}
	hash := sha256.Sum256([]byte(script)) // The browser is told to run this script, and no other.
	out := bufio.NewWriter(w)
	err = page.Execute(out, struct {
		Title, ScriptHash string
		Style             template.CSS
		Script, Data      template.JS
	}{title, base64.StdEncoding.EncodeToString(hash[:]), template.CSS(style), template.JS(script), template.JS(encoded)})
	if err != nil {
		return err
	}
	return out.Flush()
}

// joinParts joins the embedded files that match a pattern, with the line ends that a browser would give them.
func joinParts(pattern string) (string, error) {
	names, err := fs.Glob(pageParts, pattern)
	if err != nil {
		return "", err
	}
	var joined strings.Builder
	for _, name := range names {
		part, err := pageParts.ReadFile(name)
		if err != nil {
			return "", err
		}
		joined.Write(part)
	}
	return strings.ReplaceAll(joined.String(), "\r\n", "\n"), nil
}
