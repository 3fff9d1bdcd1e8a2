package experiment

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/journal"
	"github.com/nqueens/nqueens/internal/strategy"
)

// ManifestName is the file that makes a directory that of an experiment.
const ManifestName = "experiment.json"

// ReadDir returns what a directory has saved. It tells damage of the records that it leaves out.
func ReadDir(ctx context.Context, dir string, damage func([]journal.Place)) (*Result, error) {
	j, err := journal.Open(dir, ManifestName)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s is not the directory of a compare or a sweep: it has no %s", dir, ManifestName)
	}
	if err != nil {
		return nil, err
	}
	r, err := load(ctx, j, damage)
	r.judge()
	return &r, err
}

func load(ctx context.Context, j *journal.Journal, damage func([]journal.Place)) (Result, error) {
	r, err := decode(bytes.NewReader(j.Manifest))
	if err != nil {
		return Result{}, fmt.Errorf("%s: %w", filepath.Join(j.Dir, ManifestName), err)
	}
	r.Runs = make(Runs, r.Planned)
	damaged, err := j.Read(ctx, func(record []byte, _ journal.Place) error {
		var run Run
		err := json.Unmarshal(record, &run)
		if err := cmp.Or(err, run.validate(r.Planned)); err != nil {
			return err
		}
		r.Runs.put(run) // The latest counts.
		return nil
	})
	damage(damaged)
	return r, err
}

// resume opens or makes the experiment's directory, and takes its header and its runs for the result.
func (e *Experiment) resume(ctx context.Context, h Header, w Watch) error {
	manifest, _ := json.MarshalIndent(h, "", " ") // It has only numbers and strings.
	j, err := journal.Claim(e.Dir, ManifestName, append(manifest, '\n'))
	if err != nil {
		return err
	}
	if e.result, err = load(ctx, j, w.Damage); err != nil {
		return err
	}
	first, runs := e.result.Header, e.result.Runs
	ours, _ := decode(bytes.NewReader(manifest)) // As if saved, so that what saving changes is no difference.
	const other = "%s holds an experiment with other %s, from: nqueens %s"
	if h.Fingerprint != first.Fingerprint {
		return fmt.Errorf(other, e.Dir, "instances, or other names for them", strings.Join(first.Command, " "))
	}
	if !reflect.DeepEqual(ours.Settings, first.Settings) || !slices.ContainsFunc([]rivals{strategy.Rivals, firstRivals}, e.adopt) {
		return fmt.Errorf(other, e.Dir, "settings", strings.Join(first.Command, " "))
	}
	if e.journal = j; h.Circumstances() != first.Circumstances() {
		e.elsewhere = h.Circumstances()
	}
	if err := j.Begin(); err != nil {
		return err
	}
	for r := range runs.All() {
		// A solver that was missing or broken may have been mended since.
		if r.Status == Unsupported || r.Status == Failed && !r.Wrong {
			runs[r.Index] = packedRun{}
		} else if answer := e.Expected.answerFor(r); answer != r.Expected {
			r.Expected = answer // A report must check against the same answers as the last start did.
			if err := e.save(r); err != nil {
				return errors.Join(err, j.Close())
			}
		}
	}
	if saved := runs.Len(); saved > 0 {
		w.Note("%s has %d of the %d runs", e.Dir, saved, len(runs))
	}
	return nil
}

// adopt takes these default strategies, and reports whether the saved runs then fit the schedule.
func (e *Experiment) adopt(defaults rivals) bool {
	runs := e.result.Runs
	if e.rivals = defaults; e.planned() != float64(len(runs)) {
		return false
	}
	for r := range e.schedule() {
		if runs.has(r.Index) && (runs.at(r.Index).series() != r.series() || runs.at(r.Index).InstanceIndex != r.InstanceIndex) {
			return false
		}
	}
	return true
}

// save adds a finished run to the result, and to the directory if there is one.
func (e *Experiment) save(r Run) error {
	if e.result.Runs.put(r); e.journal == nil {
		return nil
	}
	record, _ := json.Marshal(r) // It has only numbers and strings.
	return e.journal.Append(record)
}
