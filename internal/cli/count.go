package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/analysis/random/sample"
	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/instance"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

func countCommand() command {
	return command{
		name: "count", args: "[PROBLEM]...", summary: "print the number of boards",
		details: "One problem gives the bare number. A range or several problems give lines of NAME, a tab and the number; -f makes a table.\n" +
			"With --dir a count survives a crash, and with --shard several machines share it; see also 'merge' and 'submit'.",
		examples: []string{"count 8", "count 4..12 --unique", "count 4..8 -f csv", "count 8 --queen b4 --queen d5", "count 8 --by square --plot heat.svg", "count 11 --check", "count 10 --proof ten", "count 20 --symmetry half-turn", "count 12 --dir run12 --shard 0/4", "count 12 --dir run12"},
		options:  new(countOptions),
	}
}

type countOptions struct {
	search     searchFlags
	squares    squareFlags
	dir, tasks string
	shard      shardValue
	table      table.Format
}

func (n *countOptions) declare(f *flagSet) {
	f.tableFormat(&n.table)
	n.squares.declare(f)
	n.search.declare(f)
	f.in(groupSaving).StringVar(&n.dir, "dir", "", dirUsage)
	f.in(groupSaving).Var(&n.shard, "shard", "do only share `I/K` of the count, with I from 0; it needs --dir")
	f.numbering(&n.tasks)
}

func (n *countOptions) run(ctx context.Context, c *call) error {
	o, err := n.search.options(c)
	if err != nil {
		return err
	}
	switch sharded := n.shard.Count > 0; {
	case c.flags.Changed("dir") && n.dir == "":
		return errors.New("--dir is empty, and so the count would not be saved")
	case sharded && n.dir == "":
		return errors.New("--shard needs --dir RUN, to save its share in")
	case n.tasks != "" && n.dir == "":
		return errors.New("--tasks needs --dir RUN: only a saved count has numbered tasks")
	case n.dir != "" && o.Symmetry != board.Identity:
		return errors.New("--dir saves a count of all boards or of classes, and cannot go with --symmetry")
	case n.dir != "" && o.Proof != "":
		return errors.New("--proof is written in one go, and cannot go with --dir")
	case sharded && (c.flags.output != "" || c.flags.Changed("format")):
		return errors.New("a shard prints no number for -o or -f; 'nqueens merge' prints the total")
	case n.squares.by != "" && (n.dir != "" || o.Unique || o.Proof != ""):
		return errors.New("--by square sees all the boards in one go, and cannot go with --dir, --unique or --proof")
	case sharded && o.Check:
		return errors.New("--check needs the whole count; 'nqueens merge --audit' checks the work of shards")
	}
	set, err := c.instances(ctx, c.args, n.search.givens)
	if err != nil {
		return err
	}
	if set.Several && n.dir != "" {
		return errors.New("--dir holds the count of one problem, and not of a range or a set")
	}
	if set.Several && o.Proof != "" {
		return errors.New("--proof is for one problem, and not for a range or a set")
	}
	if set.Several && n.squares.by != "" {
		return errors.New("--by square is for one problem, and not for a range or a set")
	}
	if n.squares.by != "" {
		return n.bySquare(ctx, c, set.Instances[0].Problem, o)
	}
	// Every refusal comes before any work, so that a range does not fail hours in.
	for _, in := range set.Instances[1:] {
		if _, err := strategy.Choose(in.Problem, o, strategy.Count); err != nil {
			return set.Named(in, err)
		}
	}
	if c.flags.Changed("format") || n.table.Name == table.HTML {
		return n.tabulate(ctx, c, set, o)
	}
	return n.countEach(ctx, c, set, o, func(name string, total *big.Int) error {
		if set.Several {
			return c.print("%s\t%v\n", table.Printable(name), total)
		}
		return c.print("%v\n", total)
	})
}

func (n *countOptions) bySquare(ctx context.Context, c *call, p board.Problem, o strategy.Options) error {
	r, err := strategy.ForEachBoard(p, o)
	isSparse := err == nil && r.Goal == strategy.List
	if o.Symmetry == board.Identity && p.N <= search.MaxSquares && !sample.IsCheap(p) && !isSparse {
		advice := "the same picture comes from samples, by: " + n.sampling(c)
		const years = 1e15 // of nodes
		if err == nil && strategy.NodesToCount(p) > years {
			err = errors.New("there are too many solutions to see them all")
		}
		if err != nil {
			return fmt.Errorf("%w\n%s", err, advice)
		}
		c.note("this count may take very long; %s", advice)
	}
	if err != nil {
		return err
	}
	c.warn(r, true)
	return n.squares.print(c, n.table, p, func() (search.Squares, string, error) {
		w, report := n.search.watch(c, "counting")
		defer report()
		squares, err := search.BySquare(ctx, r, w)
		if err != nil {
			return nil, "", err
		}
		title := fmt.Sprintf("n = %d: all %s", p.N, text.Plural(int(squares.Boards()), "solution"))
		if o.Symmetry != board.Identity {
			title += " that a " + n.search.symmetry + " keeps"
		}
		return squares, title, nil
	})
}

