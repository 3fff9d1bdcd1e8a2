package experiment

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/instance/generate"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// upgrade fills in what the runs of format version 1 left out, as far as they and the header tell it.
func (r *Result) upgrade() {
	if r.FormatVersion != 1 {
		return
	}
	k := r.keptOpen()
	for runs := range r.Runs.ByInstance() {
		settled := slices.ContainsFunc(runs, tookNoSearch)
		for _, run := range runs {
			run.Timeout, run.K = cmp.Or(run.Timeout, r.Settings.Timeout), cmp.Or(run.K, k)
			if run.InstanceHash == 0 && run.M == 0 {
				run.InstanceHash = hashOf(board.Problem{N: run.N})
			}
			if run.Numbering == "" && r.Settings.usesEncoder(run.Strategy) {
				run.Numbering = asWritten
			}
			switch {
			case !run.Answered() || run.AnsweredBy != "":
			case settled:
				run.AnsweredBy = Givens
			default:
				run.AnsweredBy = run.Engine
			}
			r.Runs.put(run)
		}
	}
	r.FormatVersion, r.wasVersion1 = formatVersion, true
}

// asWritten is the only numbering that an encoder had in version 1.
const asWritten = "rows"

func (s Settings) usesEncoder(spec strategy.Spec) bool {
	return len(s.Without(spec).Encoders) < len(s.Encoders)
}

// meaningOf returns what a strategy's name stands for in this result. One of version 1 goes on as it began.
func (r *Result) meaningOf(spec strategy.Spec) strategy.Spec {
	if r.wasVersion1 && r.Settings.usesEncoder(spec) {
		return spec + ":" + asWritten
	}
	return spec
}

// tookNoSearch knows a refutation that the checker made before the engine started: it has neither a node nor a clause.
func tookNoSearch(run Run) bool {
	isZero := func(counter *uint64) bool { return counter != nil && *counter == 0 }
	return run.AnsweredBy == Givens || run.AnsweredBy == "" && run.Status == Unsat && run.M > 0 && (isZero(run.Nodes) || isZero(run.Clauses))
}

var keepFlag = text.Pattern(` (?:-k[ =]?|--keep[ =])(\d+)`)

// keptOpen returns the -k of a sweep that drew its instances, which version 1 has only in its command.
func (h Header) keptOpen() int {
	sweep := h.Settings.Sweep
	if sweep == nil || sweep.Family == generate.Completion || !slices.Contains(h.Command, sweep.Family) {
		return 0
	}
	const byDefault = 4
	flags := keepFlag().FindAllStringSubmatch(strings.Join(h.Command, " "), -1)
	if flags == nil {
		return byDefault
	}
	k, _ := strconv.Atoi(flags[len(flags)-1][1]) // The command took it.
	return k
}
