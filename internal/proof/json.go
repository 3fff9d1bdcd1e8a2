package proof

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens/internal/text"
)

// A jsonFile is read token by token. json.Unmarshal would take a repeated key, a key in another case, null for 0 and
// a pair of any length, and a file that two readers understand differently proves nothing.
type jsonFile struct {
	content []byte
	tokens  *json.Decoder
}

// fields has the reader of each key's value.
type fields map[string]func() error

func newJSONFile(r io.Reader) (*jsonFile, error) {
	const most = 256 << 20
	content, err := io.ReadAll(io.LimitReader(text.Clean(r), most+1))
	if err != nil {
		return nil, err
	}
	if len(content) > most {
		return nil, fmt.Errorf("the file is past the limit of %d MiB", most>>20)
	}
	tokens := json.NewDecoder(bytes.NewReader(content))
	tokens.UseNumber()
	return &jsonFile{content, tokens}, nil
}

// object reads the whole file as one object with none but these keys, each at most once.
func (f *jsonFile) object(known fields) error {
	if err := f.expect('{', "a JSON object"); err != nil {
		return err
	}
	seen := map[string]bool{}
	for f.tokens.More() {
		var key string
		if err := f.string(&key); err != nil {
			return err
		}
		readValue, isKnown := known[key]
		if !isKnown {
			return f.errorf("the key %s is not one of %s", text.Quote(key), text.Either(slices.Sorted(maps.Keys(known))))
		}
		if seen[key] {
			return f.errorf("the key %q is there twice", key)
		}
		seen[key] = true
		if err := readValue(); err != nil {
			return err
		}
	}
	if err := f.expect('}', "the end of the object"); err != nil {
		return err
	}
	if _, err := f.tokens.Token(); !errors.Is(err, io.EOF) {
		return f.errorf("there is more after the object")
	}
	return nil
}

func (f *jsonFile) list(readItem func() error) error {
	if err := f.expect('[', "a list"); err != nil {
		return err
	}
	return f.items(readItem)
}

// items reads the rest of a list that has been opened.
func (f *jsonFile) items(readItem func() error) error {
	for f.tokens.More() {
		if err := readItem(); err != nil {
			return err
		}
	}
	return f.expect(']', "the end of the list")
}

// pairs reads a list of pairs of integers.
func (f *jsonFile) pairs(take func(first, second int) error) error {
	return f.list(func() error {
		if err := f.expect('[', "a pair"); err != nil {
			return err
		}
		var pair [2]int
		for i := range pair {
			if err := f.int(&pair[i]); err != nil {
				return err
			}
		}
		if err := f.expect(']', "the end of the pair"); err != nil {
			return err
		}
		return take(pair[0], pair[1])
	})
}

func (f *jsonFile) integer(bits int) (int64, error) {
	token, err := f.tokens.Token()
	number, _ := token.(json.Number)
	value, notInteger := strconv.ParseInt(string(number), 10, bits)
	if notInteger != nil {
		return 0, f.unexpected(fmt.Sprintf("an integer of up to %d bits", bits), token, err)
	}
	return value, nil
}

func (f *jsonFile) int(into *int) error {
	value, err := f.integer(strconv.IntSize)
	*into = int(value)
	return err
}

func (f *jsonFile) string(into *string) error {
	token, err := f.tokens.Token()
	value, isString := token.(string)
	if !isString {
		return f.unexpected("a string", token, err)
	}
	*into = value
	return nil
}

func (f *jsonFile) bool(into *bool) error {
	token, err := f.tokens.Token()
	value, isBool := token.(bool)
	if !isBool {
		return f.unexpected("true or false", token, err)
	}
	*into = value
	return nil
}

func (f *jsonFile) expect(delimiter json.Delim, wanted string) error {
	if token, err := f.tokens.Token(); token != delimiter {
		return f.unexpected(wanted, token, err)
	}
	return nil
}

func (f *jsonFile) unexpected(wanted string, token json.Token, err error) error {
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return f.errorf("expected %s, but the file ends", wanted)
	case err != nil:
		return f.errorf("expected %s: %w", wanted, err)
	case token == nil:
		return f.errorf("expected %s, not null", wanted)
	}
	return f.errorf("expected %s, not %s", wanted, text.Quote(fmt.Sprint(token)))
}

// errorf names the line that has been reached.
func (f *jsonFile) errorf(format string, args ...any) error {
	line := 1 + bytes.Count(f.content[:f.tokens.InputOffset()], []byte("\n"))
	return text.Errorf(line, format, args...)
}
