package completion

import (
	"fmt"
	"strings"
)

// bash needs neither the bash-completion package nor a bash newer than macOS has.
func bash(commands []Command) string {
	var names []string
	var cases strings.Builder
	offer := func(v Values) string { return fmt.Sprintf("words='%s' files=%t", v.list(), v.Files) }
	for _, c := range commands {
		names = append(names, c.Name)
		fmt.Fprintf(&cases, "\t%s)\n\t\tcase $previous in\n", c.Name)
		var flags []string
		for _, f := range c.Flags {
			if flags = append(flags, f.spellings()...); f.TakesValue {
				fmt.Fprintf(&cases, "\t\t%s) %s ;;\n", strings.Join(f.spellings(), "|"), offer(f.Values))
			}
		}
		fmt.Fprintf(&cases, "\t\t*) %s flags='%s' ;;\n\t\tesac ;;\n", offer(c.Values), strings.Join(flags, " "))
	}
	return fmt.Sprintf(`_nqueens() {
	# Bash breaks words at = and :, so they are taken from the line itself.
	local line=${COMP_LINE:0:COMP_POINT} typed words='' files=false flags=''
	read -ra typed <<<"$line"
	[[ $line == *[[:blank:]] ]] && typed+=('')
	local last=$((${#typed[@]} - 1))
	local command=${typed[1]} previous=${typed[last - 1]} word=${typed[last]}
	[[ $word == --*=* ]] && previous=${word%%%%=*} word=${word#*=}
	[[ $command == [-0-9]* || $command == *[./]* ]] && command=solve
	((last == 1)) && command=''
	case $command in
	'') words='%s'; [[ $word == *[./]* ]] && files=true ;;
%s	esac
	[[ $word == -* ]] && words=$flags files=false
	COMPREPLY=($(compgen -W "$words" -- "$word"))
	[[ $word == *:* && $COMP_WORDBREAKS == *:* ]] && COMPREPLY=("${COMPREPLY[@]#"${word%%:*}:"}")
	if $files; then
		compopt -o filenames 2>/dev/null
		local file
		while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$word")
	fi
}
complete -F _nqueens nqueens
`, strings.Join(names, " "), &cases)
}
