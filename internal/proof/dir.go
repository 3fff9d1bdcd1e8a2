package proof

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/nqueens/nqueens/board"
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

// A Claim is what a proof shows: that a problem has exactly so many solutions.
type Claim struct {
	Problem board.Problem
	Kind    Kind
	Boards  int
	// Classes is how many classes the boards form, under the symmetries that keep the givens and the rule.
	Classes int
	// StatesClasses says that the proof itself gives that number, as the proof of a count of classes does.
	StatesClasses bool

	group []symmetry // nil if there is no board
}

// Verify checks all of the proof in a directory, and returns what it shows.
func Verify(ctx context.Context, dir string, progress func(done float64)) (Claim, error) {
	manifest, err := read(dir, ManifestName, readManifest)
	if errors.Is(err, fs.ErrNotExist) {
		return Claim{}, fmt.Errorf("%s holds no finished proof: it has no %s", dir, ManifestName)
	}
	if err != nil {
		return Claim{}, err
	}
	claim := Claim{Kind: manifest.Kind, StatesClasses: manifest.Classes > 0}
	if claim.Problem, err = read(dir, ProblemName, readProblem); err != nil {
		return Claim{}, err
	}
	if manifest != NewManifest(claim.Kind, claim.Problem.Rule, manifest.Classes) {
		const reason = "%w: it has format version %d, which is not that of the rule in %s, %v"
		return Claim{}, fmt.Errorf(reason, ErrRejected, manifest.Version, ProblemName, claim.Problem.Rule)
	}
	if claim.Kind == ByWeights {
		err = verifyWeights(dir, claim.Problem)
	} else {
		err = verifyRefutation(ctx, dir, claim.Problem, func(columns []int32) { claim.count(ctx, columns) }, progress)
	}
	if err != nil {
		return Claim{}, err
	}
	if claim.StatesClasses && manifest.Classes != claim.Classes {
		const reason = "%w: %s gives the number of classes as %d, but it is %d"
		return Claim{}, fmt.Errorf(reason, ErrRejected, ManifestName, manifest.Classes, claim.Classes)
	}
	return claim, nil
}

// count takes in one of the solutions.
func (c *Claim) count(ctx context.Context, columns []int32) {
	if c.group == nil {
		c.group, _ = symmetriesOf(ctx, c.Problem) // If the context has ended, the refutation fails.
	}
	c.Boards++
	if isLeast(columns, c.group) {
		c.Classes++
	}
}

// Covers reports whether what the proof states is also true of a valid problem p. Problems with the same rule and open squares
// have the same solutions, but for the same classes their givens must have the same symmetries too.
func (c *Claim) Covers(ctx context.Context, p board.Problem) (bool, error) {
	withinReach := p.N == c.Problem.N && Takes(p) == nil
	if !withinReach || !isSameRule(p.Rule, c.Problem.Rule) || !slices.Equal(OpenSquares(p), OpenSquares(c.Problem)) {
		return false, nil
	}
	if !c.StatesClasses {
		return true, nil
	}
	group, err := symmetriesOf(ctx, p)
	return slices.Equal(group, c.group), err
}

func verifyWeights(dir string, p board.Problem) error {
	_, err := read(dir, WeightsName, func(r io.Reader) (Weights, error) {
		w, err := readWeights(r)
		if err != nil {
			return w, err
		}
		return w, CheckWeights(p, w)
	})
	if _, unopened := errors.AsType[*fs.PathError](err); err != nil && !unopened {
		return fmt.Errorf("%w: %w", ErrRejected, err)
	}
	return err
}

func verifyRefutation(ctx context.Context, dir string, p board.Problem, found func([]int32), progress func(float64)) error {
	var files [3]*os.File
	for i, name := range []string{BoardsName, FormulaName, LemmasName} {
		file, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		files[i] = file
	}
	info, err := files[2].Stat()
	if err != nil {
		return err
	}
	lemmas := &progressReader{in: files[2], size: info.Size(), progress: progress}
	return checkRefutation(ctx, p, files[0], files[1], lemmas, found)
}

// A progressReader tells what share of a file has been read.
type progressReader struct {
	in         io.Reader
	read, size int64
	progress   func(done float64)
}

func (r *progressReader) Read(p []byte) (int, error) {
	n, err := r.in.Read(p)
	r.read += int64(n)
	r.progress(float64(r.read) / float64(max(r.size, r.read, 1)))
	return n, err
}

func read[T any](dir, name string, parse func(io.Reader) (T, error)) (content T, _ error) {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return content, err
	}
	defer func() { _ = file.Close() }()
	if content, err = parse(file); err != nil {
		return content, fmt.Errorf("%s: %w", name, err)
	}
	return content, nil
}
