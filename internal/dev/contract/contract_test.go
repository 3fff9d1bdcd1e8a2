// Package contract holds what programs and stored files may rely on, and the
// test that keeps it. Lines are added to the records in testdata by
//
//	go test ./internal/dev/contract -record
//
// and are never changed or removed.
package contract

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var record = flag.Bool("record", false, "add what is new to the records")

func keep(t *testing.T, name string, now []string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' })
	for _, line := range promised {
		if !slices.Contains(now, line) {
			t.Errorf("users rely on this, and it is gone or changed: %s", line)
		}
	}
	for _, line := range now {
		if !*record && !slices.Contains(promised, line) {
			t.Errorf("this is new; if it is to stay for good, run the test with -record: %s", line)
		}
	}
	if *record {
		all := slices.Compact(slices.Sorted(slices.Values(append(promised, now...))))
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// Each package's own tests open these files. Here they are kept from being rewritten to suit a change.
func TestStoredFormats(t *testing.T) {
	var lines []string
	root := os.DirFS(filepath.Join("..", "..", ".."))
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() || !strings.Contains(path, "testdata/version") {
			return err
		}
		content, err := fs.ReadFile(root, path)
		// A line of the record is never changed, so it names a file by where that was first kept.
		path = strings.Replace(path, "checkpoint/testdata/version1", "run/testdata/version1", 1)
		lines = append(lines, fmt.Sprintf("%s %.8x", path, sha256.Sum256(content)))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	keep(t, "stored.txt", lines)
}
