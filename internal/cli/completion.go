package cli

import (
	"context"
	"embed"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens/internal/instance/generate"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// completeCommand is how the scripts ask what may come next. Users save those scripts, so
// its answer keeps its form: a line for each word, perhaps with a tab and a meaning, and ":files" if a file will do.
const completeCommand = "__complete"

//go:embed shells
var scripts embed.FS

func shells() []string { return []string{"bash", "zsh", "fish"} }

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
		return errors.New("name one shell: " + strings.Join(shells(), ", "))
	}
	shell, err := suggest.Name("shell", c.args[0], shells()...)
	if err != nil {
		return err
	}
	script, _ := scripts.ReadFile("shells/" + shell) // Each shell has one.
	return c.print("%s", script)
}

// offers returns what may stand in place of the word that is being typed. The shell picks those that match it.
func offers(before []string, word string) (words []string) {
	if len(before) == 0 && strings.ContainsAny(word, "./") {
		return offerFiles("FILE")
	}
	cmd, _, err := findCommand(before) // With no words it is help, whose argument is a command.
	if err != nil {
		return nil
	}
	flags := flagsOf(cmd)
	// A value follows its flag in the same word, as in --format=perm and -fperm, or in the next.
	joined := regexp.MustCompile(`^--[^=]+=|^-\w\B`).FindString(word)
	spelling := strings.TrimSuffix(joined, "=")
	if joined == "" && len(before) > 0 {
		spelling = before[len(before)-1]
	}
	f := flags.Lookup(strings.TrimPrefix(spelling, "--"))
	if len(spelling) == 2 {
		f = flags.ShorthandLookup(spelling[1:])
	}
	if f != nil && spelling[0] == '-' && f.NoOptDefVal == "" {
		placeholder, _ := pflag.UnquoteUsage(f)
		return append(text.Map(f.Annotations[choicesKey], func(choice string) string { return joined + choice }), offerFiles(placeholder)...)
	}
	switch {
	case strings.HasPrefix(word, "-"):
		flags.VisitAll(func(f *pflag.Flag) {
			_, about := pflag.UnquoteUsage(f)
			if words = append(words, "--"+f.Name+"\t"+about); f.Shorthand != "" {
				words = append(words, "-"+f.Shorthand+"\t"+about)
			}
		})
		return words
	case strings.Contains(cmd.args, "FAMILY"):
		words = generate.Families()
		if cmd.name == "sweep" {
			words = slices.DeleteFunc(words, func(family string) bool { return family == generate.Regions })
		}
	case strings.Contains(cmd.args, "SHELL"):
		words = shells()
	case strings.Contains(cmd.args, "COMMAND"):
		words = text.Map(commands(), func(c command) string { return c.name + "\t" + c.summary })
	}
	return append(words, offerFiles(cmd.args)...)
}

func offerFiles(placeholder string) []string {
	if regexp.MustCompile("PROBLEM|FILE|RUN|DIR|OUTPUT|BOARDS").MatchString(placeholder) {
		return []string{":files"}
	}
	return nil
}
