package cli

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/nqueens/nqueens/internal/picture"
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
	file, err := safefile.Create(path)
	if err != nil {
		return nil, err
	}
	c.outputs = append(c.outputs, output{path, file})
	return file, cmp.Or(c.spare(c.inputs...), c.refuseOutputsIn())
}

// spare refuses outputs that would replace one of these files.
func (c *call) spare(inputs ...fs.FileInfo) error {
	for _, out := range c.outputs {
		if written, err := os.Stat(out.path); err == nil && slices.ContainsFunc(inputs, func(in fs.FileInfo) bool { return os.SameFile(in, written) }) {
			return fmt.Errorf("%s is an input, and will not be overwritten", out.path)
		}
	}
	return nil
}

// isFile reports whether w already writes to that path, as with /dev/stdout. To replace it would lose what it holds.
func isFile(w io.Writer, path string) bool {
	file, _ := w.(*os.File)
	open, errOpen := file.Stat()
	named, errNamed := os.Stat(path)
	return errOpen == nil && errNamed == nil && os.SameFile(open, named)
}

// createPicture is like create, and also returns the format that the name asks for. With no name there is no file.
func (c *call) createPicture(path string) (file *safefile.File, format string, err error) {
	if path == "" {
		return nil, "", nil
	}
	if format, err = picture.Format(path); err == nil {
		file, err = c.create(path)
	}
	return file, format, err
}
