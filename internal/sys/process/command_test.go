package process

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for line, want := range map[string][]string{
		`C:\tools\cadical.exe -q {cnf}`:       {`C:\tools\cadical.exe`, "-q", "{cnf}"},
		`"C:\Program Files\Ü\s.exe" ..\..\_a`: {`C:\Program Files\Ü\s.exe`, `..\..\_a`},
		`\\server\share\s.exe --log=.\2.txt`:  {`\\server\share\s.exe`, `--log=.\2.txt`},
		`C:\\tools\\s.exe 'C:\a\\b' \\\\h\\s`: {`C:\tools\s.exe`, `C:\a\\b`, `\\h\s`},
		`my\ solver "\"\$1\"" \\n \'`:         {"my solver", `"$1"`, `\n`, "'"},
	} {
		if got, err := Split(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", line, got, err)
		}
	}
}

func TestPlaceholders(t *testing.T) {
	for line, unknown := range map[string]string{
		`s {file}`:                 "{file}",
		`s --seed={sead} {cnf}`:    "{sead}",
		`timeout 5 s {CNF}`:        "{CNF}",
		`bash -ec "s {in} | tail"`: "{in}",

		`s --seed={seed} {cnf}.gz {} {a,b} x{2}`:               "",
		`awk {print} {cnf}`:                                    "",
		`sh -c "s {cnf} | awk '/^[sv]/{print}' | sed -n {p}"`:  "",
		`sh -c 'f() { s ${OPTIONS} "${1}"; }; f {cnf}'`:        "",
		`python3 -c 'for v in m: print(f"v {v} {end}")' {cnf}`: "",
		`sh -c "curl -w %{size} {cnf}"`:                        "",
	} {
		words, _ := Split(line)
		if err := CheckPlaceholders(words, "{cnf}", "{seed}"); (err == nil) != (unknown == "") || err != nil && !strings.Contains(err.Error(), unknown) {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add(`sh -c "C:\a\\b {cnf}" \\host\c`)
	f.Fuzz(func(t *testing.T, line string) {
		if strings.ContainsAny(line, "'\x00") || strings.ToValidUTF8(line, "") != line {
			t.Skip()
		}
		words, err := Split("'" + line + "'")
		if err != nil || !slices.Equal(words, []string{line}) {
			t.Errorf("quoted, it became %q, %v", words, err)
		}
		if words, _ = Split(line); CheckPlaceholders(words, "{cnf}") != nil && !strings.Contains(line, "{") {
			t.Error("it has no placeholder")
		}
	})
}
