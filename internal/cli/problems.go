package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/run"
	"github.com/nqueens/nqueens/internal/text"
)

// maxRange is the most numbers in a range.
const maxRange = 100_000

// problem returns the one problem of a command, with the givens of the flags.
func (c *call) problem(ctx context.Context) (board.Problem, error) {
	if _, err := c.oneArg(); err != nil {
		return board.Problem{}, err
	}
	instances, several, err := c.instances(ctx)
	if err != nil {
		return board.Problem{}, err
	}
	if several {
		return board.Problem{}, fmt.Errorf("%s takes one problem; 'count' and 'compare' take ranges and sets of files", c.set.Name())
	}
	return instances[0].Problem, nil
}

// instances returns every problem that the arguments name. Several is true for
// a range or a set of files, even if it has one member.
func (c *call) instances(ctx context.Context) (all []experiment.Instance, several bool, err error) {
	args := c.args
	if len(args) == 0 {
		args = []string{"-"}
		if c.isTyped() {
			if args[0], err = c.prompt(ctx); err != nil {
				return nil, false, err
			}
		}
	}
	for _, arg := range args {
		some, isSet, err := c.expand(ctx, arg)
		if err != nil {
			return nil, false, err
		}
		all, several = append(all, some...), isSet || len(args) > 1
	}
	for i := range all {
		if err := c.addGivens(&all[i].Problem); err != nil {
			if several {
				err = fmt.Errorf("%s: %w", all[i].Name, err)
			}
			return nil, false, err
		}
	}
	return all, several, nil
}

func (c *call) expand(ctx context.Context, arg string) (instances []experiment.Instance, isSet bool, err error) {
	if looksNumeric(arg) {
		sizes, err := parseRange(arg)
		for _, n := range sizes {
			p := board.Problem{N: n}
			if err := p.Validate(); err != nil {
				return nil, false, err
			}
			instances = append(instances, experiment.Instance{Name: strconv.Itoa(n), Problem: p, Sized: true})
		}
		return instances, strings.Contains(arg, ".."), err
	}
	if _, err := os.Stat(arg); arg != "-" && errors.Is(err, fs.ErrNotExist) {
		return nil, false, fmt.Errorf("%s is neither a board size nor a file", strconv.Quote(arg))
	}
	if filepath.Base(arg) == run.ManifestName {
		r, err := run.Open(filepath.Dir(arg))
		if err != nil {
			return nil, false, err
		}
		if r.Unique && !c.unique {
			c.note("%s gives only the problem; its run also has --unique", arg)
		}
		return []experiment.Instance{{Name: arg, Problem: r.Problem}}, false, nil
	}
	if holds(arg, run.ManifestName) {
		return nil, false, fmt.Errorf("%s is the directory of a count: 'nqueens merge' reads it, and its %s is the problem", arg, run.ManifestName)
	}
	return c.readInstances(ctx, arg)
}

func (c *call) addGivens(p *board.Problem) error {
	if c.m != "" {
		m, err := strconv.Atoi(c.m)
		if err != nil || m < 0 {
			return fmt.Errorf("-m %q is not a number of diagonals", c.m)
		}
		if *p, err = firstDiagonals(*p, m); err != nil {
			return err
		}
	}
	for _, given := range []struct {
		texts []string
		to    *[]board.Square
	}{{c.queens, &p.Queens}, {c.blocks, &p.Blocked}} {
		for _, text := range given.texts {
			square, err := format.ParseSquare(text, p.N)
			if err != nil {
				return err
			}
			*given.to = append(slices.Clip(*given.to), square)
		}
	}
	return nil
}

func firstDiagonals(p board.Problem, m int) (board.Problem, error) {
	if m > len(p.Diagonals) {
		return p, fmt.Errorf("-m is %d, but the problem has %s", m, plural(len(p.Diagonals), "diagonal"))
	}
	p.Diagonals = p.Diagonals[:m:m]
	return p, nil
}

// looksNumeric reports whether an argument is meant as a size or a range. To name a file called 8, write ./8.
func looksNumeric(arg string) bool {
	return strings.Trim(arg, "+-0123456789.:,") == "" && strings.ContainsAny(arg, "0123456789")
}

// parseRange reads "8", "4..12" or "100..500:100".
func parseRange(s string) ([]int, error) {
	bounds, stepText, hasStep := strings.Cut(s, ":")
	firstText, lastText, isRange := strings.Cut(bounds, "..")
	if !isRange {
		lastText = firstText
	}
	if !hasStep {
		stepText = "1"
	}
	var numbers [3]int
	for i, part := range []string{firstText, lastText, stepText} {
		number, err := strconv.ParseInt(part, 10, 32)
		if errors.Is(err, strconv.ErrRange) {
			return nil, fmt.Errorf("%s is out of range: the largest size is %d", text.Quote(part), board.MaxSize)
		}
		if err != nil || hasStep && !isRange {
			return nil, fmt.Errorf("%s is not a whole number, or a range such as 4..12 or 100..500:100", text.Quote(s))
		}
		numbers[i] = int(number)
	}
	first, last, step := numbers[0], numbers[1], numbers[2]
	if first > last || step < 1 {
		return nil, fmt.Errorf("the range %s is empty: it must run upward, in steps of at least 1", s)
	}
	if length := (last-first)/step + 1; length > maxRange {
		return nil, fmt.Errorf("the range %s has %d numbers, and the limit is %d", s, length, maxRange)
	}
	var values []int
	for value := first; value <= last; value += step {
		values = append(values, value)
	}
	return values, nil
}
