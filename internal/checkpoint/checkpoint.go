// Package checkpoint keeps a count in a directory, so that it survives a crash and can
// be shared among machines. docs/clusters.md describes the format.
//
// Nothing is locked and nothing is rewritten. Processes only add records, and a
// total is the sum over the plan's tasks of one record each.
package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/journal"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/strategy"
	"github.com/nqueens/nqueens/internal/task"
)

// A Store is one count, and what some directories have saved of it.
type Store struct {
	Problem board.Problem
	Unique  bool
	// Damaged has the places of the records that were left out, as of the last Load.
	Damaged []journal.Place
	// Shards is the number that the run was last divided into, or 0.
	Shards int

	journals []*journal.Journal
	records  []record // by number, one for each
}

// Open opens directories that all hold the same count. It writes nothing.
func Open(dirs ...string) (*Store, error) {
	var r Store
	var first manifest
	for i, dir := range dirs {
		j, err := journal.Open(dir, ManifestName)
		if _, missing := os.Stat(dir); missing != nil {
			return nil, missing
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s is not the directory of a count: it has no %s", dir, ManifestName)
		}
		if err != nil {
			return nil, err
		}
		m, err := readManifest(j)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			first, r.Problem, r.Unique = m, m.problem(), m.Unique
		} else if how := m.differs(first); how != "" {
			return nil, fmt.Errorf("%s holds another count than %s: %s", dir, dirs[0], how)
		}
		r.journals = append(r.journals, j)
	}
	return &r, nil
}

// Claim opens the directory for a count, and makes it if need be. One that holds anything else is left as it is.
func Claim(dir string, p board.Problem, unique bool) (*Store, error) {
	want := manifestOf(p, unique)
	j, err := journal.Claim(dir, ManifestName, want.bytes())
	if err != nil {
		return nil, err
	}
	return adopt(j, want)
}

// Peek is like Claim, but leaves a new directory unmade.
func Peek(dir string, p board.Problem, unique bool) (*Store, error) {
	want := manifestOf(p, unique)
	j, err := journal.Peek(dir, ManifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return &Store{Problem: want.problem(), Unique: unique}, nil
	}
	if err != nil {
		return nil, err
	}
	return adopt(j, want)
}

func adopt(j *journal.Journal, want manifest) (*Store, error) {
	m, err := readManifest(j)
	if err != nil {
		return nil, err
	}
	if how := m.differs(want); how != "" {
		return nil, fmt.Errorf("%s holds another count: %s; choose a new or empty directory", j.Dir, how)
	}
	return &Store{Problem: m.problem(), Unique: m.Unique, journals: []*journal.Journal{j}}, nil
}

func readManifest(j *journal.Journal) (manifest, error) {
	m, err := parseManifest(j.Manifest)
	if err != nil {
		return m, fmt.Errorf("%s: %w", filepath.Join(j.Dir, ManifestName), err)
	}
	j.Seal(m.bytes())
	return m, nil
}

// Load reads the logs. Two records of one task that disagree are a *search.WrongError.
func (s *Store) Load(ctx context.Context) error {
	s.records, s.Damaged = s.records[:0], nil
	for _, j := range s.journals {
		damaged, err := j.Read(ctx, s.add)
		if s.Damaged = append(s.Damaged, damaged...); err != nil {
			return err
		}
	}
	return s.settle()
}

// settle keeps one record of each task.
func (s *Store) settle() error {
	slices.SortFunc(s.records, func(a, b record) int { return cmp.Compare(a.number, b.number) })
	for i := 1; i < len(s.records); i++ {
		if a, b := s.records[i-1], s.records[i]; a.number == b.number && (a.count != b.count || a.mark != b.mark) {
			return &search.WrongError{Reason: fmt.Sprintf("task %d has two counts: %v, and %v\n%s", a.number, a, b, remedy)}
		}
	}
	s.records = slices.CompactFunc(s.records, func(a, b record) bool { return a.number == b.number })
	return nil
}

const remedy = "move the logs of a machine in doubt out of the directory, discard any total from them, and count or submit again to redo their tasks"

func (s *Store) add(line []byte, at journal.Place) error {
	fields := strings.Split(string(line), "\t")
	if len(fields) == 2 && fields[0] == shardsKind {
		shards, err := strconv.Atoi(fields[1])
		if err != nil || shards < 1 || shards > MaxShards {
			return errBadRecord
		}
		s.Shards = shards
		return nil
	}
	saved, err := parseRecord(fields, at)
	if err == nil {
		s.records = append(s.records, saved)
	}
	return err
}

// find returns the record of a task, if it has one.
func (s *Store) find(t task.Task) (saved record, found bool, err error) {
	i, found := slices.BinarySearchFunc(s.records, t.Number, func(r record, number uint64) int { return cmp.Compare(r.number, number) })
	if !found {
		return saved, false, nil
	}
	if saved = s.records[i]; saved.mark != markOf(t, len(s.Problem.Queens)) {
		return saved, false, strayError(saved)
	}
	return saved, true, nil
}

func strayError(r record) error {
	return &search.WrongError{Reason: fmt.Sprintf("%v: this is not task %d of this count\n%s", r.place(), r.number, remedy)}
}

func (s *Store) recipe(o strategy.Options) (*strategy.Recipe, error) {
	o.Unique = s.Unique
	return strategy.ForTasks(s.Problem, o)
}

// tasks ends early with the context, whose error the caller must then return.
func (s *Store) tasks(ctx context.Context) iter.Seq[task.Task] { return task.Orbits1(ctx, s.Problem) }
