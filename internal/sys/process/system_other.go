//go:build unix && !linux && !darwin

package process

import "syscall"

// On these systems only a program's process group is ended.

func dieWithParent(*syscall.SysProcAttr) {}
func processes() []int                   { return nil }
func parentOf(int) int                   { return 0 }
