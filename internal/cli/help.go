package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"
)

func helpCommand() command {
	return command{
		name: "help", args: "[COMMAND]", summary: "explain a command, with examples",
		examples: []string{"help count"},
		options:  flagless(help),
	}
}

const problemHelp = `PROBLEM is a size, an instance file, or - for standard input, which is also the default.
`

const setHelp = `'count', 'compare' and 'estimate' also take ranges, such as 4..12 or 100..500:100, directories and .tar.gz archives.
`

func help(c *call) error {
	if len(c.args) > 0 {
		return writeHelp(c.stdout, c.args[0])
	}
	var list strings.Builder
	for _, group := range commandGroups() {
		fmt.Fprintf(&list, "%s:\n", group.heading)
		for _, cmd := range group.commands {
			fmt.Fprintf(&list, "  %-26s %s\n", cmd.name+" "+cmd.args, cmd.summary)
		}
		list.WriteString("\n")
	}
	return c.print(`nqueens solves, lists and counts n-queens problems, by SAT and by native search.

Usage: nqueens COMMAND [ARGUMENTS] [FLAGS]

%s%s
Examples:
  nqueens 8
  nqueens count 4..12
  nqueens solve 8 --queen b4 --queen d5
  nqueens compare 4..12

Exit status: 0 answered, 1 no solution or a wrong board, 2 bad usage or input,
3 stopped without an answer, 4 engines disagree or one is wrong.
`, list.String(), problemHelp+setHelp)
}

func writeHelp(w io.Writer, name string) error {
	cmd, err := lookUp(name)
	if err != nil {
		return err
	}
	text := fmt.Sprintf("nqueens %s: %s\n\nUsage: %s [FLAGS]\n\n", cmd.name, cmd.summary, strings.TrimSpace("nqueens "+cmd.name+" "+cmd.args))
	if cmd.details != "" {
		text += cmd.details + "\n\n"
	}
	if strings.Contains(cmd.args, "PROBLEM") {
		if text += problemHelp; strings.HasSuffix(cmd.args, "...") {
			text += setHelp
		}
		text += "\n"
	}
	flags := flagsOf(cmd)
	// pflag spells out the values of a flag whose type is bool.
	flags.VisitAll(func(f *pflag.Flag) {
		if f.Value.Type() == "bool" {
			f.Value, f.NoOptDefVal = bare{f.Value}, ""
		}
	})
	for _, group := range flagGroups() {
		if members := flags.in(group); members.HasFlags() {
			text += fmt.Sprintf("%s:\n%s\n", group, members.FlagUsagesWrapped(110))
		}
	}
	text += "Examples:\n"
	for _, example := range cmd.examples {
		text += "  nqueens " + example + "\n"
	}
	_, err = io.WriteString(w, text)
	return err
}

// bare is a switch as the help shows it: by its name alone.
type bare struct{ pflag.Value }

func (bare) Type() string { return "" }
