package proof

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/nqueens/nqueens/board"
)

// A Kind is a way to prove.
type Kind string

// The kinds.
const (
	ByWeights    Kind = "weights"
	ByRefutation Kind = "refutation"
)

const (
	formatName = "nqueens proof"
	// Version 2 is version 1 with a number of classes. Version 3 has a rule other than the classic one, and may have classes.
	plainVersion   = 1
	classesVersion = 2
	ruleVersion    = 3
)

// A Manifest is written last, so that a directory without one is no proof.
type Manifest struct {
	Format  string `json:"format"`
	Version int    `json:"format_version"`
	Kind    Kind   `json:"kind"`
	// Classes is how many classes the boards are said to form, or 0 if nothing is said.
	Classes int `json:"classes,omitempty"`
}

// NewManifest returns one of the oldest version that can hold it, so that older checkers read what they can.
func NewManifest(kind Kind, rule board.Rule, classes int) Manifest {
	if !rule.Classic() {
		return Manifest{formatName, ruleVersion, kind, classes}
	}
	if classes > 0 {
		return Manifest{formatName, classesVersion, kind, classes}
	}
	return Manifest{formatName, plainVersion, kind, 0}
}

func readManifest(r io.Reader) (Manifest, error) {
	f, err := newJSONFile(r)
	if err != nil {
		return Manifest{}, err
	}
	var later Manifest
	_ = json.Unmarshal(f.content, &later) // A later version may have any other keys and values.
	if later.Format == formatName && later.Version > ruleVersion {
		return Manifest{}, fmt.Errorf("the proof has format version %d, which needs a newer nqueens", later.Version)
	}
	var m Manifest
	err = f.object(fields{
		"format":         func() error { return f.string(&m.Format) },
		"format_version": func() error { return f.int(&m.Version) },
		"kind":           func() error { return f.string((*string)(&m.Kind)) },
		"classes": func() error {
			if err := f.int(&m.Classes); err != nil || m.Classes > 0 {
				return err
			}
			return f.errorf("the number of classes must be at least 1")
		},
	})
	switch {
	case err != nil:
		return Manifest{}, err
	case m.Format != formatName, m.Kind != ByWeights && m.Kind != ByRefutation:
		return Manifest{}, errors.New("this is not the manifest of an nqueens proof")
	case m.Version != ruleVersion && m != NewManifest(m.Kind, board.Rule{}, m.Classes):
		return Manifest{}, errors.New(`the format version must be 2 with "classes", and 1 without, or 3 for another rule`)
	}
	return m, nil
}
