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
	r.upgrade()
	return &part{r, j}, err
}

// resume opens or makes the part of the directory that has this plan, and takes its header and its runs for the result.
func (e *Experiment) resume(ctx context.Context, h Header, w Watch) error {
	manifest, _ := json.MarshalIndent(h, "", " ") // It has only numbers and strings.
	saved, _ := decode(bytes.NewReader(manifest)) // What saving changes is no difference.
	isOurs := func(p *part) bool {
		return h.Fingerprint == p.Fingerprint && reflect.DeepEqual(saved.Settings, p.Settings) && e.outdated(p) == nil &&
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
		if outdated := e.outdated(others...); outdated != nil {
			w.Note("%s has changed since it ran in %s, so it runs again", strings.Join(outdated, ", "), e.Dir)
		}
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
	if err := e.takeStock(borrowed, w); err != nil {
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

// outdated returns the strategies that some parts have runs of, which were made by another program, file or version.
func (e *Experiment) outdated(parts ...*part) (names []string) {
	for _, p := range parts {
		for _, r := range p.Runs.Distinct() {
			if !e.isCurrent(r) && !p.Settings.retries(r) {
				names = union(names, []string{string(r.Strategy)})
			}
		}
	}
	return names
}

// takeStock drops the runs that are to be tried again, and fills gaps with borrowed ones.
func (e *Experiment) takeStock(borrowed Runs, w Watch) error {
	runs := e.result.Runs
	var assumed []string
	// A report must check against the same answers as the last start did, and the next start must see an edit.
	updated := func(r Run) Run {
		if hash := e.definitions[r.Strategy].hash; r.Definition != hash {
			r.Definition, assumed = hash, union(assumed, []string{string(r.Strategy)})
		}
		r.Expected = e.Expected.answerFor(r)
		return r
	}
	for r := range runs.All() {
		if e.retries(r) || r.Status == Skipped && !e.skips(r) {
			runs[r.Index] = packedRun{}
		} else if now := updated(r); now != r {
			if err := e.save(now); err != nil {
				return err
			}
		}
	}
	for r := range borrowed.All() {
		r.Elsewhere = e.result.elsewhere(r.Elsewhere)
		if !runs.has(r.Index) {
			if err := e.save(updated(r)); err != nil {
				return err
			}
		}
	}
	if assumed != nil {
		w.Note("an earlier release did not record the files of %s, which are taken to be as they were", strings.Join(assumed, ", "))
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
