package cli

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/text"
)

func convertCommand() command {
	return command{
		name: "convert", args: "[PROBLEM]", summary: "write an instance in another form",
		details: "It has the same solutions. A kind of given that the form has no word for becomes blocked squares.\n" +
			"-f lp is the 0-1 model, for integer-programming solvers.\n" +
			"-f svg, or -o FILE.svg, .png or .pdf, draws it unsolved.",
		examples: []string{"convert 8 --queen b4 --block 0,0 -f asp", "convert 8 --block 0,0 -o corner.dzn"},
		draws:    true,
		options:  new(convertOptions),
	}
}

type convertOptions struct {
	givens givenFlags
	format string
}

// convertFormats adds the 0-1 model and a picture, which are no instances: they do not read back.
func convertFormats() []string { return append(format.ProblemFormats(), "lp", "svg") }

func (o *convertOptions) declare(f *flagSet) {
	f.in(groupMain).choice(&o.format, "format", "f", "instance format", convertFormats(),
		"instance format `NAME`: %s (default: by the suffix of -o)")
	o.givens.declare(f)
	f.declareWork()
}

func (o *convertOptions) run(ctx context.Context, c *call) error {
	picture, err := c.drawingFor(o.format)
	if err != nil {
		return err
	}
	name := o.format
	if name == "" {
		suffixes := map[string]string{".json": "json", ".param": "essence", ".dzn": "dzn", ".lp": "asp", ".asp": "asp"}
		name = suffixes[strings.ToLower(filepath.Ext(c.flags.output))]
	}
	if name == "" && picture == nil {
		return errors.New("choose the form with -f: " + text.Either(convertFormats()))
	}
	p, err := c.problem(ctx, c.args, o.givens)
	if err != nil {
		return err
	}
	if picture != nil {
		return picture.drawProblem(p)
	}
	if name == "lp" {
		return format.WriteLP(c.stdout, p)
	}
	return format.WriteProblem(c.stdout, p, name)
}
