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

	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/store/journal"
)

// ManifestName is the file that makes a directory that of an experiment.
const ManifestName = "experiment.json"

// A part is one plan and its runs. The first is a directory itself, and each later one a directory within it.
type part struct {
	Result
	journal *journal.Journal
}

func partDir(dir string, i int) string {
	if i == 0 {
		return dir
	}
	return filepath.Join(dir, fmt.Sprint("part-", i+1))
}

// ReadDir returns all that a directory has saved. It tells damage of the records that it leaves out.
func ReadDir(ctx context.Context, dir string, damage func([]journal.Place)) (*Result, error) {
	parts, err := loadParts(ctx, dir, damage)
	if err == nil && len(parts) == 0 {
		err = fmt.Errorf("%s is not the directory of a compare or a sweep: it has no %s", dir, ManifestName)
	}
	if err != nil {
		return nil, err
	}
	var results []*Result
	for i, p := range parts {
		if results = append(results, &p.Result); i < len(parts)-1 { // A later plan takes its place.
			p.Planned = p.Runs.Len()
		}
	}
	results[0].judge()
	return merge(results, true)
}

func loadParts(ctx context.Context, dir string, damage func([]journal.Place)) (parts []*part, err error) {
	for {
		j, err := journal.Open(partDir(dir, len(parts)), ManifestName)
		if errors.Is(err, fs.ErrNotExist) {
			return parts, nil
		}
		var p *part
		if err == nil {
			p, err = load(ctx, j, damage)
		}
		if err != nil {
			return nil, err
		}
		parts = append(parts, p)
	}
}

func load(ctx context.Context, j *journal.Journal, damage func([]journal.Place)) (*part, error) {
	r, err := decode(bytes.NewReader(j.Manifest))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(j.Dir, ManifestName), err)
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
	return &part{r, j}, err
}

// resume opens or makes the part of the directory that has this plan, and takes its header and its runs for the result.
func (e *Experiment) resume(ctx context.Context, h Header, w Watch) error {
	manifest, _ := json.MarshalIndent(h, "", " ") // It has only numbers and strings.
	saved, _ := decode(bytes.NewReader(manifest)) // What saving changes is no difference.
	isOurs := func(p *part) bool {
		return h.Fingerprint == p.Fingerprint && reflect.DeepEqual(saved.Settings, p.Settings) &&
			slices.ContainsFunc([]rivals{strategy.Rivals, strategy.FirstRivals}, func(defaults rivals) bool { return e.adopt(defaults, p.Runs) })
	}
	others, err := loadParts(ctx, e.Dir, w.Damage)
	if err != nil {
		return err
	}
	var ours *part
	if i := slices.IndexFunc(others, isOurs); i >= 0 {
		ours, others = others[i], slices.Concat(others[:i], others[i+1:])
	} else {
		e.rivals = strategy.Rivals
	}
	borrowed, err := e.borrow(ctx, saved.Header, others)
	if err == nil && ours == nil {
		var j *journal.Journal
		if j, err = journal.Claim(partDir(e.Dir, len(others)), ManifestName, append(manifest, '\n')); err == nil {
			ours, err = load(ctx, j, w.Damage)
		}
		if err == nil && !isOurs(ours) {
			err = fmt.Errorf("another experiment has just begun in %s; try again", e.Dir)
		}
	}
	if err != nil {
		return err
	}
	e.result, e.journal, e.elsewhere = ours.Result, ours.journal, ours.elsewhere(h.Circumstances())
	if err := e.journal.Begin(); err != nil {
		return err
	}
	if err := e.takeStock(borrowed); err != nil {
		return errors.Join(err, e.journal.Close())
	}
	if done := e.result.Runs.Len(); done > 0 {
		w.Note("%s has %d of the %d runs", e.Dir, done, e.result.Planned)
	}
	if len(others) > 0 {
		w.Note("this shows what the command asks for; 'nqueens report' shows all that %s holds", e.Dir)
	}
	return nil
}

// takeStock drops the runs that are to be tried again, and fills gaps with borrowed ones.
func (e *Experiment) takeStock(borrowed Runs) error {
	runs := e.result.Runs
	for r := range runs.All() {
		if e.retries(r) {
			runs[r.Index] = packedRun{}
		} else if answer := e.Expected.answerFor(r); answer != r.Expected {
			r.Expected = answer // A report must check against the same answers as the last start did.
			if err := e.save(r); err != nil {
				return err
			}
		}
	}
	for r := range borrowed.All() {
		if r.Expected, r.Elsewhere = e.Expected.answerFor(r), e.result.elsewhere(r.Elsewhere); !runs.has(r.Index) {
			if err := e.save(r); err != nil {
				return err
			}
		}
	}
	return nil
}

// adopt takes these default strategies, and reports whether some saved runs then fit the schedule.
func (e *Experiment) adopt(defaults rivals, runs Runs) bool {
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
