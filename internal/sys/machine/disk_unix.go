//go:build linux || darwin || freebsd

package machine

import (
	"io/fs"

	"golang.org/x/sys/unix"
)

// FreeDisk returns the bytes that may still be written in a directory.
func FreeDisk(dir string) (int64, error) {
	var s unix.Statfs_t
	if err := unix.Statfs(dir, &s); err != nil {
		return 0, &fs.PathError{Op: "statfs", Path: dir, Err: err}
	}
	return int64(s.Bavail) * int64(s.Bsize), nil //nolint:unconvert // The types differ among systems.
}
