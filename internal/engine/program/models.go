package program

import (
	_ "embed"
	"fmt"
	"io"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

var (
	//go:embed models/queens.lp
	aspModel string
	//go:embed models/queens.mzn
	cpModel string
)

// Clingo returns clingo, on our model. Without random signs, its seed would change nothing.
func Clingo() Program {
	return Program{
		Command: strings.Fields("clingo --stats --seed={seed} --sign-def=rnd {model} {asp}"), SaysAll: true,
		options: map[task][]string{all: {"--models=0"}, count: {"--models=0", "--quiet"}},
		model:   file{"{model}", "queens.lp", writeASPModel}, modelHasRule: true,
	}
}

func writeASPModel(w io.Writer, p board.Problem) error {
	if !p.Rule.Classic() {
		return writeASPRule(w, p.N, p.Rule)
	}
	return fixedText(aspModel)(w, p)
}

// fixedText writes a file that is the same for every problem.
func fixedText(content string) func(io.Writer, board.Problem) error {
	return func(w io.Writer, _ board.Problem) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

// writeCPModel keeps each kind of given as it is. As blocked squares, a queen or a diagonal would be n constraints.
func writeCPModel(w io.Writer, p board.Problem) error {
	squares := func(squares []board.Square) string {
		return strings.Join(text.Map(squares, func(s board.Square) string { return fmt.Sprint(s.Row+1, ",", s.Col+1) }), ", ")
	}
	var rising, falling []string
	for _, d := range p.Diagonals {
		if top, _ := d.Ends(p.N); d.Rising {
			rising = append(rising, fmt.Sprint(top.Row+top.Col+2))
		} else {
			falling = append(falling, fmt.Sprint(top.Row-top.Col))
		}
	}
	model := cpModel
	if !p.Rule.Classic() {
		model = cpRuleModel
	}
	_, err := fmt.Fprintf(w, "%s\nn = %d;\nqueens = [%s];\nblocks = [%s];\nrising = {%s};\nfalling = {%s};\n",
		model, p.N, squares(p.Queens), squares(p.Blocked), strings.Join(rising, ", "), strings.Join(falling, ", "))
	if err != nil || p.Rule.Classic() {
		return err
	}
	return writeCPRule(w, p.N, p.Rule)
}
