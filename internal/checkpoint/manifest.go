package checkpoint

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/identity"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/sys/store/journal"
	"github.com/nqueens/nqueens/internal/text"
)

// ManifestName is the file that makes a directory the run of a count.
const ManifestName = "nqueens-run.json"

const formatName = "nqueens-run"

// versionOf returns the oldest version of the format that can state a count. A release that ignored the rule would miscount.
func versionOf(p board.Problem, tasks task.Numbering) int {
	switch {
	case !p.Classic(), tasks == task.Colours2:
		return latestVersion
	case tasks == task.Colours1:
		return 2
	}
	return 1
}

const latestVersion = 3

// A manifest says what is counted. It has nothing of the machine or the time, and
// its givens are sorted, so that every run of one count has the same bytes.
type manifest struct {
	Format        string         `json:"format"`
	FormatVersion int            `json:"format_version"`
	Tasks         task.Numbering `json:"tasks"`
	Unique        bool           `json:"unique"`
	identity.Sorted
}

func manifestOf(p board.Problem, unique bool, tasks task.Numbering) manifest {
	return manifest{formatName, versionOf(p, tasks), tasks, unique, identity.Sort(p)}
}

func (m manifest) bytes() []byte {
	line, _ := json.Marshal(m) // It has only numbers and strings.
	return append(line, '\n')
}

func parseManifest(content []byte) (m manifest, err error) {
	err = json.Unmarshal(text.RelaxJSON(content), &m)
	switch {
	case m.Format == formatName && m.FormatVersion > latestVersion:
		return m, fmt.Errorf("it has format version %d, and this nqueens reads up to %d; use a newer one", m.FormatVersion, latestVersion)
	case err != nil:
		return m, fmt.Errorf("it is damaged: %w", err)
	}
	p, err := m.Sorted.Problem()
	if m.Format != formatName || m.Tasks == task.Auto || m.Tasks.Validate() != nil || err == nil && m.FormatVersion != versionOf(p, m.Tasks) {
		return m, errors.New("it is damaged, or does not describe a count")
	}
	if err != nil {
		return m, err
	}
	return manifestOf(p, m.Unique, m.Tasks), m.Tasks.Takes(p)
}

// Problem is for a manifest that has been made or parsed, and so is valid.
func (m manifest) Problem() board.Problem {
	p, _ := m.Sorted.Problem()
	return p
}

// IsManifest reports whether a text starts like a manifest.
func IsManifest(start []byte) bool { return bytes.Contains(start, []byte(`"`+formatName+`"`)) }

// ReadManifest returns what a manifest counts.
func ReadManifest(r io.Reader) (p board.Problem, unique bool, err error) {
	content, err := io.ReadAll(io.LimitReader(r, journal.MaxManifest))
	if err != nil {
		return p, false, err
	}
	m, err := parseManifest(content)
	return m.Problem(), m.Unique, err
}

// differs says how the count of m is not that of other, or returns "".
func (m manifest) differs(other manifest) string {
	if slices.Equal(m.bytes(), other.bytes()) {
		return ""
	}
	this, that := m.String(), other.String()
	if m.Tasks != other.Tasks && this == that {
		return fmt.Sprintf("%s in the tasks of %s, not of %s", this, m.Tasks, other.Tasks)
	}
	if this == that && !slices.Equal(m.Regions, other.Regions) {
		return this + ", but other regions"
	}
	if this == that {
		return this + ", but not the same ones"
	}
	return this + ", not " + that
}

func (m manifest) String() string {
	words := fmt.Sprint("n=", m.N)
	if m.Unique {
		words += " --unique"
	}
	if rule := m.Problem().Rule; !rule.Classic() {
		words += fmt.Sprintf(" (%v)", rule)
	}
	if givens := m.Problem().Givens(); givens > 0 {
		words += fmt.Sprintf(" with givens (%d)", givens)
	}
	return words
}
