package decode_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/irifrance/gini"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dev/testkit"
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
		"no status":         {"c my solver\nv <A> 0\n", a, nil},
		"python":            {"True\n[-1, -2, 3, -4, 5, -6, -7, -8, -9, -10, -11, 12, -13, 14, -15, -16]\n", a, nil},
		"python, wrapped":   {"Model 1: [-1, 3,\n 5, 12,\n 14]\nBoard: [2, 0, 3, 1]\n", a, nil},
		"python, nested":    {"[[3, 5, 12, 14], [2, 8, 9, 15]]\n", both, nil},
		"python, cut off":   {"[-1, -2, 3, -4, 5,\n", "[]", decode.ErrCutOff},
		"lists beside":      {"[1] 4242\nSAT\n<A> 0\n[2, 0, 3, 1]\n", a, nil},
		"cadical signal":    {"c parsing\nc caught signal 15 (SIGTERM)\n", "[]", decode.ErrUnknown},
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

func TestAListingIsWholeStoppedOrNeither(t *testing.T) {
	const (
		whole, stopped, neither = "whole", "stopped", "neither"

		clasp = "c Answer: 1\nv " + modelA + " 0\nc Answer: 2\nv " + modelB + " 0\n"
		bare  = "v " + modelA + " 0\nv " + modelB + " 0\n"
		each  = "s SATISFIABLE\nv " + modelA + " 0\ns SATISFIABLE\nv " + modelB + " 0\n"
		soFar = "c Number of solutions found until now:      2\n"
	)
	numbering, _ := encode.RowByRow(4)
	for output, want := range map[string]string{
		clasp + "s SATISFIABLE\nc Models         : 2\n":                        whole,
		clasp + "s SATISFIABLE\nc Models         : 2+\n":                       neither,
		clasp + "s SATISFIABLE\nc TIME LIMIT     : 1\nc Models         : 2+\n": stopped,
		clasp + "s SATISFIABLE\nc INTERRUPTED    : 1\nc Models         : 2+\n": stopped,
		clasp: stopped,
		bare:  stopped,
		bare + "*** Info : (clasp): INTERRUPTED by signal!\ns SATISFIABLE\n": stopped,
		each + "s SOLUTIONS 2\n":                      whole,
		each + "s UNSATISFIABLE\n":                    whole,
		each + "s UNKNOWN\n":                          stopped,
		each + "s SATISFIABLE\n":                      stopped,
		each + "s SATISFIABLE\nv -1 -2 3":             stopped,
		each + "s SATISFIABLE\nv -1 -":                stopped,
		each + "*** INTERRUPTED ***\n":                stopped,
		each + "c Total time (this thread) : 0.18\n":  stopped,
		each + soFar:                                  stopped,
		each + soFar + "c maxsol reached\n":           neither,
		each:                                          neither,
		"c setting time limit to 10 seconds\n" + each: neither,
	} {
		boards, got := 0, neither
		all, err := decode.New(numbering).Each(strings.NewReader(output), func(board.Board) bool { boards++; return true })
		if all {
			got = whole
		} else if errors.Is(err, decode.ErrUnknown) {
			got, err = stopped, nil
		}
		if got != want || boards != 2 || err != nil {
			t.Errorf("%q is %s with %d boards and %v, want %s", output, got, boards, err, want)
		}
	}
}

func TestMisuseIsAnError(t *testing.T) {
	four, corner := board.Problem{N: 4}, []board.Square{{}}
	decoders := []*decode.Decoder{nil, {}}
	for _, n := range []*encode.Numbering{
		nil, {}, {Problem: board.Problem{N: -1}}, {Problem: four, Squares: corner}, {Problem: four, First: 1 << 31, Squares: corner},
		{Problem: four, First: 1, Squares: []board.Square{{Row: 4}}}, {Problem: four.With(board.Square{Row: -1}), First: 1},
	} {
		decoders = append(decoders, decode.New(n))
	}
	for i, d := range decoders {
		_, ofModel := d.Board(gini.New())
		_, ofText := d.Each(strings.NewReader("SAT\n1 0\n"), func(board.Board) bool { return true })
		if ofModel == nil || ofText == nil || errors.Is(ofText, decode.ErrWrongModel) {
			t.Errorf("decoder %d: %v, %v", i, ofModel, ofText)
		}
	}
	large, _ := encode.RowByRow(100)
	d := decode.New(large)
	_, noModel := d.Board(nil)
	_, fewVariables := d.Board(gini.New())
	_, noReader := d.Each(nil, nil)
	if noModel == nil || noReader == nil || !errors.Is(fewVariables, decode.ErrWrongModel) {
		t.Errorf("got %v, %v, %v", noModel, noReader, fewVariables)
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
		f.Add(strings.NewReplacer("<A>", modelA, "<B>", modelB).Replace(d.output))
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
