package text

import "bytes"

// LongestHead is how many bytes of a line [Heads] passes on.
const LongestHead = 160

// Heads is written to as a text is read for something else, and passes on the start of each line.
type Heads struct {
	// Take gets a line without the space around it. It may not keep it.
	Take func(head []byte)
	head []byte
}

func (h *Heads) Write(p []byte) (int, error) {
	for part := range bytes.SplitAfterSeq(p, []byte("\n")) {
		if h.head = append(h.head, part[:min(len(part), LongestHead-len(h.head))]...); bytes.HasSuffix(part, []byte("\n")) {
			h.Flush()
		}
	}
	return len(p), nil
}

// Flush ends a line.
func (h *Heads) Flush() {
	h.Take(bytes.TrimSpace(h.head))
	h.head = h.head[:0]
}
