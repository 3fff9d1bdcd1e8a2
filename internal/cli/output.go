package cli

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/nqueens/nqueens/internal/safefile"
)

// An output is a file that takes its place only if the command gets as far as a result.
type output struct {
	path string
	*safefile.File
}

// create starts an output file.
func (c *call) create(path string) (*safefile.File, error) {
	target, _ := resolve(path) // Create reports a path that is no good.
	is := func(other string) bool { resolved, err := resolve(other); return err == nil && resolved == target }
	if slices.ContainsFunc(c.outputs, func(out output) bool { return is(out.path) }) {
		return nil, fmt.Errorf("%s is named for two outputs", path)
	}
	for _, solver := range c.solvers {
		if _, err := os.Stat(path); err == nil && slices.ContainsFunc(solver.Command, is) {
			return nil, fmt.Errorf("%s is a part of the solver %s, and will not be overwritten", path, solver.Name)
		}
	}
	file, err := safefile.Create(path)
	if err != nil {
		return nil, err
	}
	c.outputs = append(c.outputs, output{path, file})
	return file, c.refuseOutputsIn()
}

// isFile reports whether w already writes to that path, as with /dev/stdout. To replace it would lose what it holds.
func isFile(w io.Writer, path string) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	open, errOpen := file.Stat()
	named, errNamed := os.Stat(path)
	return errOpen == nil && errNamed == nil && os.SameFile(open, named)
}
