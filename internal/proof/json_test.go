package proof

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

const everyGiven = "{\"n\": 6,\n\"init\": [[0,1]],\n\"blocks\": [[5,0]],\n\"diags\": [[3,1],[10,0]]}\n"

func TestProblemsAsTheyAreSaved(t *testing.T) {
	want := board.Problem{
		N: 6, Queens: []board.Square{{Col: 1}}, Blocked: []board.Square{{Row: 5}},
		Diagonals: []board.Diagonal{{Index: 3, Rising: true}, {Index: 10}},
	}
	saved := testkit.AsSaved(everyGiven)
	for _, way := range []string{"as it is", "CRLF", "CR", "BOM", "UTF-16", "gzip", "tabs", "blank lines around"} {
		if got, err := readProblem(strings.NewReader(saved[way])); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v; want %+v", way, got, err, want)
		}
	}
}

func TestEveryWrittenProblemReadsBack(t *testing.T) {
	r := testkit.Random(3)
	for i := range 300 {
		p := testkit.Problem(r, 1+i%9)
		if i%2 == 0 {
			p.Rule = testkit.Rule(r, p.N)
		}
		written := asJSON(t, p)
		got, err := readProblem(strings.NewReader(written))
		if err != nil || asJSON(t, got) != written {
			t.Fatalf("%s is read as %+v, %v", written, got, err)
		}
	}
}

func asJSON(t *testing.T, p board.Problem) string {
	var written strings.Builder
	if err := format.WriteProblem(&written, p, "json"); err != nil {
		t.Fatal(err)
	}
	return written.String()
}

func TestProblemsInAnyOtherFormAreRefused(t *testing.T) {
	for content, want := range map[string]string{
		"":                                       "the file ends",
		"6":                                      "expected a JSON object",
		"....\n....\n....\n....\n":               "line 1: expected a JSON object",
		"letting n = 6":                          "expected a JSON object",
		"A title\n{\"n\":6}":                     "expected a JSON object",
		`{}`:                                     `"n" must be there`,
		`{"N":6}`:                                `the key "N"`,
		`{"n":6,"queens":[[0,1]]}`:               `the key "queens"`,
		"{\"n\":6,\r\n\"n\":7}":                  `line 2: the key "n" is there twice`,
		`{"n":6}{"n":7}`:                         "more after",
		`{"n":6,}`:                               "expected a string",
		`{"n":6`:                                 "the file ends",
		`{"n":"6"}`:                              "expected an integer",
		`{"n":6.0}`:                              "expected an integer",
		`{"n":99999999999999999999}`:             "expected an integer",
		`{"n":1000001}`:                          "proofs stop at",
		`{"n":6,"init":null}`:                    "not null",
		`{"n":6,"init":[[null,1]]}`:              "not null",
		`{"n":6,"init":[1,3]}`:                   "expected a pair",
		`{"n":6,"init":[[1]]}`:                   "expected an integer",
		`{"n":6,"init":[[1,2,3]]}`:               "the end of the pair",
		`{"n":6,"init":[[-1,2]]}`:                "off the board",
		`{"n":6,"blocks":[[0,6]]}`:               "off the board",
		`{"n":6,"diags":[[11,0]]}`:               "off the board",
		`{"n":6,"piece":"bishop"}`:               "bishop",
		`{"n":6,"piece":null}`:                   "not null",
		`{"n":6,"torus":1}`:                      "true or false",
		`{"n":6,"clauses":[[1]]}`:                `the key "clauses"`,
		`{"n":6,"regions":["AB","BA"]}`:          "size 2, not 6",
		`{"n":2,"regions":["AB","BC"]}`:          "needs 2 regions",
		`{"n":2,"regions":[[0,1],[1,0]]}`:        "expected a string",
		`{"n":2,"regions":["A B","B A"]}`:        "only letters and digits",
		`{"n":2001,"torus":true,"init":[[0,0]]}`: "under another rule",
		`{"n":6,"diags":[[1,2]]}`:                "direction",
	} {
		if _, err := readProblem(strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestOtherManifestsGetNoVerdict(t *testing.T) {
	for rest, want := range map[string]string{
		`"new":[],"format_version":4,"kind":{}`:                   "newer nqueens",
		`"format_version":2,"kind":"refutation"`:                  "must be 2 with",
		`"format_version":1,"kind":"refutation","classes":1`:      "must be 2 with",
		`"format_version":1,"kind":"refutation","classes":0`:      "at least 1",
		`"format_version":1,"kind":"refutation","boards":4`:       `the key "boards"`,
		`"format_version":1,"kind":"weights","kind":"refutation"`: "there twice",
		`"format_version":1,"kind":"faith"`:                       "not the manifest",
	} {
		_, err := verify(t, "version1/list", ManifestName, func(string) string { return `{"format":"nqueens proof",` + rest + "}" })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", rest, err, want)
		}
		if errors.Is(err, ErrRejected) {
			t.Errorf("%s: got %v, want no verdict", rest, err)
		}
	}
}

// What the strict reader accepts must be a valid problem, and mean the same to the lenient one.
func FuzzReadProblem(f *testing.F) {
	f.Add(everyGiven)
	f.Add(`{"n":2,"piece":"rook+knight","torus":true,"regions":["AB",["B","A"]]}`)
	f.Fuzz(func(t *testing.T, content string) {
		p, err := readProblem(strings.NewReader(content))
		if err != nil {
			return
		}
		strict := asJSON(t, p) // It validates.
		if lenient, err := format.ReadProblem(strings.NewReader(content)); err == nil && asJSON(t, lenient) != strict {
			t.Errorf("got %+v, but package format reads %+v", p, lenient)
		}
	})
}

func FuzzReadManifest(f *testing.F) {
	f.Add(`{"format":"nqueens proof","format_version":1,"kind":"weights"}`)
	f.Add(`{"format":"nqueens proof","format_version":2,"kind":"refutation","classes":46}`)
	f.Fuzz(func(t *testing.T, content string) {
		got, err := readManifest(strings.NewReader(content))
		var want Manifest
		if err == nil && json.Unmarshal([]byte(content), &want) == nil && got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}
