package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens/internal/completion"
	"github.com/nqueens/nqueens/internal/generate"
	"github.com/nqueens/nqueens/internal/suggest"
	"github.com/nqueens/nqueens/internal/text"
)

func completionCommand() command {
	return command{
		name: "completion", args: "SHELL", summary: "print the script that completes nqueens in bash, zsh or fish",
		details: "For bash, add to ~/.bashrc:                  eval \"$(nqueens completion bash)\"\n" +
			"For zsh, add to ~/.zshrc, after compinit:    eval \"$(nqueens completion zsh)\"\n" +
			"For fish, add to ~/.config/fish/config.fish: nqueens completion fish | source",
		examples: []string{"completion bash"},
		options:  completionOptions{},
	}
}

type completionOptions struct{}

func (completionOptions) declare(f *flagSet) { f.declareOutput() }

func (completionOptions) run(_ context.Context, c *call) error {
	if len(c.args) != 1 {
		return errors.New("name one shell: " + strings.Join(completion.Shells(), ", "))
	}
	shell, err := suggest.Name("shell", c.args[0], completion.Shells()...)
	if err != nil {
		return err
	}
	var all []completion.Command
	for _, cmd := range commands() {
		described := completion.Command{Name: cmd.name, About: cmd.summary, Values: argumentsOf(cmd)}
		flagsOf(cmd).VisitAll(func(f *pflag.Flag) {
			placeholder, about := pflag.UnquoteUsage(f)
			described.Flags = append(described.Flags, completion.Flag{
				Name: f.Name, Short: f.Shorthand, About: about, TakesValue: f.NoOptDefVal == "",
				Values: completion.Values{Words: f.Annotations[choicesKey], Files: namesFile(placeholder)},
			})
		})
		all = append(all, described)
	}
	return completion.Write(c.stdout, shell, all)
}

func namesFile(placeholder string) bool {
	return slices.ContainsFunc([]string{"PROBLEM", "FILE", "RUN", "DIR", "OUTPUT", "BOARDS"}, func(word string) bool { return strings.Contains(placeholder, word) })
}

func argumentsOf(cmd command) completion.Values {
	values := completion.Values{Files: namesFile(cmd.args)}
	switch {
	case strings.Contains(cmd.args, "FAMILY"):
		values.Words = generate.Families()
	case strings.Contains(cmd.args, "SHELL"):
		values.Words = completion.Shells()
	case strings.Contains(cmd.args, "COMMAND"):
		values.Words = text.Map(commands(), func(c command) string { return c.name })
	}
	return values
}
