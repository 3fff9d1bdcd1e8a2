package text

import "testing"

func TestRelaxJSON(t *testing.T) {
	for edited, want := range map[string]string{
		"A title\n{\"a\": TRUE; // why\r\"b\": [1,];\n};": "\n{\"a\": true \n,\"b\": [1]\n}",
		`{"a": "X; # \" // ,]"}`:                          `{"a": "X; # \" // ,]"}`,
		"{\"path\": \"my\u00a0solver\"}":                  "{\"path\": \"my\u00a0solver\"}",
		"{\"pasted\":\u00a0\"two\u00a0words\"}":           `{"pasted": "two words"}`,
	} {
		if got := string(RelaxJSON([]byte(edited))); got != want {
			t.Errorf("%q became %q", edited, got)
		}
	}
}
