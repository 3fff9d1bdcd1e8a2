package experiment

import (
	"encoding/json"

	"github.com/nqueens/nqueens"
)

// A Status is how a run ended.
type Status string

// The statuses. Only Sat and Unsat are answers.
const (
	Sat         Status = "sat"
	Unsat       Status = "unsat"
	Unknown     Status = "unknown"
	Timeout     Status = "timeout"
	Memout      Status = "memout"
	Skipped     Status = "skipped"
	Unsupported Status = "unsupported"
	Failed      Status = "error"
)

// A Run is one strategy's attempt at one instance. Its JSON form is stored by users.
type Run struct {
	Index         int              `json:"index"` // in the plan
	InstanceIndex int              `json:"instance_index"`
	Instance      string           `json:"instance"`
	N             int              `json:"n"`
	M             int              `json:"m"` // the number of givens
	Sized         bool             `json:"sized,omitempty"`
	Strategy      nqueens.Strategy `json:"strategy"`
	Task          Task             `json:"task"`
	Seed          uint64           `json:"seed"`
	Repeat        int              `json:"repeat"`
	Outcome
	// Elsewhere names the release and the machine, if a resumed experiment changed them.
	Elsewhere string `json:"elsewhere,omitempty"`
	// Expected is the published answer, if one was given: sat, unsat or a count.
	Expected string `json:"expected,omitempty"`
	// Agrees is nil if there was nothing to compare with.
	Agrees *bool `json:"agrees,omitempty"`
}

// An Outcome is what a run found and cost. A nil figure does not apply.
type Outcome struct {
	Status Status      `json:"status"`
	Result json.Number `json:"result,omitempty"` // boards found by a finished run
	Digest string      `json:"digest,omitempty"` // of the set of boards
	Note   string      `json:"note,omitempty"`
	// Wrong says that the engine gave a board that is no solution.
	Wrong bool `json:"wrong,omitempty"`

	Engine     nqueens.Strategy `json:"engine,omitempty"` // what "auto" took
	Symmetries int              `json:"symmetries,omitempty"`
	Threads    int              `json:"threads,omitempty"`

	EncodeSeconds *float64 `json:"encode_seconds,omitempty"`
	SolveSeconds  *float64 `json:"solve_seconds,omitempty"`
	PeakBytes     *int64   `json:"peak_bytes,omitempty"`
	Variables     *uint64  `json:"variables,omitempty"`
	Clauses       *uint64  `json:"clauses,omitempty"`
	Conflicts     *uint64  `json:"conflicts,omitempty"`
	Decisions     *uint64  `json:"decisions,omitempty"`
	Propagations  *uint64  `json:"propagations,omitempty"`
	Nodes         *uint64  `json:"nodes,omitempty"`
}

// Answered reports whether the run decided its instance.
func (o Outcome) Answered() bool { return o.Status == Sat || o.Status == Unsat }

// Seconds returns the time for encoding and solving together.
func (o Outcome) Seconds() float64 { return orZero(o.EncodeSeconds) + orZero(o.SolveSeconds) }

func orZero[T figure](v *T) T {
	if v == nil {
		return 0
	}
	return *v
}

type figure interface{ int64 | uint64 | float64 }
