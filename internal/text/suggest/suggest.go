// Package suggest looks names up, and answers a wrong one with the nearest right one.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/nqueens/nqueens/internal/text"
)

// Pick returns the choice that has the name, in upper or lower case.
// What says what the choices are, for the error.
func Pick[T any](what, name string, choices []T, nameOf func(T) string) (T, error) {
	for _, choice := range choices {
		if strings.EqualFold(nameOf(choice), name) {
			return choice, nil
		}
	}
	names := text.Map(choices, nameOf)
	var none T
	if near := Nearest(name, names); near != "" {
		return none, fmt.Errorf("unknown %s %s; did you mean %s?", what, text.Quote(name), near)
	}
	return none, fmt.Errorf("unknown %s %s; choose from %s", what, text.Quote(name), strings.Join(names, ", "))
}

// Name is Pick among plain names.
func Name(what, name string, names ...string) (string, error) {
	return Pick(what, name, names, func(s string) string { return s })
}

// Nearest returns the name that word is most likely a slip for, or "" if none is close.
func Nearest(word string, names []string) string {
	const longest = 40
	nearest, best := "", min(len(word)/2, 2)+1
	for _, name := range names {
		if len(word) > longest {
			break
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(word), name)
		swapped := distance == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(name))))
		if len(word) >= 3 && (swapped || strings.HasPrefix(name, strings.ToLower(word))) {
			distance = min(distance, 1)
		}
		if distance < best {
			nearest, best = name, distance
		}
	}
	return nearest
}
