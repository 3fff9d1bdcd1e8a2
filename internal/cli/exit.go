package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"

	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/instance/generate"
	"github.com/nqueens/nqueens/internal/search"
)

// The exit statuses.
const (
	exitAnswered = 0
	exitNo       = 1 // no solution, or a wrong board for verify
	exitBadInput = 2
	exitStopped  = 3
	exitWrong    = 4
)

// A verdict is the exit status of a command that has written its whole result.
type verdict int

func (v verdict) Error() string { return fmt.Sprint("exit status ", int(v)) }

// statusOf returns the exit status for an error, and what to tell the user.
func (c *call) statusOf(err error) (status int, message string) {
	if v, ok := errors.AsType[verdict](err); ok {
		return int(v), ""
	}
	_, incomplete := errors.AsType[unfinished](err)
	stopped := func(cause error, why string) (int, string) {
		return exitStopped, strings.Replace(err.Error(), cause.Error(), "stopped without an answer: "+why, 1)
	}
	switch {
	case err == nil, isClosedPipe(err):
		return exitAnswered, ""
	case errors.Is(err, generate.ErrNoPuzzle):
		return exitNo, err.Error()
	case isWrong(err), errors.Is(err, decode.ErrWrongModel):
		return exitWrong, err.Error()
	case errors.Is(err, context.DeadlineExceeded):
		return stopped(context.DeadlineExceeded, fmt.Sprint("timed out after ", c.flags.timeout))
	case errors.Is(err, context.Canceled):
		return stopped(context.Canceled, "interrupted")
	case incomplete, errors.Is(err, decode.ErrUnknown), errors.Is(err, format.ErrStopped), errors.Is(err, search.ErrUnknown):
		return exitStopped, err.Error()
	}
	return exitBadInput, err.Error()
}

func isWrong(err error) bool {
	_, wrong := errors.AsType[*search.WrongError](err)
	return wrong
}

func isClosedPipe(err error) bool {
	const windowsPipeClosing = syscall.Errno(232) // ERROR_NO_DATA, which no other system uses
	return errors.Is(err, syscall.EPIPE) || errors.Is(err, windowsPipeClosing)
}

// answeredNo returns the verdict exitNo, once its output has been written. A closed pipe does not change it.
func answeredNo(writing error) error {
	if writing != nil && !isClosedPipe(writing) {
		return writing
	}
	return verdict(exitNo)
}
