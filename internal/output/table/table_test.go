package table

import (
	"slices"
	"strings"
	"testing"
)

func TestAPlainPageEscapesCellsAndDrawsBoards(t *testing.T) {
	f, _ := Find(HTML)
	var got strings.Builder
	columns := []Column{{Name: "name"}, {Name: "board", Board: true}}
	if err := f.Write(&got, Table{Columns: columns, Rows: slices.Values([][]string{{"<b>&", "Q./.<"}})}); err != nil {
		t.Fatal(err)
	}
	if want := "<tr><td>&lt;b&gt;&amp;</td><td><pre>Q.\n.&lt;</pre></td></tr>"; !strings.Contains(got.String(), want) {
		t.Errorf("the page lacks %q:\n%s", want, got.String())
	}
}

func TestTextStaysText(t *testing.T) {
	for name, want := range map[string]string{
		"table":    "name                   n\n=cmd|'x'_%<b>[1]?\\{}  -1\n",
		"csv":      "name,n\n\"'=cmd|'x'_%<b>[1]\n\\{}\",-1\n",
		"json":     "[\n" + `{"name":"=cmd|'x'_%\u003cb\u003e[1]\n\\{}","n":-1}` + "\n]\n",
		"markdown": "| name | n |\n| --- | ---: |\n" + `| =cmd\|'x'\_%\<b\>\[1\]?\\{} | -1 |` + "\n",
		"latex": "\\noindent{\\scriptsize\\setlength{\\tabcolsep}{3pt}\\begin{tabular}{lr}\n\\toprule\nname & n \\\\\n\\midrule\n" +
			`=cmd\textbar{}'x'\_\%\textless{}b\textgreater{}{[}1{]}?\textbackslash{}\{\} & -1 \\` + "\n\\bottomrule\n\\end{tabular}}\n",
	} {
		f, _ := Find(name)
		var got strings.Builder
		err := f.Write(&got, Table{Columns: []Column{{Name: "name"}, {Name: "n", Numeric: true}}, Rows: slices.Values([][]string{{"=cmd|'x'_%<b>[1]\n\\{}", "-1"}})})
		if err != nil || got.String() != want {
			t.Errorf("%s: got %q, %v", name, got.String(), err)
		}
	}
}
