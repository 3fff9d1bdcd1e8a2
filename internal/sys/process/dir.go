package process

import (
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Dir holds the files of an outside program.
type Dir string

// markVariable tells a process of ours how to name its directories, so that its parent can find them.
const markVariable = "NQUEENS_TEMP_MARK"

// NewDir makes a temporary directory.
func NewDir() (Dir, error) {
	dir, err := os.MkdirTemp("", "nqueens-"+os.Getenv(markVariable))
	return Dir(dir), err
}

// Path returns that of a file in the directory.
func (d Dir) Path(name string) string { return filepath.Join(string(d), name) }

// Remove removes the directory and its files.
func (d Dir) Remove() { _ = os.RemoveAll(string(d)) } // An answer is worth more than a report of litter.

// mark prepares a child that runs this same program, and returns what removes its directories if it is killed.
func mark(child *exec.Cmd) (sweep func()) {
	prefix := rand.Text() + "-"
	child.Env = append(child.Environ(), markVariable+"="+prefix)
	return func() {
		entries, _ := os.ReadDir(os.TempDir())
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), "nqueens-"+prefix) {
				Dir(filepath.Join(os.TempDir(), entry.Name())).Remove()
			}
		}
	}
}
