//go:build unix && !linux

package sat

import "syscall"

// dieWithParent has no counterpart on these systems.
func dieWithParent(*syscall.SysProcAttr) {}
