//go:build !linux && !darwin

package machine

import (
	"os"
	"runtime/metrics"
)

func systemCPU() string { return os.Getenv("PROCESSOR_IDENTIFIER") }

// PeakMemory returns the bytes that Go has taken from the system, which never fall.
func PeakMemory() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
