package experiment

import (
	"reflect"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func expectedTables() []string {
	return []string{
		"file\tn\tanswer\na.param\t28\tSAT\n8\t8\t92", "Results, second try\n\nname;count\n\"a.param\";sat\n;\n8;92.0", "a.param\tsat\n8\t92",
		"# by hand\ninstance, result\na.param, satisfiable\n8, 92", "n value\na.param yes\n8 92",
	}
}

func TestExpectationsHoweverSaved(t *testing.T) {
	for _, text := range expectedTables() {
		for how, saved := range testkit.AsSaved(text) {
			if got, err := ReadExpectations(strings.NewReader(saved)); err != nil || !reflect.DeepEqual(got, Expectations{"a.param": "sat", "8": "92"}) {
				t.Errorf("%q, %s: got %v, %v", text, how, got, err)
			}
		}
	}
	for text, want := range map[string]string{
		"n,count\n10,7.24E+02": "line 2", "n;count\n12;14,200": "line 2", "n,count\n12,14,200": "line 2", "n,count\n8,92\n8,93": "line 3", "n,count\n8": "line 2", "a,b,c": "no answers",
	} {
		if _, err := ReadExpectations(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func FuzzReadExpectations(f *testing.F) {
	for _, text := range expectedTables() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		expected, _ := ReadExpectations(strings.NewReader(text))
		for _, answer := range expected {
			if answer != "sat" && answer != "unsat" && (answer == "" || strings.Trim(answer, "0123456789") != "") {
				t.Errorf("accepted %q", answer)
			}
		}
	})
}
