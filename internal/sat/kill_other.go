//go:build !unix

package sat

import "os/exec"

// killWithChildren leaves the default, which kills the program alone: there are no process groups here.
func killWithChildren(*exec.Cmd) {}
