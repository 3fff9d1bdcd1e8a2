package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

func encodeCommand() command {
	return command{
		name: "encode", args: "[PROBLEM]", summary: "write the problem as DIMACS CNF",
		details: "With -s, this is exactly the formula that 'solve' gives that solver. Without, it is pairwise up to\n" +
			"n=50 and product above, and square (r,c) of a plain board is variable r*n+c+1 unless --seed is given.",
		examples: []string{"encode 8 -o queens.cnf", "encode 4 -f text", "encode 8 --encoding sequential --project show", "encode 100 -s sat:product --seed 3"},
		options:  new(encodeOptions),
	}
}

type encodeOptions struct {
	engine          engineFlags
	givens          givenFlags
	encoding        string
	project, format string
	stats           bool
}

func (e *encodeOptions) declare(f *flagSet) {
	e.engine.declareStrategy(f)
	e.engine.declareEncoder(f)
	encodings := text.Map(encode.Encodings(), func(e encode.Encoding) string { return e.Name })
	f.in(groupMain).choice(&e.encoding, "encoding", "", "encoding", encodings, "at-most-one encoding `NAME`: %s")
	projections := []string{string(encode.ProjectInd), string(encode.ProjectShow), string(encode.ProjectClasp), string(encode.ProjectNone)}
	f.in(groupOutput).choice(&e.project, "project", "", "projection", projections,
		"name the squares' variables for model counters in this `LINE`: %s (default: show, if a board has several models)")
	f.in(groupMain).choice(&e.format, "format", "f", "formula format", []string{"dimacs", "text"},
		"formula format `NAME`: %s, which is for people")
	f.in(groupOutput).BoolVar(&e.stats, "stats", false, "print the formula's size on standard error")
	e.givens.declare(f)
	f.declareWork()
}

func (e *encodeOptions) run(ctx context.Context, c *call) error {
	o, err := e.engine.options(c)
	if err != nil {
		return err
	}
	if e.encoding != "" && o.Strategy != "" {
		return errors.New("give --encoding alone, without -s or --encoder; a strategy names its encoding, as in sat:product")
	}
	p, err := c.problem(ctx, c.args, e.givens)
	if err != nil {
		return err
	}
	const largestPairwise = 50
	encoding, numbering := "product", "rows"
	if p.N <= largestPairwise {
		encoding = "pairwise"
	}
	if c.flags.Changed("seed") {
		numbering = "shuffled"
	}
	if len(o.Encoders) > 0 && len(e.engine.strategies) == 0 {
		o.Strategy += strategy.Spec(":" + numbering)
	}
	o.Strategy = cmp.Or(o.Strategy, strategy.Gini+strategy.Spec(":"+cmp.Or(e.encoding, encoding)+":"+numbering))
	formula, err := strategy.Formula(ctx, p, o)
	if err != nil {
		return err
	}
	if e.stats {
		c.say("%d variables, %d clauses", formula.Variables(), formula.Clauses())
	}
	switch {
	case e.format == "text" && e.project != "":
		return errors.New("--project is a comment of DIMACS, and cannot go with -f text")
	case e.format == "text":
		return formula.WriteText(ctx, c.stdout)
	case e.project != "":
		return formula.WriteProjected(ctx, c.stdout, encode.Projection(e.project))
	}
	return formula.WriteDIMACS(ctx, c.stdout)
}
