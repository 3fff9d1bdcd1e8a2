package proof

import (
	"bytes"
	"encoding/binary"
	"strconv"

	"github.com/nqueens/nqueens/internal/text"
)

// foreignFormat names the format of a file that has failed as DRAT, if its start is that of another one. Such a proof
// may well hold. The formula has so many clauses, and LRAT numbers its own from there. Nothing here can let a proof pass.
func foreignFormat(head []byte, clauses int) string {
	switch {
	case !isBinary(head):
		return foreignText(firstStep(head), clauses)
	case head[0] == 'o': // FRAT starts with the original clauses.
		return "binary FRAT"
	case isBinaryLRAT(head, clauses):
		return "binary LRAT"
	}
	return ""
}

func firstStep(head []byte) []byte {
	for lines := text.NewLines(bytes.NewReader(head), len(head)); lines.Next(); {
		if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 && line[0] != 'c' {
			return line
		}
	}
	return nil
}

var (
	fratOriginal = text.Pattern(`^o\s+\d+\s+-?\d`)
	// The number of a step, and then a deletion, or a clause with hints after its 0.
	lratStep = text.Pattern(`^(\d+)\s+(d\s|(-?\d+\s+)*0\s+-?\d)`)
)

func foreignText(step []byte, clauses int) string {
	if fratOriginal().Match(step) {
		return "FRAT"
	}
	if match := lratStep().FindSubmatch(step); match != nil {
		if number, _ := strconv.Atoi(string(match[1])); number >= clauses {
			return "LRAT"
		}
	}
	if bytes.HasPrefix(step, []byte("pseudo-Boolean proof")) {
		return "VeriPB"
	}
	return ""
}

// isBinaryLRAT looks for additions that start with ever higher numbers, and have hints after their zero byte.
func isBinaryLRAT(head []byte, clauses int) bool {
	records := bytes.Split(head, []byte{0})
	records = records[:len(records)-1] // The last has no end.
	latest, additions := uint64(clauses), 0
	for len(records) > 1 {
		if bytes.HasPrefix(records[0], []byte("d")) {
			records = records[1:]
			continue
		}
		addition, isAddition := bytes.CutPrefix(records[0], []byte("a"))
		number, _ := binary.Uvarint(addition)
		if !isAddition || number <= latest {
			return false
		}
		latest, records = number, records[2:]
		additions++
	}
	return additions > 0
}
