package machine

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

func systemCPU() string { return "" }

// PeakMemory returns the most resident bytes that this process, or any one
// program that it started, has had so far.
func PeakMemory() int64 {
	// The process's own getrusage figure would start from its parent's size.
	var ended syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &ended)
	return max(peakOf("self"), int64(ended.Maxrss)<<10) //nolint:unconvert // It has 32 bits on some CPUs.
}

func peakOf(process string) int64 {
	kibibytes, _ := strconv.ParseInt(strings.TrimSuffix(procField("/proc/"+process+"/status", "VmHWM"), " kB"), 10, 64)
	peak := kibibytes << 10
	threads, _ := filepath.Glob("/proc/" + process + "/task/*/children")
	for _, thread := range threads {
		children, _ := os.ReadFile(thread)
		for child := range strings.FieldsSeq(string(children)) {
			peak = max(peak, peakOf(child))
		}
	}
	return peak
}

// MemoryCap returns the bytes that ulimit, a container or a scheduler allows this process, or 0 if there is no such limit.
func MemoryCap() uint64 {
	bytes, _ := memlimit.FromCgroup() // With an error it is 0.
	for _, resource := range []int{syscall.RLIMIT_DATA, syscall.RLIMIT_AS} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil && limit.Cur < 1<<62 && (bytes == 0 || limit.Cur < bytes) {
			bytes = limit.Cur
		}
	}
	return bytes
}
