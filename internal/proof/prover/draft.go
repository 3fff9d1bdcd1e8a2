package prover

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

	"github.com/nqueens/nqueens/internal/proof"
	"github.com/nqueens/nqueens/internal/sys/machine"
	"github.com/nqueens/nqueens/internal/sys/store/safefile"
	"github.com/nqueens/nqueens/internal/text"
)

// Room returns the bytes that a proof in dir may take. It reports a directory that could not have one, or holds something already.
func Room(dir string) (int64, error) {
	entries, err := os.ReadDir(dir)
	if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), safefile.TempPrefix) }); i >= 0 {
		return 0, notEmpty(dir, entries[i].Name())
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

func notEmpty(dir, entry string) error {
	return fmt.Errorf("a proof needs a new or empty directory, and %s has %s", dir, entry)
}

// A draft is a proof that is being written, in a hidden directory within its own.
type draft struct {
	dir, hidden string
	isNew       bool
	placed      []string // the paths in dir that are ours, while the proof is not yet whole
}

func newDraft(dir string) (*draft, error) {
	if _, err := Room(dir); err != nil { // Another run may have filled it while the answer was sought.
		return nil, err
	}
	_, err := os.Stat(dir)
	d := &draft{dir: dir, isNew: err != nil}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if d.hidden, err = os.MkdirTemp(dir, safefile.TempPrefix); err != nil {
		d.discard()
		return nil, err
	}
	return d, nil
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

// commit puts the files in place, and last the manifest that makes them a proof.
func (d *draft) commit(manifest proof.Manifest) error {
	files, err := os.ReadDir(d.hidden)
	if err != nil {
		return err
	}
	err = d.write(proof.ManifestName, func(w *bufio.Writer) error { return json.NewEncoder(w).Encode(manifest) })
	if err != nil {
		return err
	}
	if err := d.claim(); err != nil {
		return err
	}
	for _, name := range append(text.Map(files, fs.DirEntry.Name), proof.ManifestName) {
		target := filepath.Join(d.dir, name)
		if err := os.Rename(d.path(name), target); err != nil {
			return err
		}
		if !slices.Contains(d.placed, target) {
			d.placed = append(d.placed, target)
		}
	}
	d.placed = nil
	return nil
}

// claim makes the directory ours. Every proof has a problem file, and of several runs only one can create it.
func (d *draft) claim() error {
	if _, err := Room(d.dir); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(d.dir, proof.ProblemName), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return notEmpty(d.dir, proof.ProblemName)
	}
	if err != nil {
		return err
	}
	d.placed = append(d.placed, file.Name())
	return file.Close()
}

// discard removes what is not committed, and nothing of another run's.
func (d *draft) discard() {
	for _, path := range slices.Backward(d.placed) { // The claim goes last.
		_ = os.Remove(path)
	}
	_ = os.RemoveAll(d.hidden)
	if d.isNew {
		_ = os.Remove(d.dir) // It fails, as it should, if there is a proof or another draft.
	}
}
