package encode_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irifrance/gini"
	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func formula(t testing.TB, p board.Problem, o encode.Options) *encode.Formula {
	t.Helper()
	f, err := encode.New(p, o)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func dimacs(t testing.TB, f *encode.Formula) string {
	t.Helper()
	var out bytes.Buffer
	if err := f.WriteDIMACS(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAtMostOneAllowsExactlyNoneOrOne(t *testing.T) {
	for _, e := range encode.Encodings() {
		for k := range 11 {
			for chosen := range uint(1) << k {
				if bits.OnesCount(chosen) > 3 {
					continue
				}
				g := gini.New()
				s, lits := encode.NewSink(g, k)
				e.AtMostOne(s, lits)
				for i, lit := range lits {
					if chosen>>i&1 == 0 {
						lit = lit.Not()
					}
					s.Clause(lit)
				}
				if allowed := g.Solve() == 1; allowed != (bits.OnesCount(chosen) <= 1) {
					t.Fatalf("%s, k=%d, literals %b: allowed=%v", e.Name, k, chosen, allowed)
				}
			}
		}
	}
}

type counter struct{ clauses, highest int }

func (c *counter) Add(lit z.Lit) {
	c.highest = max(c.highest, int(lit.Var()))
	if lit == z.LitNull {
		c.clauses++
	}
}

func TestSizesOfTheEncodings(t *testing.T) {
	want := map[string]counter{
		"pairwise": {4950, 100}, "sequential": {296, 199}, "binary": {700, 107},
		"commander": {344, 149}, "product": {290, 120}, "bimander": {650, 106},
	}
	for _, e := range encode.Encodings() {
		var got counter
		if e.AtMostOne(encode.NewSink(&got, 100)); got != want[e.Name] {
			t.Errorf("%s: %+v, want %+v", e.Name, got, want[e.Name])
		}
	}
}

func TestDIMACSIsExactAndReadsBack(t *testing.T) {
	r := testkit.Random(1)
	for i := range 200 {
		p := testkit.Problem(r, 1+i%20)
		f := formula(t, p, encode.Options{Encoding: append(encode.Encodings(), encode.Encoding{})[i%7], Shuffle: i%2 == 0, Full: i%3 == 0})
		var added counter
		if err := f.AddTo(t.Context(), &added); err != nil || added != (counter{f.Clauses(), f.Variables()}) {
			t.Fatalf("%+v: added %+v, %v; declared %d clauses and %d variables", p, added, err, f.Clauses(), f.Variables())
		}
		text := dimacs(t, f)
		_, body, _ := strings.Cut(text, fmt.Sprintf("\np cnf %d %d", f.Variables(), f.Clauses()))
		if lines := strings.Count(body, " 0\n") - strings.Count(body, "\nc "); lines != f.Clauses() || strings.Contains(body, "\n0\n") {
			t.Fatalf("%+v: %d clauses that are not empty follow the header, of %d", p, lines, f.Clauses())
		}
		got, err := encode.ReadNumbering(strings.NewReader(text))
		if want := f.Numbering(); err != nil || !reflect.DeepEqual(got.Problem, p) || got.First != want.First || !slices.Equal(got.Squares, want.Squares) {
			t.Fatalf("%+v read back as %+v, %v", want, got, err)
		}
	}
}

func TestProjectionLines(t *testing.T) {
	// shape gives what follows the header, with a dot for each run of clauses.
	shape := func(file string) string {
		_, body, _ := strings.Cut(file, "\np cnf ")
		body = regexp.MustCompile(`(?m)(^[-\d].*\n)+`).ReplaceAllString(body[strings.Index(body, "\n")+1:], ".")
		return strings.ReplaceAll(body, " 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 0\n", ";")
	}
	for _, e := range append(encode.Encodings(), encode.Encoding{}, encode.Encoding{Name: "commander", AtMostOne: encode.Binary}) {
		f := formula(t, board.Problem{N: 4}, encode.Options{Encoding: e})
		want := ".c p show;"
		if models(t, f) == 2 {
			want = "."
		}
		if got := shape(dimacs(t, f)); got != want {
			t.Errorf("%q: got %q, want %q", e.Name, got, want)
		}
		for projection, want := range map[encode.Projection]string{"ind": ".c ind;", "show": ".c p show;", "clasp": "c project;.", "none": "."} {
			var file strings.Builder
			if err := f.WriteProjected(t.Context(), &file, projection); err != nil || shape(file.String()) != want {
				t.Errorf("%q, %s: got %q, %v", e.Name, projection, shape(file.String()), err)
			}
		}
	}
}

// models counts up to three.
func models(t *testing.T, f *encode.Formula) (count int) {
	g := gini.New()
	if err := f.AddTo(t.Context(), g); err != nil {
		t.Fatal(err)
	}
	for ; count < 3 && g.Solve() == 1; count++ {
		var other []z.Lit
		for v := range z.Var(f.Variables()) {
			lit := (v + 1).Pos()
			if g.Value(lit) {
				lit = lit.Not()
			}
			other = append(other, lit)
		}
		for _, lit := range append(other, z.LitNull) {
			g.Add(lit)
		}
	}
	return count
}

// misleadsCounters says what a file has that sharpSAT would misread, if anything.
func misleadsCounters(file string) string {
	units := map[string]bool{}
	for line := range strings.Lines(file) {
		words := strings.Fields(line)
		if words[0] == "0" {
			return "an empty clause"
		}
		if len(words) != 2 {
			continue
		}
		units[words[0]] = true
		if variable := strings.TrimPrefix(words[0], "-"); units[variable] && units["-"+variable] {
			return "both units of variable " + variable
		}
	}
	return ""
}

func TestAContradictionIsStatedAsCountersReadIt(t *testing.T) {
	corner := []board.Square{{}}
	attacking := formula(t, board.Problem{N: 8, Queens: []board.Square{{}, {Row: 1, Col: 1}}}, encode.Options{Lean: true})
	if file, want := dimacs(t, attacking), "p cnf 2 3\n1 0\n-1 2 0\n-1 -2 0\n"; !strings.HasSuffix(file, want) {
		t.Errorf("attacking queens give\n%s, want it to end in\n%s", file, want)
	}
	impossible := map[string]*encode.Formula{
		"no open square":            formula(t, board.Problem{N: 1, Blocked: corner}, encode.Options{}),
		"a blocked row":             formula(t, board.Problem{N: 2, Blocked: []board.Square{{}, {Col: 1}}}, encode.Options{Shuffle: true}),
		"a failed demand":           formula(t, board.Problem{N: 1, Queens: corner}, encode.Options{Clauses: []encode.Clause{{Empty: corner}}}),
		"a queen on a block":        formula(t, board.Problem{N: 5, Queens: corner, Blocked: corner}, encode.Options{Full: true}),
		"the only square is denied": formula(t, board.Problem{N: 1}, encode.Options{Clauses: []encode.Clause{{Empty: corner}}}),
	}
	for name, f := range impossible {
		if found := misleadsCounters(dimacs(t, f)); found != "" {
			t.Errorf("%s: the file has %s", name, found)
		}
		if got := models(t, f); got != 0 {
			t.Errorf("%s: %d models, want none", name, got)
		}
	}
	r := testkit.Random(4)
	for i := range 2000 {
		p := testkit.Problem(r, 1+i%6)
		o := encode.Options{Shuffle: i%2 == 0, Full: i%5 == 0}
		if i%7 < 3 {
			o.Lex = p.Symmetries()
		}
		if found := misleadsCounters(dimacs(t, formula(t, p, o))); found != "" {
			t.Fatalf("%+v with %+v: the file has %s", p, o, found)
		}
	}
}

// Version 1 has only a sentence about its lex-leader clauses, and version 2 names their symmetries.
func TestReadsTheSymmetriesOfLexClauses(t *testing.T) {
	for _, name := range []string{"testdata/version1-lex.cnf", "testdata/version2.cnf"} {
		file, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for how, saved := range testkit.AsSaved(string(file)) {
			n, err := encode.ReadNumbering(strings.NewReader(saved))
			if err != nil {
				t.Fatalf("%s, %s: %v", name, how, err)
			}
			if want := (board.Problem{N: 4}).Symmetries(); !slices.Equal(n.Lex, want) {
				t.Errorf("%s, %s: symmetries %v, want %v", name, how, n.Lex, want)
			}
		}
	}
}

func TestNumbering(t *testing.T) {
	p := board.Problem{N: 20}
	textbook, _ := encode.RowByRow(p.N)
	if f := formula(t, p, encode.Options{}); !reflect.DeepEqual(f.Numbering(), textbook) {
		t.Error("the default numbering is not row by row")
	}
	f := formula(t, p, encode.Options{Shuffle: true})
	if n := f.Numbering(); int(n.First)+len(n.Squares)-1 != f.Variables() || n.First == 1 || slices.Equal(n.Squares, textbook.Squares) {
		t.Error("shuffled squares must have the highest variables, in another order")
	}
}

func TestTooLargeIsRefusedWithItsSize(t *testing.T) {
	for n, size := range map[int]string{2000: "13325338000 clauses", 100_000: "10000000000 variables"} {
		_, err := encode.New(board.Problem{N: n}, encode.Options{Encoding: encode.Encodings()[0]})
		if !errors.Is(err, encode.ErrTooLarge) || !strings.Contains(err.Error(), size) {
			t.Errorf("n=%d: %v", n, err)
		}
	}
}

// Users keep these files, so every later release must read this one as it is.
func TestReadsVersion1(t *testing.T) {
	file, err := os.ReadFile("testdata/version1.cnf")
	if err != nil {
		t.Fatal(err)
	}
	n, err := encode.ReadNumbering(bytes.NewReader(file))
	want := board.Problem{N: 6, Queens: []board.Square{{Row: 0, Col: 1}}, Blocked: []board.Square{{Row: 1, Col: 4}}, Diagonals: []board.Diagonal{{Rising: true, Index: 10}}}
	if err != nil || !reflect.DeepEqual(n.Problem, want) || len(n.Squares) != 18 {
		t.Errorf("got %+v, %v", n, err)
	}
	for how, saved := range testkit.AsSaved(string(file)) {
		if again, err := encode.ReadNumbering(strings.NewReader(saved)); err != nil || !reflect.DeepEqual(again, n) {
			t.Errorf("%s: got %+v, %v", how, again, err)
		}
	}
	_, err = encode.ReadNumbering(bytes.NewReader(bytes.Replace(file, []byte("version 1"), []byte("version 9"), 1)))
	if err == nil || !strings.Contains(err.Error(), "version 9") {
		t.Errorf("a later version: got %v", err)
	}
}

func FuzzReadNumbering(f *testing.F) {
	f.Add(dimacs(f, formula(f, testkit.Problem(testkit.Random(3), 4), encode.Options{Shuffle: true})))
	f.Add("c nqueens version 4\nc nqueens n 1\nc nqueens piece rook\nc nqueens regions 0\nc nqueens clause -1\nc nqueens variables 1 0\n")
	f.Add("c nqueens version 1\nc nqueens n 99999999\nc nqueens variables 1 0\n")
	f.Fuzz(func(t *testing.T, text string) {
		n, err := encode.ReadNumbering(strings.NewReader(text))
		if err == nil && (n.Problem.Validate() != nil || slices.ContainsFunc(n.Squares, func(s board.Square) bool { return !s.On(n.Problem.N) })) {
			t.Errorf("accepted %+v", n)
		}
	})
}

func TestMisuseIsAnError(t *testing.T) {
	ctx, whole := t.Context(), formula(t, board.Problem{N: 4}, encode.Options{})
	var noContext context.Context
	_, noReader := encode.ReadNumbering(nil)
	failures := []error{
		noReader, whole.AddTo(ctx, nil), whole.AddTo(noContext, new(counter)), whole.WriteDIMACS(ctx, nil), whole.WriteProjected(ctx, io.Discard, "all"),
	}
	for _, f := range []*encode.Formula{nil, {}} {
		failures = append(failures, f.AddTo(ctx, new(counter)), f.WriteDIMACS(ctx, io.Discard), f.WriteProjected(ctx, io.Discard, encode.ProjectInd))
	}
	if i := slices.Index(failures, nil); i >= 0 {
		t.Errorf("call %d gave no error", i)
	}
}
