//go:build !unix

package process

import (
	"os"
	"syscall"
)

func apart() *syscall.SysProcAttr { return nil }

// kill ends the program alone: there are no sessions here.
func kill(leader *os.Process) { _ = leader.Kill() }
