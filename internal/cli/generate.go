package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/instance"
	"github.com/nqueens/nqueens/internal/instance/generate"
	"github.com/nqueens/nqueens/internal/sys/store/safefile"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

const familyHelp = "FAMILY is completion (m queens are placed), blocked (m squares are blocked) or diagonals (m are excluded)."

func generateCommand() command {
	return command{
		name: "generate", args: "FAMILY", summary: "write random instances and region puzzles",
		details: familyHelp + "\nIt may also be regions: a puzzle with exactly one solution, as n lines of letters." +
			"\nOne instance goes to standard output; --out takes several.",
		examples: []string{
			"generate completion -n 20 -m 10", "generate diagonals -n 15 --seed 2", "generate blocked -n 28 -m 595 --count 5 --out blocked",
			"generate regions -n 8", "generate completion -n 10 -m 3 --one-solution",
		},
		options: &generateOptions{count: 1},
	}
}

type generateOptions struct {
	family      familyFlags
	count       int
	out         string
	seed        uint64
	oneSolution bool
}

func (g *generateOptions) declare(f *flagSet) {
	g.family.declare(f)
	f.in(groupMain).number(&g.count, "count", "", 1, 1e6, "write `K` instances")
	f.in(groupMain).StringVar(&g.out, "out", "", "write the instances into `DIR`")
	f.in(groupMain).BoolVar(&g.oneSolution, "one-solution", false, "write only instances with exactly one solution")
	f.seed(&g.seed)
	f.declareWork()
}

func (g *generateOptions) run(ctx context.Context, c *call) error {
	if len(c.args) != 1 {
		return errors.New("generate takes one family: completion, blocked, diagonals or regions")
	}
	specs, err := g.family.specs(c, c.args[0])
	switch {
	case err != nil:
		return err
	case g.out != "" && c.flags.output != "":
		return errors.New("give --out DIR or -o FILE, not both")
	case g.out == "" && len(specs)*g.count > 1:
		return errors.New("several instances need --out DIR")
	case len(specs) > 1 && specs[0].Name(1) == specs[1].Name(1):
		return errors.New("a diagonals file serves every smaller m; give one -m, or none")
	}
	progress := c.startProgress("generating")
	for i, spec := range specs {
		for id := 1; id <= g.count; id++ {
			if err := g.write(ctx, c, spec, id); err != nil {
				return err
			}
			progress((float64(i) + float64(id)/float64(g.count)) / float64(len(specs)))
		}
	}
	if g.out != "" {
		c.note("wrote %s to %s", text.Plural(len(specs)*g.count, "instance"), g.out)
	}
	return nil
}

func (g *generateOptions) write(ctx context.Context, c *call, spec generate.Spec, id int) error {
	draw := spec.Draw
	if g.oneSolution {
		draw = spec.DrawWithOneSolution
	}
	p, err := draw(ctx, g.seed, id)
	if err != nil {
		return err
	}
	content, err := spec.File(p)
	if err != nil {
		return err
	}
	if g.out == "" {
		return c.print("%s", content)
	}
	path := filepath.Join(g.out, spec.Name(id))
	if existing, err := os.ReadFile(path); err == nil && string(existing) == content {
		return nil
	} else if err == nil {
		return fmt.Errorf("%s holds another instance, and will not be overwritten", path)
	}
	if err := os.MkdirAll(g.out, 0o777); err != nil {
		return err
	}
	return safefile.WriteNew(path, []byte(content))
}

// familyFlags are the ranges of a family's parameters.
type familyFlags struct {
	n, m, left string
	keep       int
	rule       instance.Givens // only its piece and its torus
}

func (y *familyFlags) declare(f *flagSet) {
	f.in(groupMain).StringVarP(&y.n, "size", "n", "", "the board size `N`")
	f.in(groupMain).StringVarP(&y.m, "givens", "m", "", "the number `M` of givens")
	f.in(groupMain).StringVar(&y.left, "left", "", "for completions, the `K` queens left to place, in place of -m")
	y.keep = 4
	f.in(groupMain).number(&y.keep, "keep", "k", 0, math.MaxInt, "the `K` squares that each row and column keeps open")
	declareRule(f, &y.rule)
}

// specs returns a kind of instance for each n and m of the flags.
func (y familyFlags) specs(c *call, name string) (specs []generate.Spec, err error) {
	family, err := suggest.Name("family", name, generate.Families()...)
	switch {
	case err != nil:
		return nil, err
	case y.n == "":
		return nil, errors.New("give the board size with -n")
	case family == generate.Regions:
		return y.puzzleSpecs(c)
	case y.left != "" && (y.m != "" || family != generate.Completion):
		return nil, errors.New("--left takes the place of -m, and only for completions")
	case y.left == "" && y.m == "" && family != generate.Diagonals:
		return nil, errors.New("give the number of givens with -m")
	}
	ruled, err := y.rule.Apply(board.Problem{})
	if err != nil {
		return nil, err
	}
	sizes, err := instance.ParseRange(y.n)
	amounts := []int{generate.AllDiagonals}
	if err == nil && y.m+y.left != "" {
		amounts, err = instance.ParseRange(y.m + y.left)
	}
	if err != nil {
		return nil, err
	}
	if points := int64(len(sizes)) * int64(len(amounts)); points > instance.MaxRange {
		return nil, fmt.Errorf("these ranges make %d points, and the limit is %d", points, instance.MaxRange)
	}
	for _, n := range sizes {
		for _, m := range amounts {
			if y.left != "" {
				if m = n - m; m < 0 && n < sizes[len(sizes)-1] {
					c.note("n=%d is left out of the points with %d queens left", n, n-m)
					continue
				}
			}
			spec := generate.Spec{Family: family, N: n, M: m, K: y.keep, Rule: ruled.Rule}
			if err := spec.Validate(); err != nil {
				return nil, err
			}
			specs = append(specs, spec)
		}
	}
	return specs, nil
}

// puzzleSpecs returns a kind of region puzzle for each n.
func (y familyFlags) puzzleSpecs(c *call) (specs []generate.Spec, err error) {
	for _, flag := range []string{"givens", "left", "keep", "piece", "torus"} {
		if c.flags.Changed(flag) {
			return nil, fmt.Errorf("--%s does not apply to regions: a puzzle has no givens, and its queens only may not touch", flag)
		}
	}
	sizes, err := instance.ParseRange(y.n)
	if err != nil {
		return nil, err
	}
	for _, n := range sizes {
		spec := generate.Spec{Family: generate.Regions, N: n}
		if err := spec.Validate(); err != nil {
			return nil, err
		}
		specs = append(specs, spec)
	}
	return specs, nil
}
