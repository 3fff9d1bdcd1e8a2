package experiment

import (
	"encoding/binary"
	"iter"
	"math"
	"unique"
)

// Runs are finished runs by their index, with gaps for those that are missing.
// There may be millions, so each is packed into a fifth of the room that a [Run] takes.
type Runs []packedRun

type packedRun struct {
	shared unique.Handle[Run] // without its numbers and its instance, so that many runs have it in common
	own    string             // the numbers as varints, with 0 for nil, and then the timeline and the name of the instance
}

// numbers lists what differs from run to run.
func (r *Run) numbers() (places [3]*int, seconds [2]**float64, counters [10]**uint64) {
	return [...]*int{&r.InstanceIndex, &r.N, &r.M}, [...]**float64{&r.EncodeSeconds, &r.SolveSeconds},
		[...]**uint64{&r.PeakBytes, &r.Variables, &r.Clauses, &r.Conflicts, &r.Decisions, &r.Propagations, &r.Nodes, &r.Failures, &r.BlockingClauses, &r.BlockingLiterals}
}

func (runs Runs) put(r Run) {
	i, name, own := r.Index, r.Instance, make([]byte, 0, 128)
	places, seconds, counters := r.numbers()
	for _, v := range places {
		own, *v = binary.AppendUvarint(own, uint64(*v)), 0
	}
	for _, v := range seconds {
		own, *v = appendFigure(own, *v, math.Float64bits), nil
	}
	for _, v := range counters {
		own, *v = appendFigure(own, *v, func(count uint64) uint64 { return count }), nil
	}
	own = binary.AppendUvarint(own, r.InstanceHash)
	own = append(binary.AppendUvarint(own, uint64(len(r.Timeline))), r.Timeline...)
	r.Index, r.Instance, r.InstanceHash, r.Timeline = 0, "", 0, ""
	runs[i] = packedRun{unique.Make(r), string(append(own, name...))}
}

func appendFigure[T uint64 | float64](own []byte, v *T, bits func(T) uint64) []byte {
	if v == nil {
		return append(own, 0)
	}
	return binary.AppendUvarint(own, bits(*v)+1)
}

// add puts a run after the others.
func (runs *Runs) add(r Run) {
	r.Index, *runs = len(*runs), append(*runs, packedRun{})
	runs.put(r)
}

func (runs Runs) has(i int) bool { return i < len(runs) && runs[i].own != "" }

func (runs Runs) at(i int) Run {
	r, own := runs[i].shared.Value(), runs[i].own
	next := func() uint64 {
		v, length := binary.Uvarint([]byte(own[:min(len(own), binary.MaxVarintLen64)]))
		own = own[length:]
		return v
	}
	places, seconds, counters := r.numbers()
	for _, v := range places {
		*v = int(next())
	}
	for _, v := range seconds {
		if bits := next(); bits > 0 {
			*v = new(math.Float64frombits(bits - 1))
		}
	}
	for _, v := range counters {
		if count := next(); count > 0 {
			*v = new(count - 1)
		}
	}
	r.InstanceHash = next()
	length := next()
	r.Index, r.Timeline, r.Instance = i, Timeline(own[:length]), own[length:]
	return r
}

// Len returns the number of finished runs.
func (runs Runs) Len() (finished int) {
	for _, packed := range runs {
		finished += min(len(packed.own), 1)
	}
	return finished
}

// All yields the finished runs.
func (runs Runs) All() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for i := range runs {
			if runs.has(i) && !yield(runs.at(i)) {
				return
			}
		}
	}
}

// Distinct returns the first run of each sort, where the runs of a sort differ only in their instances and their costs.
func (runs Runs) Distinct() (first []Run) {
	seen := map[unique.Handle[Run]]bool{}
	for i, packed := range runs {
		if runs.has(i) && !seen[packed.shared] {
			seen[packed.shared], first = true, append(first, runs.at(i))
		}
	}
	return first
}

// ByInstance yields the finished runs of each instance.
func (runs Runs) ByInstance() iter.Seq[[]Run] {
	return func(yield func([]Run) bool) {
		var group []Run
		for r := range runs.All() {
			if len(group) > 0 && r.InstanceIndex != group[0].InstanceIndex {
				if !yield(group) {
					return
				}
				group = nil
			}
			group = append(group, r)
		}
		if len(group) > 0 {
			yield(group)
		}
	}
}
