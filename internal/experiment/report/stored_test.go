package report

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/sys/store/journal"
)

func stored(t *testing.T, path string) string {
	content, err := os.ReadFile(filepath.Join("..", "testdata", path))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func readStored(t *testing.T, path string) *Result {
	r, err := experiment.ReadResult(strings.NewReader(stored(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// lostLine returns the first line of a stored result that is not written again. A later version only adds to them.
func lostLine(t *testing.T, original string, r *Result) string {
	asJSON, _ := table.Find("json")
	var out bytes.Buffer
	if err := (View{}).Write(&out, asJSON, r); err != nil {
		t.Fatal(err)
	}
	rest := strings.ToLower(out.String())
	for line := range strings.Lines(strings.ToLower(original)) {
		line = strings.TrimRight(line, ",\n")
		_, after, found := strings.Cut(rest, line)
		switch {
		case strings.Contains(line, "format_version"):
		case !found:
			return line
		default:
			rest = after
		}
	}
	return ""
}

// Users keep these files, so every later release must read them whole.
func TestStoredResultsOpenWhole(t *testing.T) {
	for _, version := range []string{"version1", "version2"} {
		for _, name := range []string{"compare.json", "sweep.json"} {
			original := stored(t, filepath.Join(version, name))
			for how, saved := range testkit.AsSaved(original) {
				r, err := experiment.ReadResult(strings.NewReader(saved))
				if err != nil {
					t.Fatalf("%s/%s, %s: %v", version, name, how, err)
				}
				if line := lostLine(t, original, r); line != "" {
					t.Errorf("%s/%s, %s: it loses %s", version, name, how, line)
				}
			}
		}
		var damaged []journal.Place
		r, err := experiment.ReadDir(t.Context(), filepath.Join("..", "testdata", version, "run"), func(records []journal.Place) { damaged = records })
		if err != nil || len(damaged) > 0 {
			t.Fatalf("%s: %v, with the damaged records %v", version, err, damaged)
		}
		if line := lostLine(t, stored(t, filepath.Join(version, "compare.json")), r); line != "" {
			t.Errorf("the directory of %s loses %s", version, line)
		}
	}
}

func TestVersion1GainsCreditAndK(t *testing.T) {
	for run := range readStored(t, "version1/settled.json").Runs.All() {
		if run.AnsweredBy != experiment.Givens {
			t.Errorf("%s is said to be answered by %q, and not by the givens", run.Strategy, run.AnsweredBy)
		}
	}
	for run := range readStored(t, "version1/keep2.json").Runs.All() {
		if run.K != 2 || run.AnsweredBy != "tightest" {
			t.Errorf("k is %d and the answer by %q, want 2 and tightest", run.K, run.AnsweredBy)
		}
	}
}
