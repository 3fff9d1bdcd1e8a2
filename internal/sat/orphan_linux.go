package sat

import "syscall"

// dieWithParent ends the solver even if we are killed, when no time-out would be left to do it.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
