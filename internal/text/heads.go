package text

import "bytes"

// Heads is written to as a text is read for something else, and passes on the start of each line.
type Heads struct {
	// Take gets a line without the space around it. It may not keep it.
	Take func(head []byte)
	head []byte
}

func (h *Heads) Write(p []byte) (int, error) {
	const longest = 100
	for part := range bytes.SplitAfterSeq(p, []byte("\n")) {
		if h.head = append(h.head, part[:min(len(part), longest-len(h.head))]...); bytes.HasSuffix(part, []byte("\n")) {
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
