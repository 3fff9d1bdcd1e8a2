//go:build unix

package process

import (
	"os"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// apart gives a program a session of its own. A process group is not enough: timeout and a shell's jobs leave theirs.
func apart() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setsid: true}
	dieWithParent(attributes)
	return attributes
}

// kill ends a program's session, and the descendants that have started their own.
func kill(leader *os.Process) {
	ours := map[int]bool{leader.Pid: true}
	inOurSession := func(pid int) bool {
		session, err := unix.Getsid(pid)
		return err == nil && ours[session]
	}
	// Looking up parents is slow, and most programs leave nothing.
	// The others are stopped first, since a process that dies gives its children away.
	for all := processes(); slices.ContainsFunc(all, inOurSession); all = processes() {
		known := len(ours)
		_ = syscall.Kill(-leader.Pid, syscall.SIGSTOP)
		for _, pid := range all {
			if !ours[pid] && (inOurSession(pid) || ours[parentOf(pid)]) {
				ours[pid] = true
				_ = syscall.Kill(pid, syscall.SIGSTOP)
			}
		}
		if len(ours) == known {
			break
		}
	}
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL)
	delete(ours, leader.Pid) // It has died with its group, or long ago.
	for pid := range ours {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}
