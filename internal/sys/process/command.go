package process

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/google/shlex"

	"github.com/nqueens/nqueens/internal/text"
)

// backslashes matches the start of a network path, an escaped backslash, or a backslash before what needs no escape.
var backslashes = text.Pattern(`(?:^|[\s"=])\\\\[\w.-]{2,}\\\w|\\\\|\\[\pL\pN._]`)

// Split cuts a command into words as a shell would, except that it keeps the backslashes of a Windows path.
func Split(line string) ([]string, error) {
	const kept = "\x00" // No argument can have one.
	words, err := shlex.Split(backslashes().ReplaceAllStringFunc(line, func(match string) string {
		if match == `\\` {
			return match
		}
		return strings.ReplaceAll(match, `\`, kept)
	}))
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, kept, `\`)
	}
	return words, err
}

var (
	placeholder = text.Pattern(`\{[A-Za-z][\w-]*\}`)
	plainWord   = text.Pattern(`^[\pL\pN{}_=.,:+~/\\-]*$`) // an option or a path, and no script
)

// CheckPlaceholders reports one that is not among the known, which are given with their braces.
// Braces in a script, or in the arguments of a program that has a use for them, are no placeholders.
func CheckPlaceholders(words []string, known ...string) error {
	shells := []string{"sh", "bash", "dash", "zsh", "ksh"}
	useBraces := []string{"awk", "gawk", "mawk", "nawk", "sed", "jq", "perl", "xargs", "parallel"}
	shell := false
	for i, word := range words {
		name := strings.TrimSuffix(filepath.Base(word), ".exe")
		switch {
		case slices.Contains(useBraces, name):
			return nil
		case slices.Contains(shells, name):
			shell = true
		case shell && strings.HasPrefix(words[i-1], "-") && strings.HasSuffix(words[i-1], "c") && len(strings.Fields(word)) > 1:
			script, _ := Split(word) // What we cannot read is the shell's affair.
			if err := CheckPlaceholders(script, known...); err != nil {
				return err
			}
		case plainWord().MatchString(word):
			for _, found := range placeholder().FindAllString(word, -1) {
				if !slices.Contains(known, found) {
					return fmt.Errorf("unknown placeholder %s; choose from %s", found, text.Either(known))
				}
			}
		}
	}
	return nil
}

// Mentions reports whether a command has the placeholder.
func Mentions(words []string, placeholder string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, placeholder) })
}

// Fill returns the command with values for its placeholders. They are given in pairs.
func Fill(words []string, pairs ...string) []string {
	return text.Map(words, strings.NewReplacer(pairs...).Replace)
}

// Files returns the files and directories that a command names: its program, its arguments, the values of its
// options, and likewise the words of a script that it hands to a shell. Each comes once.
func Files(words []string) (paths []string) {
	if len(words) == 0 {
		return nil
	}
	candidates := []string{words[0]}
	if program, err := exec.LookPath(words[0]); err == nil {
		candidates = append(candidates, program)
	}
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`=<>|;&()'"`, r) }
	for _, word := range words[1:] {
		inner, _ := Split(word) // A name with a blank in it is quoted in a script.
		candidates = slices.Concat(candidates, []string{word}, inner, strings.FieldsFunc(word, isSeparator))
	}
	for _, path := range candidates {
		if _, err := os.Stat(path); err == nil && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}
