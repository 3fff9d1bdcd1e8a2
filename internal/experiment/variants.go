package experiment

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// A Setup is the part of the settings that makes a strategy what it is.
type Setup struct {
	Commands string `json:"commands,omitempty"`
	Jobs     int    `json:"jobs"`
	Kernel   string `json:"kernel,omitempty"`
}

// setupOf returns the setup behind a label. The settings of a merged result are only those of its first source.
func (h Header) setupOf(label strategy.Spec) Setup {
	if setup, isMerged := h.Setups[label]; isMerged {
		return setup
	}
	s := h.Settings
	commands := text.Map(s.UsedBy(label), func(o strategy.Outsider) string { return strings.Join(o.Command, " ") })
	return Setup{strings.Join(commands, " and "), s.Jobs, s.Kernel}
}

// splitLabel returns the strategy that a label such as sat@2 stands for, and its number. The one with no number is the last.
func splitLabel(label strategy.Spec) (name strategy.Spec, number int) {
	if at := strings.LastIndex(string(label), "@"); at >= 0 {
		if number, err := strconv.Atoi(string(label[at+1:])); err == nil {
			return label[:at], number
		}
	}
	return label, math.MaxInt
}

// A variant is one of the things that have run under a strategy's name. Runs of two variants are never pooled.
type variant struct {
	definition
	Setup
	// numbering is empty if a run does not tell it.
	numbering string
}

// variantOf returns the name that a run was made under, and what that stood for.
func (h Header) variantOf(run Run) (name strategy.Spec, v variant) {
	name = run.Strategy
	if h.Setups != nil {
		name, _ = splitLabel(name)
	}
	return name, variant{run.definition(), h.setupOf(run.Strategy), run.Numbering}
}

func (v variant) matches(other variant) bool {
	return v.Setup == other.Setup && v.definition.matches(other.definition) && mayBeEqual(v.numbering, other.numbering)
}

// apartFrom says what sets a variant apart from another.
func (v variant) apartFrom(other variant) string {
	switch {
	case v.Commands != other.Commands:
		return "the command " + text.Quote(v.Commands)
	case v.Jobs != other.Jobs:
		return fmt.Sprint("--jobs ", v.Jobs)
	case v.Kernel != other.Kernel:
		return "--kernel " + cmp.Or(v.Kernel, "not set")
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
		distinct := r.Runs.Distinct()
		slices.SortStableFunc(distinct, func(a, b Run) int { // Those of an earlier merge keep their order.
			_, first := splitLabel(a.Strategy)
			_, second := splitLabel(b.Strategy)
			return cmp.Compare(first, second)
		})
		for _, run := range distinct {
			name, v := r.variantOf(run)
			known := all[name]
			if i := slices.IndexFunc(known, v.matches); i >= 0 {
				known[i].hash, known[i].version = cmp.Or(known[i].hash, v.hash), cmp.Or(known[i].version, v.version)
				known[i].numbering = cmp.Or(known[i].numbering, v.numbering)
			} else {
				all[name] = append(known, v)
			}
		}
	}
	return all
}

// label returns the name by which a variant goes among all the results, and what that means if it is not its own.
func (all variants) label(name strategy.Spec, v variant) (label strategy.Spec, meaning string) {
	known := all[name]
	i, last := slices.IndexFunc(known, v.matches), len(known)-1
	if i == last {
		return name, ""
	}
	label = strategy.Spec(fmt.Sprintf("%s@%d", name, i+1))
	return label, fmt.Sprintf("%s is %s with %s", label, name, known[i].apartFrom(known[last]))
}

// explainsLabel reports whether a note is the meaning of a label, which a further merge may change.
func (h Header) explainsLabel(note string) bool {
	label, _, _ := strings.Cut(note, " is ")
	_, isLabel := h.Setups[strategy.Spec(label)]
	return isLabel && strings.Contains(label, "@")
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
