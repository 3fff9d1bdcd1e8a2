package proof

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// solverFile returns a refutation of the formula of version1/list, by CaDiCaL 3.0.1 or CryptoMiniSat 5.11.4.
func solverFile(t testing.TB, name string) string {
	content, err := os.ReadFile(filepath.Join("testdata", "solvers", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func verifyLemmas(t *testing.T, lemmas string) (Claim, error) {
	return verify(t, "version1/list", LemmasName, func(string) string { return lemmas })
}

func TestBinaryDRAT(t *testing.T) {
	whole := solverFile(t, "cadical-binary.drat")
	if claim, err := verifyLemmas(t, whole); err != nil || claim.Boards != 3 {
		t.Errorf("got %d boards, %v; want 3", claim.Boards, err)
	}
	first := whole[:strings.IndexByte(whole, 0)+1]
	for lemmas, want := range map[string]string{
		"a\x00":                            "binary step 1: the clause does not follow",
		first:                              "ends before the empty clause",
		first + "a\x04":                    "binary step 2: the file ends within the step",
		first + "a\x84":                    "binary step 2: the file ends within the step",
		first + "x" + whole[len(first)+1:]: "binary step 2: a step starts with",
		"a\x01\x00":                        "variable must be from 1",
		"a\xff\xff\xff\xff\x7f\x00":        "variable must be from 1",
		"a\xff\xff\xff\x7f\x00":            "past the limit",
	} {
		if _, err := verifyLemmas(t, lemmas); !errors.Is(err, ErrRejected) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want a rejection with %q", lemmas, err, want)
		}
	}
}

func TestOtherFormatsAreNamed(t *testing.T) {
	for _, test := range []struct{ lemmas, want string }{
		{solverFile(t, "cryptominisat.frat"), "is FRAT"},
		{"\ufeffc a comment\r\n\r\n" + solverFile(t, "cryptominisat.frat"), "is FRAT"},
		{solverFile(t, "cadical-binary.frat"), "is binary FRAT"},
		{solverFile(t, "cadical.lrat"), "is LRAT"},
		{"276 d 0\n" + solverFile(t, "cadical.lrat"), "is LRAT"},
		{solverFile(t, "cadical-binary.lrat"), "is binary LRAT"},
		{"d\x04\x00" + solverFile(t, "cadical-binary.lrat"), "is binary LRAT"},
		{solverFile(t, "cadical.pbp"), "is VeriPB"},
	} {
		_, err := verifyLemmas(t, test.lemmas)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.20q: got %v, want %q", test.lemmas, err, test.want)
		}
		if errors.Is(err, ErrRejected) {
			t.Errorf("%.20q: got %v, want no verdict", test.lemmas, err)
		}
	}
}

func readSteps(content string) (steps []step, head []byte) {
	reader, head, err := newStepReader(strings.NewReader(content))
	for s := (step{}); err == nil && reader.next(&s); s = (step{}) {
		steps = append(steps, s)
	}
	return steps, head
}

// Whatever is read, in either encoding, must read the same once it is written as binary.
func FuzzSteps(f *testing.F) {
	f.Add("1 -2 0\nc\nd 1 -2 0\n0\n")
	for _, name := range []string{"cadical-binary.drat", "cadical-binary.lrat", "cadical.lrat", "cryptominisat.frat"} {
		f.Add(solverFile(f, name)[:100])
	}
	f.Fuzz(func(t *testing.T, content string) {
		steps, head := readSteps(content)
		foreignFormat(head, 276)
		encoded := []byte("a\x00") // However long the first step, a zero byte comes early.
		for _, s := range steps {
			encoded = append(encoded, map[bool]byte{false: 'a', true: 'd'}[s.deletes])
			for _, l := range s.literals {
				if l < 2 {
					t.Fatalf("%d is no literal", l)
				}
				encoded = binary.AppendUvarint(encoded, uint64(l))
			}
			encoded = append(encoded, 0)
		}
		again, _ := readSteps(string(encoded))
		same := func(a, b step) bool { return a.deletes == b.deletes && slices.Equal(a.literals, b.literals) }
		if !slices.EqualFunc(again[1:], steps, same) {
			t.Errorf("got %v, want %v", again[1:], steps)
		}
	})
}
