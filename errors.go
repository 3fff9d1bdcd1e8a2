package nqueens

import (
	"errors"
	"fmt"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/local"
)

// A classified error keeps its own wording, and is also one of this package's errors.
type classified struct {
	error
	class error
}

func (c classified) Unwrap() []error { return []error{c.class, c.error} }

func unsupportedf(format string, args ...any) error {
	return classified{fmt.Errorf(format, args...), ErrUnsupported}
}

// classify puts an engine's error in this package's terms.
func classify(err error) error {
	switch {
	case errors.Is(err, encode.ErrTooLarge), errors.Is(err, backtrack.ErrTooLarge):
		return classified{err, ErrUnsupported}
	case errors.Is(err, decode.ErrUnknown), errors.Is(err, local.ErrGaveUp):
		return classified{err, ErrUnknown}
	case errors.Is(err, decode.ErrWrongModel):
		return &WrongError{Reason: err.Error()}
	}
	return err
}

// instead says what to use for a problem that a strategy refused.
func instead(p board.Problem, g goal, refused spec) string {
	const largestMixed = 2000 // about the most queens for which the default formula fits
	switch {
	case g != solving:
		return "use strategy auto"
	case p.Plain() && p.N <= largestMixed && refused.text != "sat":
		return "use strategy construct, local or sat"
	case p.Plain():
		return "use strategy construct or local"
	}
	return "use strategy auto or local"
}
