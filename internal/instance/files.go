package instance

import (
	"archive/tar"
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/text"
)

// The limits on one directory or archive, which is held in memory.
const (
	maxFiles  = 200_000
	maxGivens = 20_000_000
)

// A collection adds the instances of one file, directory or archive to a set.
type collection struct {
	*Set
	first, givens int
	isFolder      bool // it is a directory or an archive
}

func (s *Set) addFiles(name string) error {
	c := collection{Set: s, first: len(s.Instances)}
	add := c.addFile
	if info, err := os.Stat(name); name != "-" && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is neither a board size nor a file", strconv.Quote(name))
	} else if name != "-" && err == nil && info.IsDir() {
		add = c.addDirectory
	}
	if err := add(name); err != nil {
		return err
	}
	if len(s.Instances) == c.first {
		return fmt.Errorf("%s holds no instance", name)
	}
	slices.SortStableFunc(s.Instances[c.first:], func(a, b Instance) int { return compareNames(a.Name, b.Name) })
	return nil
}

func (c *collection) addDirectory(dir string) error {
	c.Several, c.isFolder = true, true
	// The separator makes the walk follow dir if it is a link.
	root := filepath.Clean(dir) + string(filepath.Separator)
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == root:
			return err
		case entry.IsDir() && isJunk(entry.Name()):
			return filepath.SkipDir
		case entry.IsDir() || c.skips(entry.Name(), name):
			return nil
		}
		if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
			return nil
		}
		return c.addFile(name)
	})
}

func (c *collection) addFile(name string) error {
	return c.Read(name, func(r io.Reader) error {
		const magicAt, magic = 257, "ustar"
		content := bufio.NewReader(text.Clean(r))
		if start, _ := content.Peek(magicAt + len(magic)); strings.HasSuffix(string(start), magic) && len(start) > magicAt {
			return c.addArchive(name, tar.NewReader(content))
		}
		return c.add(name, content)
	})
}

func (c *collection) addArchive(name string, archive *tar.Reader) error {
	c.Several, c.isFolder = true, true
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("the archive is damaged: %w", err)
		}
		member := strings.TrimLeft(path.Clean("/"+header.Name), "/")
		if header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader ||
			slices.ContainsFunc(strings.Split(member, "/"), isJunk) || c.skips(path.Base(member), member) {
			continue
		}
		if header.Typeflag != tar.TypeReg && header.Typeflag != tar.TypeGNUSparse {
			return fmt.Errorf("%s is a link or a device; pack the file itself", member)
		}
		if err := c.add(name+"/"+member, archive); err != nil {
			return fmt.Errorf("%s: %w", member, err)
		}
	}
}

func (c *collection) add(name string, content io.Reader) error {
	p, err := c.Parse(name, content)
	// Among other files, a table is more often their results than an instance, unless it is a puzzle.
	if c.isFolder && isTable(name) && p.Rule.Regions == nil && !errors.Is(err, format.ErrBadPuzzle) {
		c.Skipped = append(c.Skipped, name)
		return nil
	}
	if err != nil {
		return err
	}
	c.Instances = append(c.Instances, Instance{Name: name, Problem: p})
	if c.givens += Weight(p); c.givens > maxGivens || len(c.Instances)-c.first > maxFiles {
		return fmt.Errorf("a set may have at most %d instances and %d givens", maxFiles, maxGivens)
	}
	return nil
}

func isTable(name string) bool {
	return path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")) == ".csv"
}

// isJunk reports whether a file or folder is one that systems and editors leave about.
func isJunk(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

// skips passes over junk in silence, and over what is kept beside instances with a note.
func (c *collection) skips(base, name string) bool {
	base = strings.TrimSuffix(strings.ToLower(base), ".gz")
	isOther := strings.HasPrefix(base, "readme") || strings.HasPrefix(base, "licen") || slices.Contains(
		[]string{".md", ".tsv", ".pdf", ".png", ".svg", ".cnf", ".log", ".py", ".sh", ".eprime", ".mzn", ".solution"}, path.Ext(base))
	if isOther && !isJunk(base) {
		c.Skipped = append(c.Skipped, name)
	}
	return isOther || isJunk(base)
}

// compareNames orders the numbers in names by their values, so that 9 comes before 10.
func compareNames(a, b string) int {
	digits := func(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }
	for a != "" && b != "" {
		i, j := digits(a), digits(b)
		if i == 0 || j == 0 {
			i, j = 1, 1
		}
		if order := cmp.Or(i-j, strings.Compare(a[:i], b[:j])); order != 0 {
			return order
		}
		a, b = a[i:], b[j:]
	}
	return len(a) - len(b)
}
