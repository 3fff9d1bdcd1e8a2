package text

import "bytes"

// RelaxJSON turns an object that a person has edited back into JSON, line
// for line, and may overwrite it. It blanks a title and comments, takes semicolons for commas
// or for nothing, and takes TRUE for true. Strings change only in their blanks.
func RelaxJSON(text []byte) []byte {
	for _, change := range [][2]string{{"\u00a0", " "}, {"\r\n", "\n"}, {"\r", "\n"}} {
		if bytes.Contains(text, []byte(change[0])) {
			text = bytes.ReplaceAll(text, []byte(change[0]), []byte(change[1]))
		}
	}
	blank := func(part []byte) {
		for i, c := range part {
			if c != '\n' {
				part[i] = ' '
			}
		}
	}
	start := 0
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte("{")) {
			blank(text[:start])
			break
		}
		start += len(line)
	}
	last, inString := -1, false // last is the latest byte that is not blank
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case inString && c == '\\':
			i++
		case inString && c == '\t':
			text[i] = ' '
		case inString:
			inString = c != '"'
		case c <= ' ':
			continue
		case IsComment(string(text[i:min(i+2, len(text))])):
			comment, _, _ := bytes.Cut(text[i:], []byte("\n"))
			blank(comment)
			continue
		case c == ';' && last >= 0 && bytes.IndexByte([]byte(",[{"), text[last]) >= 0:
			text[i] = ' '
			continue
		case c == ';':
			text[i] = ','
		case (c == ']' || c == '}') && last >= 0 && text[last] == ',':
			text[last] = ' '
		case 'A' <= c && c <= 'Z':
			text[i] += 'a' - 'A'
		default:
			inString = c == '"'
		}
		last = min(i, len(text)-1)
	}
	if last >= 0 && text[last] == ',' {
		text[last] = ' '
	}
	return text
}
