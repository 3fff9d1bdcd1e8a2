// Package safefile writes a file whole and then renames it into place, so that
// a failure leaves what was there before.
package safefile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// TempPrefix starts the name of a file that is still being written.
const TempPrefix = ".nqueens-tmp-"

// A File is a file being written. End it with Commit or Discard.
type File struct {
	*os.File
	target string // empty if File is the target itself
}

// Create starts a file for path. A device or a pipe is written directly, and a link is followed.
func Create(path string) (*File, error) {
	existing, err := os.Stat(path)
	if err == nil {
		// Opening it also shows whether we may write to it.
		direct, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil || !existing.Mode().IsRegular() {
			return &File{File: direct}, err
		}
		_ = direct.Close()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return nil, err
		}
	}
	f, err := createTemp(path)
	if err == nil && existing != nil {
		_ = f.Chmod(existing.Mode().Perm()) // Some file systems have no modes.
	}
	return f, err
}

func createTemp(path string) (*File, error) {
	temp, err := os.OpenFile(filepath.Join(filepath.Dir(path), TempPrefix+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, renamed(err, path)
	}
	return &File{temp, path}, nil
}

// Write names the target, not the temporary file, in its error.
func (f *File) Write(b []byte) (int, error) {
	n, err := f.File.Write(b)
	return n, renamed(err, f.target)
}

// Commit puts the file in place.
func (f *File) Commit() error {
	if f.target == "" {
		return f.Close()
	}
	defer f.Discard()
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return renamed(err, f.target)
	}
	return os.Rename(f.Name(), f.target)
}

// Discard drops what was written. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.Close()
	if f.target != "" {
		_ = os.Remove(f.Name())
	}
}

// Write replaces a file.
func Write(path string, data []byte) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Commit()
}

// WriteNew makes a file that must not exist yet. Of several processes that try at once, one wins.
func WriteNew(path string, data []byte) error {
	f, err := createTemp(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(data); err != nil {
		return err
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return renamed(err, path)
	}
	// A link, unlike a rename, never replaces a file. But some file systems have none.
	if err = os.Link(f.Name(), path); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	return os.Rename(f.Name(), path)
}

func renamed(err error, path string) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && path != "" {
		return &fs.PathError{Op: "write", Path: path, Err: failure.Err}
	}
	return err
}
