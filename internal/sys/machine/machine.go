// Package machine describes the computer and the process, for the record of a measurement.
package machine

import (
	"cmp"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"

	"github.com/pbnjay/memory"
)

// CPU names the processor as well as the system allows.
func CPU() string {
	return cmp.Or(procField("/proc/cpuinfo", "model name"), systemCPU(), runtime.GOARCH)
}

// procField returns the value of the first "name: value" line in one of Linux's /proc files.
func procField(path, name string) string {
	content, _ := os.ReadFile(path) // Other systems have no such file, and so no value.
	for line := range strings.Lines(string(content)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// Taken returns the bytes that Go has taken from the system, which never fall.
func Taken() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// Memory returns the bytes that this process can hope for: the machine's, or a cap on them. It is 0 if neither is known.
func Memory() uint64 {
	total, limit := memory.TotalMemory(), MemoryCap()
	if limit > 0 && (total == 0 || limit < total) {
		return limit
	}
	return total
}

// CollectWithinCap has the garbage collector work harder as the process nears a cap on its memory.
func CollectWithinCap() {
	if limit := MemoryCap(); limit > 0 {
		set := debug.SetMemoryLimit(-1)
		debug.SetMemoryLimit(min(set, int64(limit/4*3)))
	}
}
