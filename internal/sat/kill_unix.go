//go:build unix

package sat

import (
	"os/exec"
	"syscall"
)

// killWithChildren makes a cancelled command take its own children with it: it may be a wrapper script.
func killWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
