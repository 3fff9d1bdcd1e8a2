// Package journal keeps a directory of finished work that survives a crash.
//
// The directory has a manifest, which says what the work is and is written once,
// and log files. Each process appends to a log of its own, because locks and
// shared appends are unsafe on network file systems. A record is a line: its
// text, a tab, and in hexadecimal the CRC-32C of the manifest followed by that
// text. So a record that is damaged, or from another directory, does not pass.
package journal

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/sys/store/safefile"
	"github.com/nqueens/nqueens/internal/text"
)

// LogSuffix ends the name of each log.
const LogSuffix = ".log"

// MaxManifest is the most bytes that a manifest may have.
const MaxManifest = 64 << 20

const maxRecord = 1 << 20

// A Journal is an open directory. Append is safe for concurrent use.
type Journal struct {
	Dir      string
	Manifest []byte

	table *crc32.Table
	seal  uint32 // the checksum of the manifest

	mu      sync.Mutex // guards the rest
	log     *os.File
	syncing *time.Timer
	err     error
}

// Open opens a directory whose manifest has that file name.
func Open(dir, name string) (*Journal, error) {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	manifest, err := io.ReadAll(io.LimitReader(text.Clean(file), MaxManifest+1))
	if err == nil && len(manifest) > MaxManifest {
		err = fmt.Errorf("%s is over the limit of %d MiB", file.Name(), MaxManifest>>20)
	}
	// A copy may have been through a tool that changes line endings.
	manifest = bytes.ReplaceAll(manifest, []byte("\r\n"), []byte("\n"))
	j := &Journal{Dir: dir, Manifest: manifest, table: crc32.MakeTable(crc32.Castagnoli)}
	j.Seal(manifest)
	return j, err
}

// Peek is like Open, for a directory that Claim would accept. If it is new or empty, the error is fs.ErrNotExist.
func Peek(dir, name string) (*Journal, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	// Another process may be claiming it just now, so the manifest is looked for after the listing.
	j, err := Open(dir, name)
	i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return !isLitter(e.Name()) })
	if i >= 0 && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s holds other files, such as %s, and no %s; choose a new or empty directory", dir, entries[i].Name(), name)
	}
	return j, err
}

// isLitter knows what a crash leaves, and what a system puts in a directory that its owner calls empty.
func isLitter(name string) bool {
	return strings.HasPrefix(name, safefile.TempPrefix) || name == "lost+found" || name == ".DS_Store"
}

// Claim opens a directory, after giving it this manifest if it is new or empty.
// The caller must check that the manifest which it ends up with is for its own work.
func Claim(dir, name string, manifest []byte) (*Journal, error) {
	if j, err := Peek(dir, name); !errors.Is(err, fs.ErrNotExist) {
		return j, err
	}
	if len(manifest) > MaxManifest {
		return nil, fmt.Errorf("%s would be over the limit of %d MiB", filepath.Join(dir, name), MaxManifest>>20)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if err := safefile.WriteNew(filepath.Join(dir, name), manifest); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	return Open(dir, name)
}

// Seal makes checksums start from this form of the manifest, so that its file may be laid out in any way.
func (j *Journal) Seal(manifest []byte) { j.seal = crc32.Checksum(manifest, j.table) }

// A Place is where a record is.
type Place struct {
	Log  string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s, line %d", p.Log, p.Line) }

func (j *Journal) checksum(record []byte) []byte {
	return fmt.Appendf(nil, "\t%08x", crc32.Update(j.seal, j.table, record))
}

// Read passes each sound record to use, oldest log first, which may reject it. It returns the places
// of those that are damaged or rejected. An unsound last line with no line break is one
// that a crash tore, or that is being written just now: that is no damage, and is passed over.
func (j *Journal) Read(ctx context.Context, use func(record []byte, at Place) error) (damaged []Place, err error) {
	entries, err := os.ReadDir(j.Dir)
	if err != nil {
		return nil, err
	}
	in := bufio.NewReaderSize(nil, maxRecord)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), LogSuffix) && !strings.HasPrefix(entry.Name(), ".") {
			places, err := j.readLog(ctx, in, filepath.Join(j.Dir, entry.Name()), use)
			if damaged = append(damaged, places...); err != nil {
				return nil, err
			}
		}
	}
	return damaged, nil
}

func (j *Journal) readLog(ctx context.Context, in *bufio.Reader, path string, use func([]byte, Place) error) (damaged []Place, err error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) { // It stayed empty, and its process has just removed it.
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	in.Reset(file)
	for at := (Place{path, 1}); ; at.Line++ {
		line, err := in.ReadSlice('\n')
		for errors.Is(err, bufio.ErrBufferFull) {
			line = []byte("too long")
			_, err = in.ReadSlice('\n')
		}
		last := errors.Is(err, io.EOF)
		if err := cmp.Or(ctx.Err(), err); err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		record := line[:max(bytes.LastIndexByte(line, '\t'), 0)]
		sound := bytes.Equal(line[len(record):], j.checksum(record))
		if sound && use(record, at) != nil || !sound && !last && len(line) > 0 {
			damaged = append(damaged, at)
		}
		if last {
			return damaged, nil
		}
	}
}

// Begin makes this process's log, so that a directory that cannot be written fails before any work is done.
func (j *Journal) Begin() (err error) {
	name := time.Now().UTC().Format("20060102-150405.000000-") + strings.ToLower(rand.Text()[:10]) + LogSuffix
	j.log, err = os.OpenFile(filepath.Join(j.Dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o666)
	if dir, err := os.Open(j.Dir); err == nil { // The names must outlive the machine too. Not every system can do this.
		_, _ = dir.Sync(), dir.Close()
	}
	return err
}

// Append saves a record, which has no line break in it. It outlives the process
// at once, and the machine within a second. After one failure all appends fail,
// so that a torn record stays the last.
func (j *Journal) Append(record []byte) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.err == nil {
		_, j.err = j.log.Write(slices.Concat(record, j.checksum(record), []byte("\n")))
	}
	if j.syncing == nil {
		j.syncing = time.AfterFunc(500*time.Millisecond, j.sync)
	}
	return j.err
}

// sync does not hold the lock while it waits for the disk, so work goes on.
func (j *Journal) sync() {
	j.mu.Lock()
	j.syncing = nil
	j.mu.Unlock()
	if err := j.log.Sync(); err != nil && !errors.Is(err, os.ErrClosed) {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.err = err
	}
}

// Close ends what Begin began, if anything, and removes a log that stayed empty.
func (j *Journal) Close() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.log == nil {
		return nil
	}
	if j.syncing != nil {
		j.syncing.Stop()
	}
	info, err := j.log.Stat()
	if err == nil && info.Size() == 0 {
		return errors.Join(j.err, j.log.Close(), os.Remove(j.log.Name()))
	}
	return cmp.Or(j.err, j.log.Sync(), j.log.Close())
}
