package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// Each script asks a real shell what it offers at the end of the line in $LINE.
func askShell() map[string]string {
	return map[string]string{
		"bash": `eval "$(nqueens completion bash)"; COMP_LINE=$LINE COMP_POINT=${#LINE} COMP_WORDBREAKS=' '; _nqueens; echo "${COMPREPLY[@]}"`,
		"fish": `nqueens completion fish | source; complete -C "$LINE"`,
		// zsh completes only at a terminal, so it types into one of its own, and shows the line after a Tab.
		"zsh": `zmodload zsh/zpty; zpty inner zsh -fi
			zpty -w inner 'autoload compinit; compinit -uD; eval "$(nqueens completion zsh)"'
			zpty -w inner 'show() { print -r -- "<<""$BUFFER>>"; exit }; zle -N show; bindkey "^X^X" show; print "RE""ADY"'
			zpty -r inner seen '*READY*'; zpty -wn inner "$LINE"$'\t\C-x\C-x'; zpty -r inner seen '*<<*>>*'; print -r -- "${seen##*<<}"`,
	}
}

func TestSlowCompletion(t *testing.T) {
	testkit.Slow(t)
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "instance.param"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for shell, script := range askShell() {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(shell); err != nil {
				testkit.Missing(t, "the program "+shell)
			}
			for line, want := range map[string]string{
				"swe": "sweep", "count 8 --uni": "--unique", "count 8 -s bitm": "bitmask", "solve --strategy=sat:pairw": "sat:pairwise",
				"solve -f alg": "algebraic", "compare -f lat": "latex", "8 --kernel por": "portable", "help mer": "merge",
				"generate diag": "diagonals", "solve inst": "instance.param", "sweep inst": "instance.param", "all -o inst": "instance.param",
				"all -falg": "algebraic", "all --output=inst": "instance.param", "./inst": "instance.param", "count --unique inst": "instance.param",
				"solve -f lat": "", "solve --seed inst": "", "version --uni": "",
			} {
				ask := exec.CommandContext(t.Context(), shell, "-c", script)
				ask.Dir, ask.Env = dir, append(os.Environ(), "LINE=nqueens "+line, "HOME="+t.TempDir(), "TERM=dumb")
				output, err := ask.CombinedOutput()
				got := string(output)
				if err != nil || !strings.Contains(got, want) || want == "" && (strings.Contains(got, "latex") || strings.Contains(got, "param") || strings.Contains(got, "unique")) {
					t.Errorf("%q gives %q, want %q: %v", line, got, want, err)
				}
			}
		})
	}
}
