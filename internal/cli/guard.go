package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/proof"
	"github.com/nqueens/nqueens/internal/sys/store/journal"
)

// A store is a kind of directory that nqueens writes and reads back.
type store struct {
	name, manifest string
	isPart         func(file string) bool
}

func stores() []store {
	isLog := func(file string) bool { return strings.HasSuffix(file, journal.LogSuffix) }
	proofFiles := []string{proof.ProblemName, proof.WeightsName, proof.BoardsName, proof.FormulaName, proof.LemmasName}
	return []store{
		{"count", checkpoint.ManifestName, isLog},
		{"experiment", experiment.ManifestName, isLog},
		{"proof", proof.ManifestName, func(file string) bool { return slices.Contains(proofFiles, file) }},
	}
}

func (s store) has(file string) bool { return file == s.manifest || s.isPart(file) }

// A guard keeps a command's outputs off its inputs, and off the parts of any store.
// It is told of each as it comes, in either order, and always before an output takes its place.
type guard struct {
	outputs []string
	inputs  []fs.FileInfo
	// dirs are stores that the command reads or is about to make.
	dirs []string
	// trees are directories that an outside program is given. Any file in them may be its input.
	trees []string
}

func (g *guard) addOutput(path string) error {
	if slices.ContainsFunc(g.outputs, func(other string) bool { return samePath(other, path) }) {
		return fmt.Errorf("%s is named for two outputs", path)
	}
	g.outputs = append(g.outputs, path)
	return g.check()
}

func (g *guard) addInput(file fs.FileInfo) error {
	g.inputs = append(g.inputs, file)
	return spare(g.outputs, file)
}

// addFiles takes those of the paths that exist for inputs.
func (g *guard) addFiles(paths ...string) error {
	for _, path := range paths {
		if info, missing := os.Stat(path); missing == nil && info.Mode().IsRegular() {
			if err := g.addInput(info); err != nil {
				return err
			}
		}
	}
	return nil
}

// addTrees takes those of the paths that are directories. The working directory and those above it are left out,
// since a command such as "go run ." would otherwise forbid writing any result again.
func (g *guard) addTrees(paths ...string) error {
	for _, path := range paths {
		if info, missing := os.Stat(path); missing == nil && info.IsDir() && !within(".", path) {
			g.trees = append(g.trees, path)
		}
	}
	return g.check()
}

// addStores takes directories that may not exist yet. Their parts may be links to files elsewhere.
func (g *guard) addStores(dirs ...string) error {
	for _, dir := range dirs {
		if dir == "" {
			continue
		}
		g.dirs = append(g.dirs, dir)
		entries, _ := os.ReadDir(dir) // Whoever reads the store reports that it cannot.
		for _, entry := range entries {
			if !slices.ContainsFunc(stores(), func(s store) bool { return s.has(entry.Name()) }) {
				continue
			}
			if err := g.addFiles(filepath.Join(dir, entry.Name())); err != nil {
				return err
			}
		}
	}
	return g.check()
}

// addNewProof takes a directory that must hold nothing else.
func (g *guard) addNewProof(dir string) error {
	for _, output := range g.outputs {
		path, _ := resolve(output)
		if dir != "" && (samePath(path, dir) || samePath(filepath.Dir(path), dir)) {
			return fmt.Errorf("%s is for the proof alone; give -o another place", dir)
		}
	}
	return nil
}

func (g *guard) check() error {
	if err := spare(g.outputs, g.inputs...); err != nil {
		return err
	}
	for _, output := range g.outputs {
		path, _ := resolve(output) // Whoever creates it reports a path that is no good.
		dir, file := filepath.Dir(path), filepath.Base(path)
		for _, tree := range g.trees {
			if within(output, tree) && holds(dir, file) {
				return fmt.Errorf("%s is in %s, which your command names, and will not be overwritten", output, tree)
			}
		}
		isNamed := slices.ContainsFunc(g.dirs, func(named string) bool { return samePath(named, dir) })
		for _, s := range stores() {
			if s.has(file) && holds(dir, s.manifest) {
				return fmt.Errorf("%s would be taken for a part of the %s in its directory; choose another name", output, s.name)
			}
		}
		if isNamed && slices.ContainsFunc(stores(), func(s store) bool { return s.has(file) }) {
			return fmt.Errorf("%s would be taken for a part of what is saved in its directory; choose another name", output)
		}
	}
	return nil
}

func spare(outputs []string, inputs ...fs.FileInfo) error {
	for _, output := range outputs {
		existing, missing := os.Stat(output)
		if missing == nil && slices.ContainsFunc(inputs, func(in fs.FileInfo) bool { return os.SameFile(in, existing) }) {
			return fmt.Errorf("%s is an input, and will not be overwritten", output)
		}
	}
	return nil
}

func holds(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

// within reports whether a path is a directory, or lies anywhere below it.
func within(path, dir string) bool {
	path, errPath := resolve(path)
	dir, errDir := resolve(dir)
	relative, err := filepath.Rel(dir, path)
	return errors.Join(errPath, errDir, err) == nil && filepath.IsLocal(relative)
}

func samePath(a, b string) bool {
	a, errA := resolve(a)
	b, errB := resolve(b)
	return errA == nil && errB == nil && a == b
}

// resolve returns the one absolute path of a file that may not exist yet.
func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil || path == filepath.Dir(path) {
		return resolved, err
	}
	parent, err := resolve(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), err
}
