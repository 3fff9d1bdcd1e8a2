package prove

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/machine"
	"github.com/nqueens/nqueens/internal/proof"
	"github.com/nqueens/nqueens/internal/safefile"
)

// Room returns the bytes that a proof in dir may take. It reports a directory that could not have one, or holds something already.
func Room(dir string) (int64, error) {
	entries, err := os.ReadDir(dir)
	if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), safefile.TempPrefix) }); i >= 0 {
		return 0, fmt.Errorf("a proof needs a new or empty directory, and %s has %s", dir, entries[i].Name())
	}
	if parent := filepath.Dir(filepath.Clean(dir)); errors.Is(err, fs.ErrNotExist) && parent != dir {
		for _, err = os.Stat(parent); errors.Is(err, fs.ErrNotExist) && parent != filepath.Dir(parent); _, err = os.Stat(parent) {
			parent = filepath.Dir(parent)
		}
		dir = parent
	}
	if err != nil {
		return 0, err
	}
	return machine.FreeDisk(dir)
}

// A draft is a proof that is being written, in a hidden directory within its own.
type draft struct {
	dir, hidden string
	isNew       bool
}

func newDraft(dir string) (*draft, error) {
	_, err := os.Stat(dir)
	d := &draft{dir: dir, isNew: err != nil}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	d.hidden, err = os.MkdirTemp(dir, safefile.TempPrefix)
	return d, err
}

func (d *draft) path(name string) string { return filepath.Join(d.hidden, name) }

// write makes a file. The writer keeps its first error, so fill need not look at any.
func (d *draft) write(name string, fill func(*bufio.Writer) error) error {
	file, err := os.Create(d.path(name))
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(file, 1<<16)
	return cmp.Or(fill(w), w.Flush(), file.Close())
}

// commit puts the files in place, and then the manifest that makes them a proof.
func (d *draft) commit(kind proof.Kind) error {
	files, err := os.ReadDir(d.hidden)
	if _, taken := Room(d.dir); err != nil || taken != nil { // Another run may have got there first.
		return cmp.Or(err, taken)
	}
	for _, file := range files {
		if err := os.Rename(d.path(file.Name()), filepath.Join(d.dir, file.Name())); err != nil {
			return err
		}
	}
	manifest, _ := json.Marshal(proof.NewManifest(kind))
	return safefile.Write(filepath.Join(d.dir, proof.ManifestName), append(manifest, '\n'))
}

// discard removes what is not committed.
func (d *draft) discard() {
	if _ = os.RemoveAll(d.hidden); d.isNew {
		_ = os.Remove(d.dir) // It fails, as it should, if there is a proof.
	}
}
