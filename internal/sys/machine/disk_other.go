//go:build !linux && !darwin && !freebsd && !windows

package machine

// FreeDisk cannot tell, and so allows for a terabyte.
func FreeDisk(string) (int64, error) { return 1 << 40, nil }
