// Package instance loads problems by their names: sizes, ranges, files, directories and archives.
package instance

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/text"
)

// An Instance is a problem with a name.
type Instance struct {
	Name    string
	Problem board.Problem
	// Sized is true if the instance was given as a size, so that a larger one is harder.
	Sized bool
}

// A Set gathers instances.
type Set struct {
	// Read calls use with the content of a file, or of standard input for "-", and names it in any error.
	Read func(path string, use func(io.Reader) error) error
	// Parse reads one instance.
	Parse func(name string, content io.Reader) (board.Problem, error)

	Instances []Instance
	// Several is true for a range or a set of files, even if it has one member.
	Several bool
	// Skipped names the files that were taken for something else.
	Skipped []string
}

// IsSize reports whether an argument is meant as a size or a range. To name a file called 8, write ./8.
func IsSize(arg string) bool {
	return strings.Trim(arg, "+-0123456789.:,") == "" && strings.ContainsAny(arg, "0123456789")
}

// Add adds the instances that an argument names.
func (s *Set) Add(arg string) error {
	if !IsSize(arg) {
		return s.addFiles(arg)
	}
	sizes, err := ParseRange(arg)
	for _, n := range sizes {
		p := board.Problem{N: n}
		if err := p.Validate(); err != nil {
			return err
		}
		s.Instances = append(s.Instances, Instance{strconv.Itoa(n), p, true})
	}
	s.Several = s.Several || strings.Contains(arg, "..")
	return err
}

// Named returns an error about an instance, with its name if there are others.
func (s *Set) Named(in Instance, err error) error {
	if err != nil && s.Several {
		return fmt.Errorf("%s: %w", in.Name, err)
	}
	return err
}

// Give changes every instance.
func (s *Set) Give(g Givens) (err error) {
	for i, in := range s.Instances {
		if s.Instances[i].Problem, err = g.Apply(in.Problem); err != nil {
			return s.Named(in, err)
		}
	}
	return nil
}

// Givens are changes to a problem, as a user types them.
type Givens struct {
	Queens, Blocked []string
	Diagonals       string // how many of its diagonals stay, if not all
	Piece           string // in place of its own
	Torus           bool
	Clauses         *Clauses // or nil
}

// Apply returns the changed problem.
func (g Givens) Apply(p board.Problem) (_ board.Problem, err error) {
	if g.Diagonals != "" {
		m, err := strconv.Atoi(g.Diagonals)
		if err != nil || m < 0 {
			return p, fmt.Errorf("-m %q is not a number of diagonals", g.Diagonals)
		}
		if p, err = FirstDiagonals(p, m); err != nil {
			return p, err
		}
	}
	if g.Piece != "" {
		if p.Rule.Piece, err = board.ParsePiece(g.Piece); err != nil {
			return p, fmt.Errorf("--piece: %w", err)
		}
	}
	p.Rule.Torus = p.Rule.Torus || g.Torus
	if g.Clauses != nil {
		if p, err = g.Clauses.addTo(p); err != nil {
			return p, err
		}
	}
	add := func(squares []board.Square, texts []string) []board.Square {
		for _, text := range texts {
			square, bad := format.ParseSquare(text, p.N)
			squares, err = append(slices.Clip(squares), square), cmp.Or(err, bad)
		}
		return squares
	}
	p.Queens, p.Blocked = add(p.Queens, g.Queens), add(p.Blocked, g.Blocked)
	return p, err
}

// FirstDiagonals returns p with only the first m of its diagonals.
func FirstDiagonals(p board.Problem, m int) (board.Problem, error) {
	if m > len(p.Diagonals) {
		return p, fmt.Errorf("-m is %d, but the problem has %s", m, text.Plural(len(p.Diagonals), "diagonal"))
	}
	p.Diagonals = p.Diagonals[:m:m]
	return p, nil
}
