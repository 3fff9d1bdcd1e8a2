package experiment

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/journal"
)

// ManifestName is the file that makes a directory the run of an experiment.
const ManifestName = "experiment.json"

// Describe completes a header, whose version, command, CPU and kernel are set, for the planned runs.
func (e *Experiment) Describe(h Header, planned int) Header {
	h.Format, h.FormatVersion = formatName, formatVersion
	h.Seeds, h.Parallel, h.Settings, h.Planned = e.Seeds, e.Parallel, e.Settings, planned
	// Stored directories are recognised by this, so it must not follow changes in our types.
	hash := sha256.New()
	for _, in := range e.Instances {
		line := fmt.Appendf(nil, "%q %d", in.Name, in.Problem.N)
		for kind, squares := range [][]board.Square{in.Problem.Queens, in.Problem.Blocked} {
			for _, s := range squares {
				line = appendNumbers(line, kind, s.Row, s.Col)
			}
		}
		for _, d := range in.Problem.Diagonals {
			top, bottom := d.Ends(in.Problem.N)
			line = appendNumbers(line, 2, top.Row, top.Col, bottom.Col)
		}
		hash.Write(append(line, '\n'))
	}
	h.Fingerprint = fmt.Sprintf("%x", hash.Sum(nil))
	return h
}

func appendNumbers(line []byte, numbers ...int) []byte {
	for _, number := range numbers {
		line = strconv.AppendInt(append(line, ' '), int64(number), 10)
	}
	return line
}

// A Store is the run directory of an experiment.
type Store struct {
	// Header is that of the experiment's first start.
	Header Header
	// Damaged names the records that could not be read.
	Damaged []journal.Place

	journal   *journal.Journal
	saved     map[int]Run
	elsewhere string
}

// OpenStore reads a run directory.
func OpenStore(ctx context.Context, dir string) (*Store, error) {
	j, err := journal.Open(dir, ManifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not the directory of a compare or a sweep: it has no %s", dir, ManifestName)
	}
	if err != nil {
		return nil, err
	}
	return load(ctx, j)
}

// ResumeStore opens or makes the directory for an experiment, and copies the outcomes that it has into the runs.
func ResumeStore(ctx context.Context, dir string, h Header, runs []Run) (*Store, error) {
	manifest, err := json.MarshalIndent(h, "", " ")
	if err != nil {
		return nil, err
	}
	j, err := journal.Claim(dir, ManifestName, append(manifest, '\n'))
	if err != nil {
		return nil, err
	}
	s, err := load(ctx, j)
	if err != nil {
		return nil, err
	}
	ours, _ := json.Marshal(h.Settings) // It has just been marshalled.
	theirs, _ := json.Marshal(s.Header.Settings)
	differs := "settings"
	if h.Fingerprint != s.Header.Fingerprint {
		differs = "instances, or other names for them"
	}
	another := h.Fingerprint != s.Header.Fingerprint || h.Planned != s.Header.Planned || !bytes.Equal(ours, theirs)
	for i, r := range s.saved {
		if another = another || r.series() != runs[i].series() || r.InstanceIndex != runs[i].InstanceIndex; another {
			break
		}
		// A solver that was missing or broken may have been mended since.
		if r.Status != Unsupported && (r.Status != Failed || r.Wrong) {
			runs[i].Outcome, runs[i].Elsewhere = r.Outcome, r.Elsewhere
		}
	}
	if another {
		return nil, fmt.Errorf("%s holds an experiment with other %s, from: nqueens %s", dir, differs, strings.Join(s.Header.Command, " "))
	}
	if h.setting() != s.Header.setting() {
		s.elsewhere = h.setting()
	}
	if err := j.Begin(); err != nil {
		return nil, err
	}
	for i, r := range runs { // A report must check against the same answers as the last start did.
		if r.Status != "" && r.Expected != s.saved[i].Expected {
			if err := s.write(r); err != nil {
				return nil, errors.Join(err, s.Close())
			}
		}
	}
	return s, nil
}

func load(ctx context.Context, j *journal.Journal) (*Store, error) {
	s := &Store{journal: j, saved: map[int]Run{}}
	err := decodeJSON(bytes.NewReader(j.Manifest), &s.Header, &s.Header)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(j.Dir, ManifestName), err)
	}
	s.Damaged, err = j.Read(ctx, func(record []byte, _ journal.Place) error {
		var r Run
		if err := json.Unmarshal(record, &r); err != nil {
			return err
		}
		if err := r.validate(s.Header.Planned); err != nil {
			return err
		}
		s.saved[r.Index] = r // The latest counts.
		return nil
	})
	return s, err
}

// Result returns the saved runs, cross-checked.
func (s *Store) Result(ctx context.Context) *Result {
	runs := slices.SortedFunc(maps.Values(s.saved), func(a, b Run) int { return a.Index - b.Index })
	return &Result{Header: s.Header, Disagreements: new(Experiment).Judge(ctx, runs), Runs: runs}
}

// Save puts a finished run on disk.
func (s *Store) Save(r *Run) error {
	r.Elsewhere = s.elsewhere
	return s.write(*r)
}

func (s *Store) write(r Run) error {
	record, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return s.journal.Append(record)
}

// Close follows [ResumeStore].
func (s *Store) Close() error { return s.journal.Close() }
