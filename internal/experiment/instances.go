package experiment

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"iter"
	"strconv"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/identity"
	"github.com/nqueens/nqueens/internal/instance"
	"github.com/nqueens/nqueens/internal/sys/parallel"
	"github.com/nqueens/nqueens/internal/text"
)

// instances are numbered from 0. A sweep may have too many to hold, so it makes the later ones when they are needed.
type instances struct {
	count int
	held  []instance.Instance
	make  func(ctx context.Context, i int) (instance.Instance, error)
}

func (all instances) at(ctx context.Context, i int) (instance.Instance, error) {
	if i < len(all.held) {
		return all.held[i], nil
	}
	return all.make(ctx, i)
}

// Compare makes the experiment a comparison on these instances.
func (e *Experiment) Compare(all []instance.Instance) {
	e.instances, e.Parallel = instances{count: len(all), held: all}, max(e.Parallel, 1)
}

// survey looks at every instance, and returns their hash. It sets the Rule, which they must share.
// It holds on to as many as cost little, since drawing one may take longer than solving it.
func (e *Experiment) survey(ctx context.Context, w Watch) (fingerprint string, err error) {
	const roomInGivens, givensPerInstance = 1 << 20, 8
	all, hash, progress := e.instances, sha256.New(), w.Stage("preparing")
	seen, unmatched, room := 0, 0, roomInGivens
	numbers := func(context.Context) iter.Seq[int] {
		return func(yield func(int) bool) {
			for i := 0; i < all.count && yield(i); i++ {
				continue
			}
		}
	}
	var line []byte
	var mixed error
	err = parallel.Ordered(ctx, e.Parallel, numbers, func(ctx context.Context, _, i int, emit func([]instance.Instance) bool) error {
		in, err := all.at(ctx, i)
		if err == nil {
			emit([]instance.Instance{in})
		}
		return err
	}, func(one []instance.Instance) bool {
		in := one[0]
		if seen == 0 {
			e.Rule = ruleOf(in.Problem)
		} else if rule := ruleOf(in.Problem); rule != e.Rule {
			mixed = fmt.Errorf("%s has the rule %q, and %s has %q; their results would not compare, so give each rule a command of its own",
				e.instances.held[0].Name, e.Rule, in.Name, rule)
			return false
		}
		line = appendIdentity(line[:0], in)
		hash.Write(line)
		if e.Expected != nil && e.Expected.answerFor(Run{}.on(in)) == "" {
			unmatched++
		}
		if room -= instance.Weight(in.Problem) + givensPerInstance; seen == len(e.instances.held) && (room > 0 || seen == 0) {
			e.instances.held = append(e.instances.held, in)
		}
		seen++
		progress(float64(seen) / float64(all.count))
		return true
	})
	if mixed != nil {
		return "", mixed
	}
	if err == nil && unmatched == all.count && e.Expected.namesRules() {
		return "", fmt.Errorf("the table of --expect has no answer under the rule %q for any of the instances, such as %s", e.Rule, e.instances.held[0].Name)
	}
	if err == nil && unmatched == all.count {
		return "", fmt.Errorf("the table of --expect has no answer for any of the instances, such as %s", e.instances.held[0].Name)
	}
	if err == nil && e.Expected != nil && e.Rule != "" && !e.Expected.namesRules() {
		w.Note("the table of --expect names no rule, so its answers are taken to be for %v", e.Rule)
	}
	if err == nil && unmatched > 0 {
		w.Note("the table of --expect has no answer for %s", text.Plural(unmatched, "instance"))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

// hashOf is stored with each run, so it must not change either.
func hashOf(p board.Problem) uint64 {
	sum := sha256.Sum256(appendIdentity(nil, instance.Instance{Problem: p}))
	return binary.BigEndian.Uint64(sum[:])
}

// appendIdentity writes what stored directories are recognised by, so it must not follow changes in our types.
func appendIdentity(line []byte, in instance.Instance) []byte {
	line = strconv.AppendQuote(line, in.Name)
	line = identity.AppendKey(line, in.Problem)
	return append(line, '\n')
}
