package experiment

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/table"
	"github.com/nqueens/nqueens/internal/text"
)

// What a saved result or run directory says that it is. See docs/experiments.md.
const (
	formatName    = "nqueens experiment"
	formatVersion = 1
)

// maxResultBytes has room for the most runs that an experiment may have.
const maxResultBytes = 1 << 30

// mostShown is the most disagreements that are spelt out for people.
const mostShown = 20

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
}

// A Result is an experiment's finished runs, in the order of its plan.
type Result struct {
	Header
	Disagreements []string `json:"disagreements,omitempty"`
	Runs          []Run    `json:"runs"`
}

// Missing returns the number of runs that are still to do.
func (r *Result) Missing() int { return r.Planned - len(r.Runs) }

// Write writes the result in a table format. As JSON it is whole, and [ReadResult] reads it back.
func (r *Result) Write(to io.Writer, f table.Format) error {
	isSweep := r.Settings.Sweep != nil
	switch {
	case f.Name == "json":
		return r.writeJSON(to)
	case isSweep && !f.ForPeople:
		return f.Write(to, pointTable(r))
	case !f.ForPeople:
		return f.Write(to, runTable(r.Runs))
	}
	var tables []table.Table
	if isSweep {
		tables = append(tables, sweepTable(r))
	} else if tables = append(tables, comparisonTable(r.Runs, f.Name == "latex")); len(Cells(r.Runs)) > 1 {
		tables = append(tables, summaryTable(r.Runs, r.Settings))
	}
	tables[0].Notes = slices.Concat(tables[0].Notes, r.notes())
	return f.Write(to, tables...)
}

func (r *Result) notes() (notes []string) {
	if i := slices.IndexFunc(r.Runs, func(r Run) bool { return r.Elsewhere != "" }); i >= 0 {
		notes = append(notes, fmt.Sprintf("Not alike: it began with %s, but some runs were made with %s.", r.setting(), r.Runs[i].Elsewhere))
	}
	if r.Missing() > 0 {
		notes = append(notes, fmt.Sprintf("UNFINISHED: these are %d of %d runs.", len(r.Runs), r.Planned))
	}
	for _, disagreement := range r.Disagreements[:min(len(r.Disagreements), mostShown)] {
		notes = append(notes, "DISAGREEMENT on "+disagreement+".")
	}
	return notes
}

func (h Header) setting() string {
	return fmt.Sprintf("nqueens %s on %s (%s)", h.Version, h.CPU, h.Kernel)
}

// writeJSON adds a sweep's points for those who read the file. They follow from the runs, so we never read them.
func (r *Result) writeJSON(to io.Writer) error {
	whole := struct {
		*Result
		Points json.RawMessage `json:"points,omitempty"`
	}{Result: r}
	if r.Settings.Sweep != nil {
		var points bytes.Buffer
		asJSON, _ := table.Find("json")
		if err := asJSON.Write(&points, pointTable(r)); err != nil {
			return err
		}
		whole.Points = points.Bytes()
	}
	out := json.NewEncoder(to)
	out.SetIndent("", " ")
	out.SetEscapeHTML(false)
	return out.Encode(whole)
}

// ReadResult reads a result that was written as JSON.
func ReadResult(from io.Reader) (*Result, error) {
	var r Result
	if err := decodeJSON(from, &r, &r.Header); err != nil {
		return nil, err
	}
	if len(r.Runs) == 0 || len(r.Runs) > r.Planned {
		return nil, fmt.Errorf("it has %d runs, of %d planned", len(r.Runs), r.Planned)
	}
	r.Settings.Task = lower(r.Settings.Task)
	for i := range r.Runs {
		run := &r.Runs[i]
		run.Status, run.Task, run.Expected = lower(run.Status), lower(run.Task), lower(run.Expected)
		if err := run.validate(r.Planned); err != nil {
			return nil, fmt.Errorf("run %d: %w", i+1, err)
		}
	}
	// The file may have been edited. Its own account is kept where it still holds, since it can show a board.
	if found := new(Experiment).Judge(context.Background(), r.Runs); len(found) != len(r.Disagreements) {
		r.Disagreements = found
	}
	return &r, nil
}

func lower[Word ~string](w Word) Word { return Word(strings.ToLower(string(w))) }

// decodeJSON fills in a Result or a Header, and checks the header.
func decodeJSON[T Result | Header](from io.Reader, into *T, h *Header) error {
	content, err := io.ReadAll(io.LimitReader(text.Clean(from), maxResultBytes+1))
	if err != nil {
		return err
	}
	if len(content) > maxResultBytes {
		return fmt.Errorf("a result may have at most %d MiB", maxResultBytes>>20)
	}
	// A run takes hundreds of bytes in memory, however few it has in the file. A sweep also has its points.
	if bytes.Count(content, []byte("{")) > 2*maxRuns {
		return fmt.Errorf("a result may have at most %d runs", maxRuns)
	}
	content = text.RelaxJSON(content)
	err = json.Unmarshal(content, into)
	lineAt := func(offset int64) int {
		return 1 + bytes.Count(content[:min(offset, int64(len(content)))], []byte("\n"))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return text.Errorf(lineAt(syntax.Offset), "this is not a whole JSON result from compare or sweep: %w", err)
	}
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !strings.EqualFold(h.Format, formatName):
		return errors.New("this is not a JSON result from compare or sweep")
	case h.FormatVersion != formatVersion && (!isMismatch || h.FormatVersion != 0):
		return fmt.Errorf("it has format version %d, and this release reads version %d", h.FormatVersion, formatVersion)
	case isMismatch:
		return text.Errorf(lineAt(mismatch.Offset), "%s cannot be a %s", mismatch.Field, mismatch.Value)
	case h.Planned < 1 || h.Planned > maxRuns || h.Settings.Timeout < 0:
		return errors.New("its number of runs or its time-out is out of range")
	}
	return err
}

func (r Run) validate(planned int) error {
	const longest = 1e12 // seconds
	switch {
	case !slices.Contains([]Status{Sat, Unsat, Unknown, Timeout, Memout, Skipped, Unsupported, Failed}, r.Status):
		return fmt.Errorf("unknown status %s", text.Quote(string(r.Status)))
	case !slices.Contains([]Task{Solve, All, Count}, r.Task):
		return fmt.Errorf("unknown task %s", text.Quote(string(r.Task)))
	case r.Index < 0 || r.Index >= planned || r.N < 1 || r.N > board.MaxSize || r.M < 0 || r.Strategy == "":
		return errors.New("its index, size or strategy is missing or out of range")
	case orZero(r.EncodeSeconds) < 0 || orZero(r.SolveSeconds) < 0 || r.Seconds() > longest:
		return errors.New("its time is out of range")
	case strings.Trim(string(r.Result), "0123456789") != "" || r.Answered() && (r.Result == "" || r.SolveSeconds == nil):
		return errors.New("its result or time is missing, or not a count")
	}
	return nil
}
