package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/suggest"
	"github.com/nqueens/nqueens/internal/text"
)

func encodeCommand() command {
	return command{
		name: "encode", args: "[PROBLEM]", summary: "write the problem as DIMACS CNF",
		details: "With -s, this is exactly the formula that 'solve' gives that solver. Without, it is pairwise up to\n" +
			"n=50 and product above, and square (r,c) of a plain board is variable r*n+c+1 unless --seed is given.",
		examples: []string{"encode 8 -o queens.cnf", "encode 8 --encoding sequential", "encode 100 -s sat:product --seed 3"},
		flags:    slices.Concat([]string{"strategy", "solver", "encoding", "seed", "stats"}, problemFlags(), outputFlags()),
		run:      writeFormula,
	}
}

func encodingNames() []string {
	return text.Map(encode.Encodings(), func(e encode.Encoding) string { return e.Name })
}

func writeFormula(ctx context.Context, c *call) error {
	o, err := c.options()
	if err != nil {
		return err
	}
	if c.encoding != "" && o.Strategy != "" {
		return errors.New("give -s or --encoding, not both; a strategy names its encoding, as in sat:product")
	}
	p, err := c.problem(ctx)
	if err != nil {
		return err
	}
	if o.Strategy == "" {
		if o.Strategy, err = c.defaultFormula(p.N); err != nil {
			return err
		}
	}
	formula, err := nqueens.Formula(p, o)
	if err != nil {
		return err
	}
	if c.stats {
		c.say("%d variables, %d clauses", formula.Variables(), formula.Clauses())
	}
	return formula.WriteDIMACS(ctx, c.stdout)
}

func (c *call) defaultFormula(n int) (strategy nqueens.Strategy, err error) {
	const largestPairwise = 50
	encoding, numbering := "product", "rows"
	if c.encoding != "" {
		encoding, err = suggest.Name("encoding", c.encoding, encodingNames()...)
	} else if n <= largestPairwise {
		encoding = "pairwise"
	}
	if c.set.Changed("seed") {
		numbering = "shuffled"
	}
	return nqueens.Strategy("sat:" + encoding + ":" + numbering), err
}
