package completion

import (
	"fmt"
	"strings"
)

func fish(commands []Command) string {
	escape := strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace
	offer := func(v Values) (options string) {
		if v.Files {
			options = " -F"
		}
		if len(v.Words) > 0 {
			options += " -a '" + v.list() + "'"
		}
		return options
	}
	var script strings.Builder
	script.WriteString(`function __nqueens_is
	set -l command (commandline -opc)[2]
	string match -qr -- '^[-0-9]|[./]' "$command"; and set command solve
	test "$command" = "$argv[1]"
end
complete -c nqueens -f
`)
	for _, c := range commands {
		fmt.Fprintf(&script, "\ncomplete -c nqueens -n '__nqueens_is \"\"' -a %s -d '%s'\n", c.Name, escape(c.About))
		start := "complete -c nqueens -n '__nqueens_is " + c.Name + "'"
		if options := offer(c.Values); options != "" {
			script.WriteString(start + options + "\n")
		}
		for _, f := range c.Flags {
			options := " -l " + f.Name
			if f.Short != "" {
				options += " -s " + f.Short
			}
			switch {
			case f.Files:
				options += " -r"
			case f.TakesValue:
				options += " -x"
			}
			fmt.Fprintf(&script, "%s%s%s -d '%s'\n", start, options, offer(f.Values), escape(f.About))
		}
	}
	return script.String()
}
