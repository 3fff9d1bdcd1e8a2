// Nqueens solves, lists and counts n-queens problems, by SAT and by native
// search. Run "nqueens help" for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/sys/machine"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // A second Ctrl-C ends the process at once.
	// A closed pipe then shows as a failed write, which leaves time to clean up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go machine.CollectWithinCap()
	os.Exit(cli.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
