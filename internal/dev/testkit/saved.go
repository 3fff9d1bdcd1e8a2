package testkit

import (
	"compress/gzip"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// AsSaved returns a text in each of the ways that people's tools save it, by name.
func AsSaved(text string) map[string]string {
	windows := strings.ReplaceAll(text+"\n", "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows)
		return encoded
	}
	var packed strings.Builder
	zip := gzip.NewWriter(&packed)
	_, _ = zip.Write([]byte("\ufeff" + text)) // A strings.Builder cannot fail.
	_ = zip.Close()
	return map[string]string{
		"as it is": text, "CRLF": windows, "CR": strings.ReplaceAll(text, "\n", "\r"), "BOM": "\ufeff" + text,
		"UTF-16": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian), "gzip": packed.String(),
		"upper case": strings.ToUpper(text), "lower case": strings.ToLower(text), "tabs": strings.ReplaceAll(text, " ", "\t"),
		"trailing blanks": strings.ReplaceAll(text, "\n", " \t\n") + " ", "blank lines around": "\n\n" + text + "\n\n\n",
		"comments": "# 1\n% made on 3 May\n" + strings.Replace(text+"\n", "\n", " % a note\n", 1) + "// the end", "a title": "My results\n" + text,
		"semicolons":      strings.ReplaceAll(strings.TrimRight(text, "\n")+"\n", "\n", ";\n"),
		"no-break spaces": strings.ReplaceAll(text, " ", "\u00a0"),
	}
}
