package format_test

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestAWrittenProblemReadsBackWithTheSameSolutions(t *testing.T) {
	corner := []board.Square{{}}
	problems := []board.Problem{{N: 1}, {N: 1, Queens: corner}, {N: 1, Blocked: corner}, {N: 5}, {N: 5, Queens: corner, Blocked: corner}}
	r := testkit.Random(15)
	for i := range 400 {
		problems = append(problems, testkit.Problem(r, 1+i%7))
	}
	for _, p := range problems {
		want := testkit.BruteForce(p)
		for _, name := range format.ProblemFormats() {
			var file bytes.Buffer
			if err := format.WriteProblem(&file, p, name); err != nil {
				t.Fatal(err)
			}
			written := file.String()
			back, err := format.ReadProblem(&file)
			if err != nil || back.N != p.N || !reflect.DeepEqual(testkit.BruteForce(back), want) {
				t.Fatalf("%+v as %s is %q, which reads as %+v, %v", p, name, written, back, err)
			}
			if lossless := name == "json" || name == "essence"; lossless && back.Givens() != p.Givens() {
				t.Fatalf("%+v as %s reads as %+v", p, name, back)
			}
		}
	}
}

func TestAProblemThatCouldNotBeReadBackIsNotWritten(t *testing.T) {
	var file bytes.Buffer
	if err := format.WriteProblem(&file, board.Problem{N: board.MaxSize}, "grid"); !errors.Is(err, format.ErrTooLarge) || file.Len() > 0 {
		t.Errorf("%d bytes, %v", file.Len(), err)
	}
	if format.WriteProblem(nil, board.Problem{N: 4}, "json") == nil || format.WriteProblem(io.Discard, board.Problem{}, "json") == nil {
		t.Error("a nil writer or an invalid problem was taken")
	}
}
