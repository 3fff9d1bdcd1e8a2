package experiment

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// A Status is how a run ended.
type Status string

// The statuses. Only Sat and Unsat are answers. Encoded ends a run that only makes a formula.
const (
	Sat         Status = "sat"
	Unsat       Status = "unsat"
	Unknown     Status = "unknown"
	Timeout     Status = "timeout"
	Memout      Status = "memout"
	Skipped     Status = "skipped"
	Unsupported Status = "unsupported"
	Failed      Status = "error"
	Encoded     Status = "encoded"
)

// A Run is one strategy's attempt at one instance. Its JSON form is stored by users.
type Run struct {
	Index         int    `json:"index"` // in the schedule
	InstanceIndex int    `json:"instance_index"`
	Instance      string `json:"instance"`
	N             int    `json:"n"`
	M             int    `json:"m"` // the number of givens
	Rule          Rule   `json:"rule,omitempty"`
	Sized         bool   `json:"sized,omitempty"`
	// InstanceHash tells problems of one name apart. It is 0 in the runs of the first release.
	InstanceHash uint64        `json:"instance_hash,omitempty,string"`
	Strategy     strategy.Spec `json:"strategy"`
	Goal         strategy.Goal `json:"task"`
	Seed         uint64        `json:"seed"`
	Repeat       int           `json:"repeat"`
	// Definition is a hash of the user's commands that the Strategy runs, with their files. Version 1 has none.
	Definition string `json:"definition,omitempty"`
	// Timeout is the limit under which the run was made, or 0 for none. Merged results may have several.
	Timeout time.Duration `json:"timeout_nanoseconds,omitempty"`
	// K is the -k with which a sweep drew the instance, if its family has one.
	K int `json:"k,omitempty"`
	Outcome
	SolverVersion string `json:"solver_version,omitempty"`
	// Elsewhere names the release and the machine, if they are not those of the header.
	Elsewhere string `json:"elsewhere,omitempty"`
	// Expected is the published answer, if one was given: sat, unsat or a count.
	Expected string    `json:"expected,omitempty"`
	Agrees   Agreement `json:"agrees,omitempty"`
}

// An Agreement is how an answer stands among the others. That of several runs is the greatest of theirs.
type Agreement int8

// A Disputed answer is wrong, or may be.
const (
	Uncompared Agreement = iota
	Confirmed
	Disputed
)

// MarshalJSON writes true or false.
func (a Agreement) MarshalJSON() ([]byte, error) { return json.Marshal(a == Confirmed) }

// UnmarshalJSON reads nothing, since saved runs are always judged again.
func (*Agreement) UnmarshalJSON([]byte) error { return nil }

// An Outcome is what a run found and cost. A nil figure does not apply.
type Outcome struct {
	Status Status      `json:"status"`
	Result json.Number `json:"result,omitempty"` // boards found by a finished run
	Digest string      `json:"digest,omitempty"` // of the set of boards
	Note   string      `json:"note,omitempty"`
	// Wrong says that the engine gave a board that is no solution.
	Wrong bool `json:"wrong,omitempty"`
	// CheckedBy is the engine that confirmed the answer of a user's own encoder or program.
	CheckedBy strategy.Spec `json:"checked_by,omitempty"`
	// BoardsFound is the Result, or what a run that lists had reached when it was stopped.
	BoardsFound json.Number `json:"boards_found,omitempty"`
	// Limited says that a list was ended at the limit, and so has no Result.
	Limited  bool     `json:"limited,omitempty"`
	Timeline Timeline `json:"timeline,omitempty"`

	// AnsweredBy is the engine or the program that gave the answer, or Givens. It is empty if there is no answer.
	AnsweredBy strategy.Spec `json:"answered_by,omitempty"`
	Engine     strategy.Spec `json:"engine,omitempty"` // what "auto" took
	// SeedUnused says that the strategy does the same search with any seed.
	SeedUnused bool `json:"seed_unused,omitempty"`
	// Numbering is "shuffled" or "rows" for a SAT solver, and Steering "steered" or "unsteered" for one in cubes.
	Numbering  string `json:"numbering,omitempty"`
	Steering   string `json:"steering,omitempty"`
	Symmetries int    `json:"symmetries,omitempty"`
	Threads    int    `json:"threads,omitempty"`

	EncodeSeconds    *float64 `json:"encode_seconds,omitempty"`
	SolveSeconds     *float64 `json:"solve_seconds,omitempty"`
	PeakBytes        *uint64  `json:"peak_bytes,omitempty"`
	Variables        *uint64  `json:"variables,omitempty"`
	Clauses          *uint64  `json:"clauses,omitempty"`
	Conflicts        *uint64  `json:"conflicts,omitempty"`
	Decisions        *uint64  `json:"decisions,omitempty"`
	Propagations     *uint64  `json:"propagations,omitempty"`
	Nodes            *uint64  `json:"nodes,omitempty"`
	Failures         *uint64  `json:"failures,omitempty"` // of a constraint solver
	BlockingClauses  *uint64  `json:"blocking_clauses,omitempty"`
	BlockingLiterals *uint64  `json:"blocking_literals,omitempty"`
}

// Givens answers a problem that takes no search. No strategy is run on it, so such a run has no time and no counters.
const Givens strategy.Spec = "givens"

// Answered reports whether the run decided its instance.
func (o Outcome) Answered() bool { return o.Status == Sat || o.Status == Unsat }

// Finished reports whether the run did all of its task.
func (o Outcome) Finished() bool { return o.Answered() || o.Status == Encoded }

// WholeSeconds is Seconds, or nil if the run was not timed.
func (o Outcome) WholeSeconds() *float64 {
	if o.EncodeSeconds == nil && o.SolveSeconds == nil {
		return nil
	}
	return new(o.Seconds())
}

// Seconds returns the time for encoding and solving together.
func (o Outcome) Seconds() float64 { return orZero(o.EncodeSeconds) + orZero(o.SolveSeconds) }

func orZero(seconds *float64) float64 {
	if seconds == nil {
		return 0
	}
	return *seconds
}

func (r Run) validate(planned int) error {
	const longest = 1e12 // seconds
	lacksResult := r.Result == "" && (!r.Limited || r.BoardsFound == "")
	lacksTime := r.SolveSeconds == nil && r.AnsweredBy != Givens
	switch {
	case !slices.Contains([]Status{Sat, Unsat, Unknown, Timeout, Memout, Skipped, Unsupported, Failed, Encoded}, r.Status):
		return fmt.Errorf("unknown status %s", text.Quote(string(r.Status)))
	case !slices.Contains([]strategy.Goal{strategy.Solve, strategy.List, strategy.Count, strategy.Encode}, r.Goal):
		return fmt.Errorf("unknown task %s", text.Quote(string(r.Goal)))
	case r.Index < 0 || r.Index >= planned || r.N < 1 || r.N > board.MaxSize || r.M < 0 || r.Strategy == "":
		return errors.New("its index, size or strategy is missing or out of range")
	case orZero(r.EncodeSeconds) < 0 || orZero(r.SolveSeconds) < 0 || r.Seconds() > longest || r.Timeout < 0:
		return errors.New("its time is out of range")
	case strings.Trim(string(r.Result+r.BoardsFound), "0123456789") != "" || r.Answered() && (lacksResult || lacksTime):
		return errors.New("its result or time is missing, or not a count")
	}
	return nil
}
