package contract

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

func TestImportsFollowTheLayoutInTheDocs(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "development.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "| Package | Job |\n")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := map[string]int{}
	for row, line := range strings.Split(table, "\n") {
		for _, name := range regexp.MustCompile("[|,] `([^`]+)`").FindAllStringSubmatch(line[:1+strings.Index(line[1:], "|")], -1) {
			rows[path.Join(module, name[1])] = row
		}
	}
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports}, module+"/...")
	if err != nil || len(all) != len(rows) {
		t.Errorf("the docs list %d packages, and there are %d: %v", len(rows), len(all), err)
	}
	for _, p := range all {
		row, listed := rows[p.PkgPath]
		if !listed {
			t.Errorf("%s is not in the docs", p.PkgPath)
		}
		for imported := range p.Imports {
			if below, ours := rows[imported]; ours && below <= row || imported == "github.com/irifrance/gini" && p.Name != "sat" {
				t.Errorf("%s may not import %s", p.PkgPath, imported)
			}
		}
	}
}
