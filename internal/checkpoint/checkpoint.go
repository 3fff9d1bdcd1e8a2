// Package checkpoint keeps a count in a directory, so that it survives a crash and can
// be shared among machines. docs/clusters.md describes the format.
//
// Nothing is locked and nothing is rewritten. Processes only add records, and a
// total is the sum over the tasks of one record each.
package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/store/journal"
)

// A Store is one count, and what some directories have saved of it.
type Store struct {
	Problem   board.Problem
	Unique    bool
	Numbering task.Numbering
	// Damaged has the places of the records that were left out, as of the last Load.
	Damaged []journal.Place
	// Shards is the number that the run was last divided into, or 0.
	Shards int

	journals []*journal.Journal
	ledger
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
			first, r.Problem, r.Unique, r.Numbering = m, m.Problem(), m.Unique, m.Tasks
		} else if how := m.differs(first); how != "" {
			return nil, fmt.Errorf("%s holds another count than %s: %s", dir, dirs[0], how)
		}
		r.journals = append(r.journals, j)
	}
	return &r, nil
}

// Claim opens the directory for a count, and makes it if need be. One that holds anything else is left as
// it is. With no numbering, a directory keeps the one that it has, and a new one gets that which suits the problem,
// whatever the strategy, so that separate directories merge. None is made for options that would be refused.
func Claim(dir string, p board.Problem, o strategy.Options, tasks task.Numbering) (*Store, error) {
	s, err := Peek(dir, p, o, tasks)
	if err != nil || s.journals != nil {
		return s, err
	}
	if _, err := journal.Claim(dir, ManifestName, manifestOf(p, o.Unique, s.Numbering).bytes()); err != nil {
		return nil, err
	}
	return Peek(dir, p, o, tasks) // Another process may have been first.
}

// Peek is like Claim, but leaves a new directory unmade.
func Peek(dir string, p board.Problem, o strategy.Options, tasks task.Numbering) (*Store, error) {
	if len(p.Clauses) > 0 {
		return nil, errors.New("a saved count takes any rule, but no clauses; count without --dir")
	}
	if tasks == task.Auto {
		tasks = ""
	}
	j, err := journal.Peek(dir, ManifestName)
	if errors.Is(err, fs.ErrNotExist) {
		m := manifestOf(p, o.Unique, cmp.Or(tasks, task.ForDirectory(p)))
		_, err := strategy.ForSaved(p, o, m.Tasks, nil, true)
		return &Store{Problem: m.Problem(), Unique: o.Unique, Numbering: m.Tasks}, err
	}
	if err != nil {
		return nil, err
	}
	m, err := readManifest(j)
	if err != nil {
		return nil, err
	}
	if how := m.differs(manifestOf(p, o.Unique, cmp.Or(tasks, m.Tasks))); how != "" {
		return nil, fmt.Errorf("%s holds another count: %s; choose a new or empty directory", j.Dir, how)
	}
	return &Store{Problem: m.Problem(), Unique: m.Unique, Numbering: m.Tasks, journals: []*journal.Journal{j}}, nil
}

func readManifest(j *journal.Journal) (manifest, error) {
	m, err := parseManifest(j.Manifest)
	if err != nil {
		return m, fmt.Errorf("%s: %w", filepath.Join(j.Dir, ManifestName), err)
	}
	j.Seal(m.bytes())
	return m, nil
}

// Recipe returns that of the tasks. Its Check, if the options ask for one, is by an engine
// that has counted none of those which the last Load found, and will count none of the rest.
func (s *Store) Recipe(ctx context.Context, o strategy.Options) (*strategy.Recipe, error) {
	if !o.WantsCheck() {
		return s.recipe(o)
	}
	unfinished := false
	for t := range s.tasks(ctx) {
		if unfinished = !s.done.has(t.Number); unfinished {
			break
		}
	}
	o.Unique = s.Unique
	r, err := strategy.ForSaved(s.Problem, o, s.Numbering, slices.Sorted(maps.Keys(s.authors)), unfinished)
	return r, cmp.Or(ctx.Err(), err)
}

// recipe is like Recipe, with no Check.
func (s *Store) recipe(o strategy.Options) (*strategy.Recipe, error) {
	o.Unique, o.Check, o.CheckWith = s.Unique, false, ""
	return strategy.ForTasks(s.Problem, o, s.Numbering)
}

// tasks ends early with the context, whose error the caller must then return.
func (s *Store) tasks(ctx context.Context) iter.Seq[task.Task] {
	return s.Numbering.Tasks(ctx, s.Problem)
}
