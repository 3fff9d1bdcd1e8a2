package cli

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func helpOf(t *testing.T, name string) string {
	t.Helper()
	var page strings.Builder
	if err := writeHelp(&page, name); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

// A flag that is declared outside any group would work, but be missing from the help.
func TestEveryFlagHasAGroup(t *testing.T) {
	for _, cmd := range commands() {
		page := helpOf(t, cmd.name)
		flagsOf(cmd).VisitAll(func(flag *pflag.Flag) {
			entry := regexp.MustCompile(`(?m)^  (-\w,|   ) --` + flag.Name + ` `)
			if times := len(entry.FindAllString(page, -1)); times != 1 {
				t.Errorf("help %s lists --%s %d times, want once; declare it with f.in(group)", cmd.name, flag.Name, times)
			}
		})
	}
}

func TestHelpHeadings(t *testing.T) {
	for name, want := range map[string][]string{
		"version": {"Main flags:", "Examples:"},
		"count": {
			"Main flags:", "Narrowing the problem:", "Other output:", "Checking the answer:", "Saving and resuming:",
			"How the work is done:", "Your own programs:", "Examples:",
		},
	} {
		got := regexp.MustCompile(`(?m)^[A-Z][a-z ]+:$`).FindAllString(helpOf(t, name), -1)
		if !slices.Equal(got, want) {
			t.Errorf("help %s has the headings %q, want %q", name, got, want)
		}
	}
}
