package checkpoint

import (
	"bytes"
	"cmp"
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

// versions lists the numbering of each version of the format, from 1. They differ in nothing else.
var versions = []task.Numbering{task.Orbits1, task.Colours1}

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
	return manifest{formatName, slices.Index(versions, tasks) + 1, tasks, unique, identity.Sort(p)}
}

func (m manifest) bytes() []byte {
	line, _ := json.Marshal(m) // It has only numbers and strings.
	return append(line, '\n')
}

func parseManifest(content []byte) (m manifest, err error) {
	err = json.Unmarshal(text.RelaxJSON(content), &m)
	switch {
	case m.Format == formatName && m.FormatVersion > len(versions):
		return m, fmt.Errorf("it has format version %d, and this nqueens reads up to %d; use a newer one", m.FormatVersion, len(versions))
	case err != nil:
		return m, fmt.Errorf("it is damaged: %w", err)
	case m.Format != formatName || m.FormatVersion < 1 || m.Tasks != versions[m.FormatVersion-1]:
		return m, errors.New("it is damaged, or does not describe a count")
	}
	p := m.Problem()
	return manifestOf(p, m.Unique, m.Tasks), cmp.Or(p.Validate(), m.Tasks.Takes(p))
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
	if givens := m.Problem().Givens(); givens > 0 {
		words += fmt.Sprintf(" with givens (%d)", givens)
	}
	return words
}
