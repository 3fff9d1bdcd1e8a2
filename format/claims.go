package format

import (
	"bytes"
	"slices"
)

// readClaim reads a line that says that there is no solution, in whatever words, or that the search for one gave up.
func (in *lineReader) readClaim(line heldLine) bool {
	p, start := pattern(), startOf(line.content)
	if p.none().Match(start) {
		in.emitClaim(line.number, 0)
		return true
	}
	mayDeny := mentions(start, "no", "n't", "n’t", "ble", "fail", "zero", "solutions")
	if !mayDeny || !p.denial().Match(start) || p.partialDenial().Match(start) {
		return false
	}
	if p.gaveUp().Match(start) {
		in.stoppedOnLine = line.number
		return true
	}
	n := 0
	for _, match := range p.size().FindAllSubmatch(start, -1) {
		size, _ := wholeNumber(bytes.Join(match[1:], nil))
		if n != 0 && size != n { // It is a remark about several sizes.
			return false
		}
		n = size
	}
	if n == 0 && in.options.N == 0 {
		return false
	}
	in.emitClaim(line.number, n)
	return true
}

// mentions reports whether a line has one of some words or parts of words, in any case. It spares most lines a slow pattern.
func mentions(line []byte, parts ...string) bool {
	line = bytes.ToLower(line)
	return slices.ContainsFunc(parts, func(part string) bool { return bytes.Contains(line, []byte(part)) })
}

func (in *lineReader) emitClaim(line, n int) {
	in.endBoard()
	if n > maxQueens {
		in.fail(line, "n must be at most %d", maxQueens)
	}
	in.emit(Placement{Line: line, N: n, None: true})
}

func (in *lineReader) notesStop(line []byte) bool {
	start := startOf(line)
	stopped := mentions(start, "unknown", "limit", "interrupt", "stop", "abort", "time") && pattern().stopped().Match(start)
	if stopped {
		in.stoppedOnLine = in.line
	}
	return stopped
}
