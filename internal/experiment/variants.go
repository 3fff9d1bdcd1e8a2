package experiment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// A variant is one of the things that have run under a strategy's name. Runs of two variants are never pooled.
type variant struct {
	definition
	commands string
	jobs     int
	kernel   string
	// numbering is empty if a run does not tell it.
	numbering string
}

func variantOf(run Run, s Settings) variant {
	commands := text.Map(s.UsedBy(run.Strategy), func(o strategy.Outsider) string { return strings.Join(o.Command, " ") })
	return variant{run.definition(), strings.Join(commands, " and "), s.Jobs, s.Kernel, run.Numbering}
}

func (v variant) matches(other variant) bool {
	runsAlike := v.commands == other.commands && v.jobs == other.jobs && v.kernel == other.kernel
	return runsAlike && v.definition.matches(other.definition) && mayBeEqual(v.numbering, other.numbering)
}

// apartFrom says what sets a variant apart from another.
func (v variant) apartFrom(other variant) string {
	switch {
	case v.commands != other.commands:
		return "the command " + text.Quote(v.commands)
	case v.jobs != other.jobs:
		return fmt.Sprint("--jobs ", v.jobs)
	case v.kernel != other.kernel:
		return "--kernel " + cmp.Or(v.kernel, "not set")
	case !mayBeEqual(v.numbering, other.numbering):
		return "the numbering " + v.numbering
	case !mayBeEqual(v.version, other.version):
		return "the version " + v.version
	}
	return "other contents of its program or files"
}

// variants holds those of each name, in the order of the results. The last keeps the name, and the others get a number.
type variants map[strategy.Spec][]variant

func variantsOf(results []*Result) variants {
	all := variants{}
	for _, r := range results {
		for _, run := range r.Runs.Distinct() {
			v, known := variantOf(run, r.Settings), all[run.Strategy]
			if i := slices.IndexFunc(known, v.matches); i >= 0 {
				known[i].hash, known[i].version = cmp.Or(known[i].hash, v.hash), cmp.Or(known[i].version, v.version)
				known[i].numbering = cmp.Or(known[i].numbering, v.numbering)
			} else {
				all[run.Strategy] = append(known, v)
			}
		}
	}
	return all
}

// label returns the name by which a run goes among all the results, and what that means if it is not its own.
func (all variants) label(run Run, s Settings) (label strategy.Spec, meaning string) {
	known := all[run.Strategy]
	if len(known) == 1 {
		return run.Strategy, ""
	}
	i, last := slices.IndexFunc(known, variantOf(run, s).matches), len(known)-1
	if i == last {
		return run.Strategy, ""
	}
	label = strategy.Spec(fmt.Sprintf("%s@%d", run.Strategy, i+1))
	return label, fmt.Sprintf("%s is %s with %s", label, run.Strategy, known[i].apartFrom(known[last]))
}

// differ reports whether some name has several variants.
func (all variants) differ() bool {
	for _, known := range all {
		if len(known) > 1 {
			return true
		}
	}
	return false
}
