//go:build !linux && !darwin

package machine

import "os"

func systemCPU() string { return os.Getenv("PROCESSOR_IDENTIFIER") }

// PeakMemory is the best that is known of the most resident bytes so far.
func PeakMemory() int64 { return int64(Taken()) }

// MemoryCap returns 0: no limit is known.
func MemoryCap() uint64 { return 0 }
