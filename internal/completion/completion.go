// Package completion writes the scripts with which shells complete a command line.
package completion

import (
	"io"
	"strings"
)

// A Command is a subcommand, and what may follow it.
type Command struct {
	Name, About string
	Flags       []Flag
	Values
}

// A Flag has no dashes in its names.
type Flag struct {
	Name, Short, About string
	TakesValue         bool
	Values
}

// Values are what an argument may be. Words need no quoting.
type Values struct {
	Words []string
	Files bool
}

// Shells returns the names that Write takes.
func Shells() []string { return []string{"bash", "zsh", "fish"} }

// Write writes the script for a shell.
func Write(to io.Writer, shell string, commands []Command) error {
	script := map[string]func([]Command) string{"bash": bash, "zsh": zsh, "fish": fish}[shell]
	_, err := io.WriteString(to, script(commands))
	return err
}

func (f Flag) spellings() []string {
	if f.Short == "" {
		return []string{"--" + f.Name}
	}
	return []string{"--" + f.Name, "-" + f.Short}
}

func (v Values) list() string { return strings.Join(v.Words, " ") }
