package machine

import "syscall"

func systemCPU() string {
	name, _ := syscall.Sysctl("machdep.cpu.brand_string")
	return name
}

// PeakMemory returns the most resident bytes that this process, or any one
// finished program that it started, has had so far.
func PeakMemory() int64 {
	var self, ended syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &self)
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &ended)
	return max(self.Maxrss, ended.Maxrss)
}

// MemoryCap returns 0: no limit is known.
func MemoryCap() uint64 { return 0 }
