package nqueens

import (
	"errors"
	"fmt"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
)

// unsupported is an [ErrUnsupported] that keeps its own wording.
type unsupported struct{ error }

func (u unsupported) Unwrap() []error { return []error{ErrUnsupported, u.error} }

func unsupportedf(format string, args ...any) error { return unsupported{fmt.Errorf(format, args...)} }

// classify puts an engine's error in this package's terms.
func classify(err error) error {
	switch {
	case errors.Is(err, ErrUnsupported):
		return err
	case errors.Is(err, encode.ErrTooLarge), errors.Is(err, backtrack.ErrTooLarge):
		return unsupportedf("%w; %s", err, "use strategy auto")
	case errors.Is(err, decode.ErrWrongModel):
		return &WrongError{Reason: err.Error()}
	}
	return err
}
