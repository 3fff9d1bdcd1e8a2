package program

import (
	"cmp"
	"context"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/sys/process"
)

func ask(ctx context.Context, words ...string) (reply []byte) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	// One that fails has no version to give.
	if _, err := (process.Program{Words: words, Limit: 1 << 20}).Run(ctx, func(o *process.Output) { reply, _ = io.ReadAll(o) }); err != nil {
		return nil
	}
	return reply
}

// Version returns the number of a program's release, or "" if it will not say.
func Version(ctx context.Context, program string) string {
	match := regexp.MustCompile(`(?im)(?:^|version:? )((?:sc)?\d+[\w.-]*)(?:[\s,]|$)`).FindSubmatch(ask(ctx, program, "--version"))
	if match == nil {
		return ""
	}
	return string(match[1])
}

// MiniZincVersion also names the solver, as in "2.6.4 with Gecode 6.2.0".
func MiniZincVersion(ctx context.Context, solver string) string {
	tag := regexp.QuoteMeta(cmp.Or(solver, "default solver"))
	listed := regexp.MustCompile(`(?im)^ +(.+?) \((?:.*[ .])?` + tag + `[,)]`).FindSubmatch(ask(ctx, "minizinc", "--solvers"))
	version := Version(ctx, "minizinc")
	if listed == nil {
		return version
	}
	return version + " with " + strings.TrimSuffix(string(listed[1]), " <unknown version>")
}
