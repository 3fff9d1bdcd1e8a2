package strategy

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// A setting is a number that a Spec may give after a colon, as in genetic:population=200.
type setting struct {
	name, about        string
	usual, least, most float64
	isFraction         bool
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// withDefault is how a Spec would give the usual value.
func (s setting) withDefault() string { return s.name + "=" + decimal(s.usual) }

func (s setting) read(value string) (float64, error) {
	x, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
	inRange := err == nil && s.least <= x && x <= s.most
	if inRange && (s.isFraction || x == math.Trunc(x)) {
		return math.Abs(x), nil // No setting is negative, not even -0.
	}
	kind := "a whole number"
	if s.isFraction {
		kind = "a number"
	}
	return 0, fmt.Errorf("%s must be %s from %s to %s, not %s", s.name, kind, decimal(s.least), decimal(s.most), text.Quote(value))
}

// parseSettings is the parse of a row with settings. It gives each of them a value.
func parseSettings(spec *parsed, options []string, _ Added) error {
	spec.values = map[string]float64{}
	for _, option := range options {
		name, value, hasValue := strings.Cut(option, "=")
		s, err := suggest.Pick(spec.name+" setting", strings.TrimSpace(name), spec.settings, func(s setting) string { return s.name })
		if err != nil {
			return err
		}
		if !hasValue {
			return fmt.Errorf("the setting %s needs a value, as in %s:%s", s.name, spec.name, s.withDefault())
		}
		if _, isRepeat := spec.values[s.name]; isRepeat {
			return fmt.Errorf("strategy %s: %s is given twice", spec.name, s.name)
		}
		if spec.values[s.name], err = s.read(value); err != nil {
			return fmt.Errorf("strategy %s: %w", spec.name, err)
		}
	}
	for _, s := range spec.settings {
		if _, isGiven := spec.values[s.name]; !isGiven {
			spec.values[s.name] = s.usual
		}
	}
	return nil
}

// Settings lists those of every strategy, with their defaults.
func Settings() (choices []Choice) {
	for _, r := range rows() {
		for _, s := range r.settings {
			choices = append(choices, Choice{s.withDefault(), s.about, Group("Settings of " + r.name + ", with their defaults")})
		}
	}
	return choices
}
