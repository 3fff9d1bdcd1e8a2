package contract

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// layers has the folders from the top down. A package may import those of its own line and below.
var layers = [][]string{
	{"cmd", "bench", "examples"},
	{"internal/dev"},
	{"internal/cli"},
	{"."},
	{"internal/experiment", "internal/checkpoint"},
	{"internal/analysis", "internal/instance"},
	{"internal/search", "internal/output/figure"},
	{"internal/engine", "internal/proof", "backtrack", "encode", "decode"},
	{"format", "internal/output"},
	{"internal/identity"},
	{"board"},
	{"internal/text", "internal/sys"},
}

// apart lists what a package may not import, even through others. Two sides that check each other must share no fault.
var apart = map[string][]string{
	"backtrack":      {"encode", "decode", "github.com/irifrance/gini"},
	"encode":         {"backtrack"},
	"decode":         {"backtrack"},
	"internal/proof": {"backtrack", "encode", "decode", "format", "internal/engine", "internal/identity", "internal/proof/prover"},
	".":              {"gonum.org", "github.com/spf13/pflag"},
}

// onlyBy names the one package that may import another.
var onlyBy = map[string]string{
	"github.com/irifrance/gini": "internal/engine/sat",
	"os/exec":                   "internal/sys/process",
}

// nameOf gives one of our packages as its folder.
func nameOf(p *packages.Package) string {
	if p.PkgPath == module {
		return "."
	}
	return strings.TrimPrefix(p.PkgPath, module+"/")
}

func isWithin(name, folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") }

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(folders []string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return isWithin(name, folder) })
	})
}

func ourPackages(t *testing.T) []*packages.Package {
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps}, module+"/...")
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestImportsPointDown(t *testing.T) {
	for _, p := range ourPackages(t) {
		name := nameOf(p)
		if layerOf(name) < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, imported := range p.Imports {
			if isWithin(imported.PkgPath, module) && layerOf(nameOf(imported)) < layerOf(name) {
				t.Errorf("%s imports %s, which is above it", name, nameOf(imported))
			}
			if owner, restricted := onlyBy[imported.PkgPath]; restricted && owner != name && !isWithin(name, "bench") {
				t.Errorf("%s imports %s, which is for %s alone", name, imported.PkgPath, owner)
			}
		}
	}
}

func TestSidesThatCheckEachOtherStayApart(t *testing.T) {
	found := 0
	for _, p := range ourPackages(t) {
		forbidden, hasRule := apart[nameOf(p)]
		if !hasRule {
			continue
		}
		found++
		for reached := range packages.Postorder([]*packages.Package{p}) {
			if slices.ContainsFunc(forbidden, func(folder string) bool { return isWithin(nameOf(reached), folder) }) {
				t.Errorf("%s depends on %s", nameOf(p), nameOf(reached))
			}
		}
	}
	if found != len(apart) {
		t.Errorf("only %d of the %d packages with a rule exist", found, len(apart))
	}
}

func TestTheMapInTheDocsHasEveryFolder(t *testing.T) {
	root := filepath.Join("..", "..", "..")
	page, err := os.ReadFile(filepath.Join(root, "docs", "development.md"))
	if err != nil {
		t.Fatal(err)
	}
	folders, err := os.ReadDir(filepath.Join(root, "internal"))
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		if !strings.Contains(string(page), "`internal/"+folder.Name()) {
			t.Errorf("internal/%s is not in docs/development.md", folder.Name())
		}
	}
}
