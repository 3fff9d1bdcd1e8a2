package completion

import (
	"fmt"
	"strings"
)

// zsh can be evaluated, or saved as _nqueens in a directory of $fpath.
func zsh(commands []Command) string {
	escape := strings.NewReplacer(`'`, `'\''`, `[`, `\[`, `]`, `\]`).Replace
	var names, cases strings.Builder
	for _, c := range commands {
		fmt.Fprintf(&names, "\t\t\t'%s:%s'\n", c.Name, strings.ReplaceAll(c.About, `'`, `'\''`))
		fmt.Fprintf(&cases, "\t%s) _arguments -S \\\n", c.Name)
		for _, f := range c.Flags {
			for i, spelling := range f.spellings() {
				value := ""
				if f.TakesValue {
					spelling, value = spelling+[]string{"=", "+"}[i], ":"+f.Name+":"+zshAction(f.Values)
				}
				fmt.Fprintf(&cases, "\t\t'*%s[%s]%s' \\\n", spelling, escape(f.About), value)
			}
		}
		fmt.Fprintf(&cases, "\t\t'*:argument:%s' ;;\n", zshAction(c.Values))
	}
	return fmt.Sprintf(`#compdef nqueens

_nqueens() {
	if ((CURRENT == 2)); then
		local -a names=(
%s		)
		_describe command names
		return
	fi
	if [[ $words[2] == [-0-9]* || $words[2] == *[./]* ]]; then
		words[1]=solve
	else
		shift words
		((CURRENT--))
	fi
	case $words[1] in
%s	esac
}

if [[ $funcstack[1] == _nqueens ]]; then _nqueens "$@"; else compdef _nqueens nqueens; fi
`, &names, &cases)
}

func zshAction(v Values) string {
	words := strings.ReplaceAll(v.list(), ":", `\:`)
	switch {
	case v.Files && words != "":
		return "{compadd " + words + "; _files}"
	case v.Files:
		return "_files"
	case words != "":
		return "(" + words + ")"
	}
	return " "
}