// sampling returns the command that does by samples what this one would by a count.
func (n *countOptions) sampling(c *call) string {
	words, shared := slices.Concat([]string{"nqueens", "sample"}, c.args, []string{"--count", "20000"}), flagsOf(sampleCommand())
	c.flags.Visit(func(f *pflag.Flag) {
		values := []string{f.Value.String()}
		if several, ok := f.Value.(pflag.SliceValue); ok {
			values = several.GetSlice()
		}
		for i := 0; i < len(values) && shared.Lookup(f.Name) != nil && f.NoOptDefVal == "" && f.Name != "timeout"; i++ {
			words = append(words, "--"+f.Name, values[i])
		}
	})
	return text.ShellQuote(words...)
}

// tabulate prints a table of the counts that finish, even if a later one does not.
func (n *countOptions) tabulate(ctx context.Context, c *call, set *instance.Set, o strategy.Options) error {
	var rows [][]string
	err := n.countEach(ctx, c, set, o, func(name string, total *big.Int) error {
		rows = append(rows, []string{name, total.String()})
		return nil
	})
	if len(rows) == 0 {
		return err
	}
	c.bar.stop()
	columns := []table.Column{{Name: "instance"}, {Name: "count", Numeric: true}}
	return cmp.Or(err, n.table.Write(c.stdout, table.Table{Columns: columns, Rows: slices.Values(rows)}))
}

// A counted is told each count that is whole, and checked if that was asked for.
type counted func(name string, total *big.Int) error

func (n *countOptions) countEach(ctx context.Context, c *call, set *instance.Set, o strategy.Options, done counted) error {
	for _, in := range set.Instances {
		if err := n.countOne(ctx, c, in, o, done); err != nil {
			return set.Named(in, err)
		}
	}
	return nil
}

func (n *countOptions) countOne(ctx context.Context, c *call, in instance.Instance, o strategy.Options, done counted) error {
	count, err := n.prepare(ctx, c, in.Problem, o)
	if err != nil {
		return err
	}
	w, report := n.search.watch(c, "counting "+table.Printable(in.Name))
	defer report()
	total, err := count(w)
	err = c.deferProofFailure(err, nil)
	if err != nil || n.shard.Count > 0 {
		return err
	}
	return done(in.Name, total)
}

// prepare gives the refusals and the warnings of a count, and returns its work.
func (n *countOptions) prepare(ctx context.Context, c *call, p board.Problem, o strategy.Options) (func(search.Watch) (*big.Int, error), error) {
	if n.dir == "" {
		r, err := strategy.Choose(p, o, strategy.Count)
		if err == nil {
			c.warn(r, true)
		}
		return func(w search.Watch) (*big.Int, error) { return search.Count(ctx, r, w) }, err
	}
	if err := cmp.Or(p.Validate(), c.guard.addStores(n.dir)); err != nil {
		return nil, err
	}
	saved, err := c.openRun(ctx, checkpoint.Claim, n.dir, p, o, n.tasks)
	return func(w search.Watch) (*big.Int, error) { return n.countInDir(ctx, saved, o, w) }, err
}

// countInDir returns no total for a shard.
func (n *countOptions) countInDir(ctx context.Context, saved *checkpoint.Store, o strategy.Options, w search.Watch) (*big.Int, error) {
	if err := saved.Count(ctx, checkpoint.Shard(n.shard), o, w); err != nil {
		return nil, fmt.Errorf("%w\nwhat is saved in %s stays good, and the same command goes on from there", err, n.dir)
	}
	if n.shard.Count > 0 {
		return nil, nil
	}
	// The total comes from the disk, just as a merge would have it.
	if err := saved.Load(ctx); err != nil {
		return nil, err
	}
	status, err := saved.Merge(ctx, 0)
	switch {
	case err != nil:
		return nil, err
	case status.Total == nil:
		return nil, unfinished{Status: status}
	}
	r, err := saved.Recipe(ctx, o) // Other processes may have added records.
	if err != nil {
		return nil, err
	}
	return status.Total, search.Confirm(ctx, r, w, status.Total)
}
