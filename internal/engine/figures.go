package engine

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"sync"
)

var figureLine = sync.OnceValue(func() *regexp.Regexp {
	const names = `(conflicts|decisions|choices|propagations)`
	return regexp.MustCompile(`(?i)^(?:c +)?(?:` + names + ` *: *([\d.]+ ?[KMG]?)(?:\s|$)|(\d+) ` + names + `$|\(?:sat-` + names + `(-\w+)? +(\d+))`)
})

// Read takes a figure from a line that an outside solver printed in one run, if it has one.
// A later line stands for the same figure again, but z3 gives its propagations in parts.
func (s *Solver) Read(line []byte) {
	if !bytes.Contains(line, []byte("ions")) && !bytes.Contains(line, []byte("onflicts")) && !bytes.Contains(line, []byte("hoices")) {
		return
	}
	m := figureLine().FindSubmatch(line)
	if m == nil {
		return
	}
	name, number, isPart := bytes.ToLower(slices.Concat(m[1], m[4], m[5])), slices.Concat(m[2], m[3], m[7]), m[6] != nil
	to := map[string]*Figure{"conflicts": &s.Conflicts, "decisions": &s.Decisions, "choices": &s.Decisions, "propagations": &s.Propagations}[string(name)]
	if to == nil { // Its case matches only by Unicode's rules.
		return
	}
	if !isPart {
		*to = Figure{}
	}
	count, rounded := strconv.ParseUint(string(bytes.TrimSpace(number)), 10, 64) // as in 1.2M
	to.Add(Figure{count, true, rounded != nil})
	// CaDiCaL and z3 leave a figure out of their statistics if it is 0.
	isCaDiCaL := to == &s.Propagations && bytes.HasPrefix(line, []byte("c propagations:")) && bytes.HasSuffix(line, []byte("per second"))
	if isZ3 := m[5] != nil; isCaDiCaL || isZ3 {
		s.Conflicts.Told, s.Decisions.Told = true, true
	}
}
