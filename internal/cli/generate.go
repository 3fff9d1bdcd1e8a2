package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/nqueens/nqueens/internal/generate"
	"github.com/nqueens/nqueens/internal/safefile"
	"github.com/nqueens/nqueens/internal/suggest"
)

const familyHelp = "FAMILY is completion (m queens are placed), blocked (m squares are blocked) or diagonals (m are excluded)."

func generateCommand() command {
	return command{
		name: "generate", args: "FAMILY", summary: "write random instances, by the published methods",
		details: familyHelp + "\nOne instance goes to standard output; --out takes several.",
		examples: []string{
			"generate completion -n 20 -m 10", "generate diagonals -n 15 --seed 2", "generate blocked -n 28 -m 595 --count 5 --out blocked",
		},
		flags: append([]string{"size", "givens", "left", "keep", "count", "out", "seed"}, outputFlags()...),
		run:   generateInstances,
	}
}

func generateInstances(ctx context.Context, c *call) error {
	if len(c.args) != 1 {
		return errors.New("generate takes one family: completion, blocked or diagonals")
	}
	specs, err := c.specs(c.args[0])
	switch {
	case err != nil:
		return err
	case c.out != "" && c.output != "":
		return errors.New("give --out DIR or -o FILE, not both")
	case c.out == "" && len(specs)*c.count > 1:
		return errors.New("several instances need --out DIR")
	case len(specs) > 1 && specs[0].Name(1) == specs[1].Name(1):
		return errors.New("a diagonals file serves every smaller m; give one -m, or none")
	}
	progress := c.startProgress("generating")
	for i, spec := range specs {
		for id := 1; id <= c.count; id++ {
			if err := c.generateOne(ctx, spec, id); err != nil {
				return err
			}
			progress((float64(i) + float64(id)/float64(c.count)) / float64(len(specs)))
		}
	}
	if c.out != "" {
		c.note("wrote %s to %s", plural(len(specs)*c.count, "instance"), c.out)
	}
	return nil
}

func (c *call) generateOne(ctx context.Context, spec generate.Spec, id int) error {
	p, err := spec.Draw(ctx, c.seed, id)
	if err != nil {
		return err
	}
	content, err := spec.File(p)
	if err != nil {
		return err
	}
	if c.out == "" {
		return c.print("%s", content)
	}
	path := filepath.Join(c.out, spec.Name(id))
	if existing, err := os.ReadFile(path); err == nil && string(existing) == content {
		return nil
	} else if err == nil {
		return fmt.Errorf("%s holds another instance, and will not be overwritten", path)
	}
	if err := os.MkdirAll(c.out, 0o777); err != nil {
		return err
	}
	return safefile.WriteNew(path, []byte(content))
}

// specs returns a kind of instance for each n and m of the flags.
func (c *call) specs(name string) (specs []generate.Spec, err error) {
	family, err := suggest.Name("family", name, generate.Families()...)
	switch {
	case err != nil:
		return nil, err
	case c.n == "":
		return nil, errors.New("give the board size with -n")
	case c.left != "" && (c.m != "" || family != generate.Completion):
		return nil, errors.New("--left takes the place of -m, and only for completions")
	case c.left == "" && c.m == "" && family != generate.Diagonals:
		return nil, errors.New("give the number of givens with -m")
	}
	sizes, err := parseRange(c.n)
	amounts := []int{generate.AllDiagonals}
	if err == nil && c.m+c.left != "" {
		amounts, err = parseRange(c.m + c.left)
	}
	if err != nil {
		return nil, err
	}
	if points := int64(len(sizes)) * int64(len(amounts)); points > maxRange {
		return nil, fmt.Errorf("these ranges make %d points, and the limit is %d", points, maxRange)
	}
	for _, n := range sizes {
		for _, m := range amounts {
			if c.left != "" {
				if m = n - m; m < 0 && n < sizes[len(sizes)-1] {
					c.note("n=%d is left out of the points with %d queens left", n, n-m)
					continue
				}
			}
			spec := generate.Spec{Family: family, N: n, M: m, K: c.keep}
			if err := spec.Validate(); err != nil {
				return nil, err
			}
			specs = append(specs, spec)
		}
	}
	return specs, nil
}
