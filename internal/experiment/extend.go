package experiment

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// borrow returns the runs of our schedule that other parts of the directory have done, each with its circumstances.
// It refuses to add runs that could not be compared with theirs.
func (e *Experiment) borrow(ctx context.Context, h Header, others []*part) (Runs, error) {
	if len(others) == 0 {
		return nil, nil
	}
	type known struct {
		index int
		name  string
		hash  uint64
	}
	instances := map[label]known{}
	for i := range e.instances.count {
		in, err := e.instances.at(ctx, i)
		if err != nil {
			return nil, err
		}
		r := Run{}.on(in)
		instances[r.label()] = known{i, r.Instance, r.InstanceHash}
	}
	wanted := map[slot]int{}
	for r := range e.schedule() {
		wanted[r.slot(r.InstanceIndex)] = r.Index
	}

	borrowed := make(Runs, h.Planned)
	for _, p := range others {
		refuse := func(why string) error {
			return fmt.Errorf("%s holds an experiment with %s, from: nqueens %s", e.Dir, why, strings.Join(p.Command, " "))
		}
		if unlike := slices.Concat(p.Settings.conflicts(h.Settings), p.Settings.differences(h.Settings)); len(unlike) > 0 {
			return nil, refuse("other settings (" + strings.Join(unlike, "; ") + ")")
		}
		vouched := sync.OnceValue(func() bool {
			return p.Fingerprint == h.Fingerprint || e.hasAllOf(ctx, p, func(l label) (int, bool) { in, ok := instances[l]; return in.index, ok })
		})
		for r := range p.Runs.All() {
			in, shared := instances[r.label()]
			switch {
			case !shared:
				continue
			case r.InstanceHash != 0 && r.InstanceHash != in.hash:
				return nil, refuse("other instances under the same names, such as " + r.Instance)
			case r.InstanceHash == 0 && r.M > 0 && !vouched():
				return nil, refuse("other instances, or with some that cannot be recognised until it is finished and all are given")
			}
			isAlike := e.isCurrent(r) && p.meaningOf(r.Strategy) == r.Strategy
			if index, ok := wanted[r.slot(in.index)]; ok && isAlike && !p.Settings.retries(r) && r.Status != Skipped {
				r.Index, r.InstanceIndex, r.InstanceHash, r.Elsewhere = index, in.index, in.hash, cmp.Or(r.Elsewhere, p.Circumstances())
				r.Instance = in.name
				borrowed.put(r)
			}
		}
	}
	return borrowed, nil
}

// hasAllOf recognises the instances of the first release, which hashed them only all together.
func (e *Experiment) hasAllOf(ctx context.Context, p *part, find func(label) (int, bool)) bool {
	hash := sha256.New()
	for runs := range p.Runs.ByInstance() {
		i, found := find(runs[0].label())
		in, err := e.instances.at(ctx, i)
		if !found || err != nil {
			return false
		}
		hash.Write(appendIdentity(nil, in))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)) == p.Fingerprint
}
