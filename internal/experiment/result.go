package experiment

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// What a saved result or directory says that it is. See docs/experiments.md.
const (
	formatName    = "nqueens experiment"
	formatVersion = 2
)

// maxResultBytes has room for the most runs that an experiment may have.
const maxResultBytes = 2 << 30

// A Header is the circumstances of an experiment.
type Header struct {
	Format        string   `json:"format"`
	FormatVersion int      `json:"format_version"`
	Version       string   `json:"version"`
	Command       []string `json:"command"`
	CPU           string   `json:"cpu"`
	Kernel        string   `json:"kernel"`
	Seeds         []uint64 `json:"seeds"`
	Parallel      int      `json:"parallel"`
	Settings      Settings `json:"settings"`
	// Fingerprint is a hash of the instances, their names and their order.
	Fingerprint string `json:"fingerprint"`
	Planned     int    `json:"planned_runs"`
	// Shards is the number that the experiment was begun with, if any, and Round how many runs they take at a time.
	// Round is 0 once the runs have been numbered anew, by a merge or a filter.
	Shards int `json:"shards,omitempty"`
	Round  int `json:"round,omitempty"`
	// Unlike says in what the settings differed, if the result was merged from several.
	Unlike []string `json:"unlike,omitempty"`
	// Setups and Renamed keep what a merge told apart, so that a further merge does not pool it.
	// They have the setup behind each strategy's label, and the first name of each instance that got a number.
	Setups  map[strategy.Spec]Setup `json:"setups,omitempty"`
	Renamed map[string]string       `json:"renamed,omitempty"`
	// Where is the conditions by which runs were dropped.
	Where []string `json:"where,omitempty"`
}

// Circumstances names the release and the machine.
func (h Header) Circumstances() string {
	return fmt.Sprintf("nqueens %s on %s (%s)", h.Version, h.CPU, h.Kernel)
}

// elsewhere returns some circumstances, unless they are the header's own.
func (h Header) elsewhere(circumstances string) string {
	if circumstances == h.Circumstances() {
		return ""
	}
	return circumstances
}

// A Result is an experiment's finished runs, judged.
type Result struct {
	Header
	Disagreements []string `json:"disagreements,omitempty"`
	Runs          Runs     `json:"-"` // They are read and written one by one.

	// UnfinishedShards are those of the header's Shards that still have runs to do.
	UnfinishedShards []int `json:"-"`

	wasVersion1 bool
	disputes    [][2]Run
	families    map[series]strategy.Family
}

// Missing returns the number of runs that are still to do.
func (r *Result) Missing() int { return r.Planned - r.Runs.Len() }

// WriteJSON writes the result whole, and [ReadResult] reads it back. A sweep's
// points are for those who read the file: they follow from the runs, so we never read them.
func (r *Result) WriteJSON(to io.Writer, points json.RawMessage) error {
	var part bytes.Buffer
	out, encoder := bufio.NewWriter(to), json.NewEncoder(&part)
	encoder.SetEscapeHTML(false)
	var err error
	write := func(before, indent string, value any, without string) {
		part.Reset()
		part.WriteString(before)
		encoder.SetIndent(indent, " ")
		if err = cmp.Or(err, encoder.Encode(value)); err == nil {
			_, err = out.Write(bytes.TrimSuffix(part.Bytes(), []byte(without)))
		}
	}
	write("", "", r, "\n}\n")
	before := ",\n \"runs\": [\n  "
	for run := range r.Runs.All() {
		if write(before, "  ", &run, "\n"); err != nil {
			return err
		}
		before = ",\n  "
	}
	_, _ = out.WriteString("\n ]") // Flush reports a failure.
	if points != nil {
		write(",\n \"points\": ", " ", points, "\n")
	}
	_, _ = out.WriteString("\n}\n")
	return cmp.Or(err, out.Flush())
}

// ReadResult reads a result that was written as JSON.
func ReadResult(from io.Reader) (*Result, error) {
	r, err := decode(from)
	if err != nil {
		return nil, err
	}
	if len(r.Runs) == 0 || len(r.Runs) > r.Planned {
		return nil, fmt.Errorf("it has %d runs, of %d planned", len(r.Runs), r.Planned)
	}
	// The file may have been edited. Its own account is kept where it still holds, since it may show a board.
	own := r.Disagreements
	r.upgrade()
	if r.judge(); len(own) == len(r.Disagreements) {
		r.Disagreements = own
	}
	return &r, nil
}

func lower[Word ~string](w Word) Word { return Word(strings.ToLower(string(w))) }

// decode reads a result or a manifest, and checks its header. It holds only one run at a time as text.
func decode(from io.Reader) (r Result, err error) {
	limited := &io.LimitedReader{R: text.Clean(from), N: maxResultBytes + 1}
	in := text.NewJSON(limited)
	d, fields := json.NewDecoder(in), map[string]json.RawMessage{}
	err = eachMember(d, func() error {
		key, err := d.Token()
		if err == nil && strings.EqualFold(fmt.Sprint(key), "runs") {
			return eachMember(d, func() error { return r.decodeRun(d) })
		}
		var value json.RawMessage
		err = cmp.Or(err, d.Decode(&value))
		fields[fmt.Sprint(key)] = value
		return err
	})
	header, _ := json.Marshal(fields) // They have just been read as JSON.
	mismatch := json.Unmarshal(header, &r)
	r.Settings.Goal = lower(r.Settings.Goal)
	isUnknown := r.FormatVersion < 1 || r.FormatVersion > formatVersion
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case limited.N == 0:
		return r, fmt.Errorf("a result may have at most %d MiB", maxResultBytes>>20)
	case isSyntax || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return r, text.Errorf(in.Line(), "this is not a whole JSON result from compare or sweep: %w", err)
	case err == nil && (!strings.EqualFold(r.Format, formatName) || d.More()):
		return r, errors.New("this is not a JSON result from compare or sweep")
	case isUnknown && (r.FormatVersion != 0 || cmp.Or(err, mismatch) == nil):
		return r, fmt.Errorf("it has format version %d, and this release reads versions 1 to %d", r.FormatVersion, formatVersion)
	case err != nil:
		return r, text.Errorf(in.Line(), "%w", plainly(err))
	case mismatch == nil && (r.Planned < 1 || r.Planned > maxRuns || r.Settings.Timeout < 0 || r.Shards < 0):
		return r, errors.New("its number of runs or its time-out is out of range")
	}
	return r, plainly(mismatch)
}

// plainly leaves the names of our types out of an error.
func plainly(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a %s", cmp.Or(wrong.Field, "a run"), wrong.Value)
	}
	return err
}

// eachMember calls member until the object or list that starts here ends.
func eachMember(d *json.Decoder, member func() error) error {
	start, err := d.Token()
	_, opens := start.(json.Delim)
	for opens && err == nil && d.More() {
		err = member()
	}
	if opens && err == nil {
		_, err = d.Token()
	}
	return err
}

func (r *Result) decodeRun(d *json.Decoder) error {
	var run Run
	err := d.Decode(&run)
	run.Status, run.Goal, run.Expected = lower(run.Status), lower(run.Goal), lower(run.Expected)
	if lower(run.AnsweredBy) == Givens {
		run.AnsweredBy = Givens
	}
	if err := cmp.Or(err, run.validate(maxRuns)); err != nil {
		return err
	}
	if r.Runs = append(r.Runs, make(Runs, max(run.Index+1-len(r.Runs), 0))...); r.Runs.has(run.Index) {
		return fmt.Errorf("two runs have the index %d", run.Index)
	}
	r.Runs.put(run)
	return nil
}
