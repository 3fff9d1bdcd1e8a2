package format

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// readObject gathers the lines of a JSON object, or of a list of them, and reads it once it is whole.
func (in *lineReader) readObject(line []byte) {
	if in.object == nil {
		in.endBoard()
		in.opened, in.depth = in.line, 0
	}
	in.object = append(append(in.object, line...), '\n')
	quoted := false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '{' || c == '['):
			in.depth++
		case !quoted && (c == '}' || c == ']'):
			in.depth--
		}
	}
	if in.depth <= 0 {
		whole := in.object
		in.object, in.depth, in.line = nil, 0, in.opened
		if !json.Valid(whole) {
			if whole = text.RelaxJSON(whole); !json.Valid(whole) {
				in.fail(in.opened, "the JSON that starts here is not valid")
			}
		}
		in.readValue("", whole, 0)
	}
}

// readValue passes on the parts of a tool's JSON that can hold a board or a verdict, as the text that they are.
func (in *lineReader) readValue(key string, value json.RawMessage, depth int) {
	var members map[string]json.RawMessage
	var items []json.RawMessage
	var content string
	switch value = bytes.TrimSpace(value); {
	case in.err != nil, slices.Contains([]string{"input", "sections", "raw", "statistics", "stats", "time", "costs", "location", "stack"}, key):
	case depth > maxDepth:
		in.fail(in.line, "brackets may nest at most %d deep", maxDepth)
	case value[0] == '{' && json.Unmarshal(value, &members) == nil:
		in.readMembers(members, depth)
	case value[0] == '[' && bytes.Contains(value, []byte("{")) && json.Unmarshal(value, &items) == nil:
		for _, item := range items {
			in.readValue(key, item, depth+1)
		}
		in.endLists()
	case value[0] == '[' && (key == "columns" || strings.HasPrefix(key, "solution") || len(bytes.Trim(value, "[] \t\n")) > 0):
		in.readInside(key, bytes.ReplaceAll(value, []byte("\n"), nil))
	case json.Unmarshal(value, &content) == nil && (strings.Contains(content, "\n") || slices.Contains([]string{"default", "status", "result", "board", "solution", "fen"}, key)):
		in.readInside(key, []byte(content))
	}
}

func (in *lineReader) readMembers(members map[string]json.RawMessage, depth int) {
	if members["SolutionInfo"] != nil {
		lp := lpReader{stream: in.stream}
		lp.readGurobi(members)
		return
	}
	if row, col := members["row"], slices.Concat(members["col"], members["column"]); isScalar(row) && isScalar(col) {
		square, ok := numbersOf(slices.Concat(row, []byte(" "), col))
		if !ok || len(square) != 2 {
			in.fail(in.line, "row %s and column %s are not a square", text.Quote([]byte(row)), text.Quote([]byte(col)))
			return
		}
		in.begin("pairs", in.line)
		in.queens = append(in.queens, board.Square{Row: square[0], Col: square[1]})
		return
	}
	var names []byte
	defer func(outer int) { in.declared = outer }(in.declared)
	for _, key := range []string{"n", "N"} {
		if n, ok := wholeNumber(members[key]); n > maxQueens {
			in.fail(in.line, "n must be at most %d, not %s", maxQueens, text.Quote([]byte(members[key])))
		} else if ok {
			in.declared = n
		}
	}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		name, value := strings.ToLower(key), members[key]
		n, isNumber := wholeNumber(value)
		switch {
		case name == "blocks" || name == "diags":
			in.fail(in.line, "this is an instance, not a board; --problem takes it")
		case name == "n":
		case isNumber:
			in.notesStop(fmt.Appendf(nil, "%s: %d", name, n))
			names = fmt.Appendf(names, "%s = %d ", name, n)
		case name != "json" || members["default"] == nil: // MiniZinc may give one solution in several ways.
			in.readValue(name, value, depth+1)
		}
	}
	if names != nil && pattern().assignment().Match(names) {
		in.readInside("", names)
	}
}

func isScalar(value []byte) bool { return len(value) > 0 && value[0] != '[' && value[0] != '{' }

// readInside reads some text from within JSON.
func (in *lineReader) readInside(key string, content []byte) {
	form, skipped := in.form, in.options.Skipped
	defer func() { in.form, in.options.Skipped = form, skipped }()
	if in.options.Skipped = nil; key == "columns" && in.allows("perm") && form.base == unknownBase {
		in.form.name, in.form.kind, in.form.base = "json", "perm", 0
	}
	inside := lineReader{stream: in.stream}
	for line := range bytes.Lines(content) {
		inside.read(bytes.TrimRight(line, "\r\n"))
	}
	inside.finish()
}
