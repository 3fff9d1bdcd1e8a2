package text

import (
	"regexp"
	"strings"
)

// ShellQuote returns words as a shell must be given them.
func ShellQuote(words ...string) string {
	plain := regexp.MustCompile(`^[A-Za-z0-9_./:,=+-]+$`)
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plain.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
