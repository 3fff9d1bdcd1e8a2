package proof

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/nqueens/nqueens/internal/text"
)

// A step of a DRAT proof adds a clause or deletes one.
type step struct {
	deletes  bool
	literals []literal
}

// A stepReader reads one of DRAT's two encodings.
type stepReader interface {
	// next overwrites the step. It returns false at the end, or at a fault.
	next(*step) bool
	// reject keeps the first fault, with the place of the latest step, and returns false.
	reject(format string, args ...any) bool
	fault() error
}

// newStepReader tells the encoding from the start of the file, which it also returns.
func newStepReader(r io.Reader) (_ stepReader, head []byte, _ error) {
	const headSize = 1 << 16
	in := bufio.NewReaderSize(text.Clean(r), headSize)
	head, err := in.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, fmt.Errorf("%s: %w", LemmasName, err)
	}
	head = bytes.Clone(head)
	if isBinary(head) {
		return &binarySteps{in: in}, head, nil
	}
	return textSteps{newNumberFile(LemmasName, in)}, head, nil
}

// isBinary looks for the letter that starts a binary step, and the zero byte that ends one, which no text has.
func isBinary(head []byte) bool {
	return bytes.IndexByte(head, 0) > 0 && slices.Contains([]byte("ado"), head[0])
}

// textSteps has a step on each line: perhaps "d", then the literals, then 0.
type textSteps struct{ *numberFile }

func (f textSteps) next(s *step) bool {
	for f.numberFile.next() {
		if f.word == "c" {
			continue
		}
		size := slices.Index(f.numbers, 0)
		if size < 0 || size != len(f.numbers)-1 || f.word == "p cnf" {
			return f.reject("a step is one clause, which ends with 0")
		}
		s.deletes = f.word == "d"
		s.literals = literalsOf(s.literals[:0], f.numbers[:size])
		return true
	}
	return false
}

func (f textSteps) fault() error { return f.err }

// binarySteps has for each step "a" or "d", then each literal as a varint, then a zero byte.
// Its numbering of the literals is ours.
type binarySteps struct {
	in     *bufio.Reader
	number int // of the latest step, from 1
	err    error
}

func (f *binarySteps) next(s *step) bool {
	const longest = 1 << 24
	letter, err := f.in.ReadByte()
	if errors.Is(err, io.EOF) {
		return false
	}
	f.number++
	if err != nil {
		return f.fail(err)
	}
	if letter != 'a' && letter != 'd' {
		return f.reject(`a step starts with "a" or "d", not the byte %#02x`, letter)
	}
	s.deletes = letter == 'd'
	s.literals = s.literals[:0]
	for len(s.literals) <= longest {
		value, err := binary.ReadUvarint(f.in)
		switch {
		case value == 1 && err == nil, value > math.MaxInt32:
			return f.reject("a literal's variable must be from 1 to 2^30-1")
		case err != nil:
			return f.fail(err)
		case value == 0:
			return true
		}
		s.literals = append(s.literals, literal(value))
	}
	return f.reject("the clause is past the limit of %d literals", longest)
}

// fail gives no verdict on a file that cannot be read.
func (f *binarySteps) fail(err error) bool {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return f.reject("the file ends within the step")
	}
	f.err = fmt.Errorf("%s: binary step %d: %w", LemmasName, f.number, err)
	return false
}

func (f *binarySteps) reject(format string, args ...any) bool {
	if f.err == nil {
		f.err = fmt.Errorf("%w: %s: binary step %d: %w", ErrRejected, LemmasName, f.number, fmt.Errorf(format, args...))
	}
	return false
}

func (f *binarySteps) fault() error { return f.err }
