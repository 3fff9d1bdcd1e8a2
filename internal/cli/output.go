package cli

import (
	"cmp"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/nqueens/nqueens/internal/output/figure"
	"github.com/nqueens/nqueens/internal/sys/store/safefile"
)

// openOutput starts the file of -o, if there is one.
func (c *call) openOutput(cmd command) (err error) {
	switch path := c.flags.output; {
	case figure.IsName(path):
		return c.openDrawing(cmd, path)
	case path != "" && path != "-" && !isFile(c.stdout, path):
		c.stdout, err = c.create(path)
	}
	return err
}

// create starts a file that takes its place only if the command gets as far as a result.
func (c *call) create(path string) (*safefile.File, error) {
	if err := c.guard.addOutput(path); err != nil {
		return nil, err
	}
	file, err := safefile.Create(path)
	if err == nil {
		c.outputs = append(c.outputs, file)
	}
	return file, err
}

// withdraw discards one of the outputs.
func (c *call) withdraw(file io.Writer) {
	if i := slices.IndexFunc(c.outputs, func(out *safefile.File) bool { return out == file }); i >= 0 {
		c.outputs[i].Discard()
		c.outputs = slices.Delete(c.outputs, i, i+1)
	}
}

// deliver puts the outputs in place if a command has ended with a result, and returns how it has ended.
func (c *call) deliver(ending error) error {
	if _, isResult := errors.AsType[verdict](ending); ending != nil && !isResult {
		return ending
	}
	if c.drawing != nil && !c.drawing.drawn {
		c.withdraw(c.drawing.to)
		c.say("there is no board to draw, so %s was not written", c.flags.output)
		if ending == nil {
			ending = verdict(exitBadInput)
		}
	}
	return cmp.Or(c.commitOutputs(), ending)
}

func (c *call) commitOutputs() error {
	for len(c.outputs) > 0 {
		if err := c.outputs[0].Commit(); err != nil {
			return err
		}
		c.outputs = c.outputs[1:]
	}
	return nil
}

func (c *call) discardOutputs() {
	for _, out := range c.outputs {
		out.Discard()
	}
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
	if format, err = figure.Format(path); err == nil {
		file, err = c.create(path)
	}
	return file, format, err
}
