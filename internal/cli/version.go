package cli

import (
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/nqueens/nqueens/backtrack"
)

func versionCommand() command {
	return command{
		name: "version", summary: "print the version, and the kernels that this CPU can run",
		examples: []string{"version"},
		options: flagless(func(c *call) error {
			return c.print("nqueens %s\n%s %s/%s\nkernels: %s\n",
				version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, strings.Join(backtrack.Kernels(), " "))
		}),
	}
}

// version is the tag or commit that the go command recorded in the program.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
