package figure

import "testing"

func TestOnlyWhatTheFontHasCanBeWritten(t *testing.T) {
	for text, want := range map[string]bool{"A1": true, "é": true, "甲": false, "A🐱": false} {
		if got := (sheetCanvas{}).CanWrite(text); got != want {
			t.Errorf("that %q can be written is %v", text, got)
		}
	}
	if (sheetCanvas{asciiOnly: true}).CanWrite("é") {
		t.Error("a PDF would have the bytes of é as two letters")
	}
}
