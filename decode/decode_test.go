package decode_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/testkit"
)

// The two models for n=4.
const (
	modelA = "-1 -2 3 -4 5 -6 -7 -8 -9 -10 -11 12 -13 14 -15 -16"
	modelB = "-1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16"
)

func read(n int, output string) (boards []board.Board, err error) {
	numbering, _ := encode.RowByRow(n)
	output = strings.NewReplacer("<A>", modelA, "<B>", modelB).Replace(output)
	for b, err := range decode.New(numbering).Output(strings.NewReader(output)) {
		if err != nil {
			return boards, err
		}
		boards = append(boards, b)
	}
	return boards, nil
}

type dialect struct {
	output, boards string
	err            error
}

func dialects() map[string]dialect {
	const a, both = "[2 0 3 1]", "[2 0 3 1 1 3 0 2]"
	return map[string]dialect{
		"competition":       {"c hello\ns SATISFIABLE\nv <A> 0\n", a, nil},
		"many v lines":      {"s SATISFIABLE\nv -1 -2 3 -4 5 -6 -7 -8\nv -9 -10 -11 12 -13 14 -15 -16 17 -18\nv 0", a, nil},
		"unsatisfiable":     {"s UNSATISFIABLE\n", "[]", decode.ErrUnsatisfiable},
		"no model":          {"s SATISFIABLE\n", "[]", decode.ErrNoModel},
		"cadical limit":     {"c UNKNOWN\n", "[]", decode.ErrUnknown},
		"minisat file":      {"SAT\n<A> 0\n", a, nil},
		"minisat stdout":    {"WARNING: FPU\n====[ Problem Statistics ]====\n|  Number of variables: 16 |\nrestarts : 1\n\nSATISFIABLE\n", "[]", decode.ErrNoModel},
		"minisat none":      {"UNSAT\n", "[]", decode.ErrUnsatisfiable},
		"minisat limit":     {"INDET\n", "[]", decode.ErrUnknown},
		"picosat all":       {"s SATISFIABLE\nv <A> 0\ns SATISFIABLE\nv <B> 0\ns SOLUTIONS 2\n", both, nil},
		"picosat none":      {"s SOLUTIONS 0\n", "[]", decode.ErrUnsatisfiable},
		"picosat lost some": {"s SATISFIABLE\nv <A> 0\ns SOLUTIONS 2\n", a, decode.ErrCutOff},
		"cryptominisat all": {"s SATISFIABLE\nv <A> 0\ns SATISFIABLE\nv <B> 0\ns UNSATISFIABLE\n", both, nil},
		"stopped part way":  {"s SATISFIABLE\nv <A> 0\ns INDETERMINATE\n", a, decode.ErrUnknown},
		"clasp":             {"c Answer: 1\nv <A> 0\nc Answer: 2\nv <B> 0\ns SATISFIABLE\n", both, nil},
		"clasp cut off":     {"c Answer: 1\nv <A> 0\n", a, decode.ErrCutOff},
		"z3":                {"s SATISFIABLE\nv <A> \n", a, nil},
		"z3 limit":          {"timeout\n", "[]", decode.ErrUnknown},
		"glucose file":      {"<A> 0\n", a, nil},
		"repeats":           {"v <A> 17 0\nv <A> -17 0\nv <B> 0\ns SATISFIABLE\n", both, nil},
		"only true ones":    {"SAT\n3 5 12 14 0\n", a, nil},
		"windows":           {"\ufeffS satisfiable \r\n\r\nV\t<A> 0\r\n", a, nil},
		"cut in a model":    {"s SATISFIABLE\nv -1 -2 3 -4 5 -6 -7 -8 -9 -10 -11 12 -13 14 -15 -1", "[]", decode.ErrCutOff},
		"cut at a sign":     {"s SATISFIABLE\nv -1 -2 3 -", "[]", decode.ErrCutOff},
		"cut after a line":  {"s SATISFIABLE\nv -1 -2 3 -4 5 -6 -7 -8\nv -9 -10 -11 12 -13 14 -15 -16\n", "[]", decode.ErrCutOff},
		"cut before any":    {"c CaDiCaL\nc parsing\n", "[]", decode.ErrCutOff},
		"attacking queens":  {"s SATISFIABLE\nv 1 6 11 16 0\n", "[]", decode.ErrWrongModel},
		"a queen too many":  {"s SATISFIABLE\nv 1 3 5 12 14 0\n", "[]", decode.ErrWrongModel},
	}
}

func TestOutputHoweverSaved(t *testing.T) {
	for name, d := range dialects() {
		if errors.Is(d.err, decode.ErrCutOff) || name == "windows" {
			continue
		}
		for how, saved := range testkit.AsSaved(strings.NewReplacer("<A>", modelA, "<B>", modelB).Replace(d.output)) {
			if boards, err := read(4, saved); fmt.Sprint(boards) != d.boards || !errors.Is(err, d.err) {
				t.Errorf("%s, %s: got %v, %v", name, how, boards, err)
			}
		}
	}
}

func TestASpoiltModelIsNotSkipped(t *testing.T) {
	for _, model := range []string{"3 5 l2 14 0", "v3 5 12 14 0", "3,5,12,14,0"} {
		if _, err := read(4, "SAT\n<B> 0\n"+model+"\n"); err == nil || !strings.Contains(err.Error(), "line 3: bad literal") {
			t.Errorf("%s: %v", model, err)
		}
	}
}

func TestDialects(t *testing.T) {
	for name, d := range dialects() {
		boards, err := read(4, d.output)
		if fmt.Sprint(boards) != d.boards || !errors.Is(err, d.err) {
			t.Errorf("%s: got %v, %v; want %s, %v", name, boards, err, d.boards, d.err)
		}
	}
}

func TestNotAnAnswer(t *testing.T) {
	for output, want := range map[string]string{
		"":                           "empty",
		"file:3: clause missing\n":   "clause missing",
		"s SATISFIABLE\nv 1 x 0\n":   `line 2: bad literal "x"`,
		"s SATISFIABLE\nv 3 -3 0\n":  "both true and false",
		"s UNSATISFIABLE\nv <A> 0\n": "line 2: a model follows",
		"SAT\n99999999999999999 0\n": "bad literal",
	} {
		if _, err := read(4, output); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", output, err, want)
		}
	}
}

func TestLongLines(t *testing.T) {
	const n = 200
	signs := []byte(strings.Repeat("-", n*n))
	for _, q := range testkit.Completion(testkit.Random(1), n, 0).Queens {
		signs[q.Row*n+q.Col] = ' '
	}
	var model strings.Builder
	for i, sign := range signs {
		fmt.Fprintf(&model, " %c%d", sign, i+1)
	}
	if boards, err := read(n, "c "+strings.Repeat("x", 100_000)+"\ns SATISFIABLE\nv"+model.String()+" 0\n"); err != nil || len(boards) != 1 {
		t.Errorf("got %d boards, %v", len(boards), err)
	}
}

func FuzzOutput(f *testing.F) {
	for _, d := range dialects() {
		f.Add(d.output)
	}
	f.Fuzz(func(t *testing.T, output string) {
		boards, err := read(4, output)
		if len(boards) == 0 && err == nil || len(boards) > 2 || len(boards) > 0 && errors.Is(err, decode.ErrUnsatisfiable) {
			t.Errorf("got %v, %v", boards, err)
		}
		for _, b := range boards {
			if !b.Solves(board.Problem{N: 4}) {
				t.Errorf("%v is no solution", b)
			}
		}
	})
}
