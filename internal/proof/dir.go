package proof

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/text"
)

// The files of a proof's directory.
const (
	ManifestName = "proof.json"
	ProblemName  = "problem.json"
	WeightsName  = "weights.json"
	BoardsName   = "boards.txt"
	FormulaName  = "formula.cnf"
	LemmasName   = "proof.drat"
)

// A Kind is a way to prove.
type Kind string

// The kinds.
const (
	ByWeights    Kind = "weights"
	ByRefutation Kind = "refutation"
)

// A Manifest is written last, so that a directory without one is no proof.
type Manifest struct {
	Format  string `json:"format"`
	Version int    `json:"format_version"`
	Kind    Kind   `json:"kind"`
}

// NewManifest returns that of the current format.
func NewManifest(k Kind) Manifest { return Manifest{"nqueens proof", 1, k} }

// A Claim is what a proof shows: that a problem has exactly so many solutions.
type Claim struct {
	Problem board.Problem
	Boards  int
	Kind    Kind
}

// Takes reports a problem that is past the limits.
func Takes(p board.Problem) error {
	if p.N > MaxSize || p.Left() > MaxLeft {
		return fmt.Errorf("proofs stop at n=%d, and at %d queens left to place", MaxSize, MaxLeft)
	}
	return nil
}

// Verify checks all of the proof in a directory, and returns what it shows.
func Verify(ctx context.Context, dir string, progress func(done float64)) (Claim, error) {
	var m Manifest
	var claim Claim
	err := read(dir, ManifestName, decode(&m))
	switch current := NewManifest(m.Kind); {
	case errors.Is(err, fs.ErrNotExist):
		return Claim{}, fmt.Errorf("%s holds no finished proof: it has no %s", dir, ManifestName)
	case err != nil:
		return Claim{}, err
	case m.Format == current.Format && m.Version > current.Version:
		return Claim{}, fmt.Errorf("the proof in %s has format version %d, which needs a newer nqueens", dir, m.Version)
	case m != current || m.Kind != ByWeights && m.Kind != ByRefutation:
		return Claim{}, fmt.Errorf("%s is not that of an nqueens proof", filepath.Join(dir, ManifestName))
	}
	claim.Kind, err = m.Kind, read(dir, ProblemName, func(r io.Reader) (err error) {
		claim.Problem, err = format.ReadProblem(r)
		return cmp.Or(err, Takes(claim.Problem))
	})
	if err == nil && m.Kind == ByWeights {
		err = verifyWeights(dir, claim.Problem)
	} else if err == nil {
		claim.Boards, err = verifyRefutation(ctx, dir, claim.Problem, progress)
	}
	if err != nil {
		return Claim{}, err
	}
	return claim, nil
}

func verifyWeights(dir string, p board.Problem) error {
	var w Weights
	err := read(dir, WeightsName, func(r io.Reader) error {
		if err := decode(&w)(r); err != nil {
			return err
		}
		return CheckWeights(p, w)
	})
	if _, unopened := errors.AsType[*fs.PathError](err); err != nil && !unopened {
		return fmt.Errorf("%w: %w", ErrRejected, err)
	}
	return err
}

func verifyRefutation(ctx context.Context, dir string, p board.Problem, progress func(done float64)) (int, error) {
	var files [3]*os.File
	for i, name := range []string{BoardsName, FormulaName, LemmasName} {
		file, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			return 0, err
		}
		defer func() { _ = file.Close() }()
		files[i] = file
	}
	lemmas, err := files[2].Stat()
	if err != nil {
		return 0, err
	}
	return CheckRefutation(ctx, p, files[0], files[1], files[2], func(read int64) { progress(min(float64(read)/float64(lemmas.Size()), 1)) })
}

func read(dir, name string, from func(io.Reader) error) error {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if err := from(file); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func decode[T Manifest | Weights](into *T) func(io.Reader) error {
	const most = 256 << 20
	return func(r io.Reader) error { return json.NewDecoder(io.LimitReader(text.Clean(r), most)).Decode(into) }
}
