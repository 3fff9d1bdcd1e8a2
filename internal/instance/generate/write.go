package generate

import (
	"fmt"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
)

// File returns an instance from [Spec.Draw] as text. It is laid out exactly like
// the published files of its family, so that whatever reads those reads it. Under another rule it is JSON,
// and a region puzzle is a grid of letters.
func (s Spec) File(p board.Problem) (string, error) {
	f, err := s.family()
	if err != nil {
		return "", err
	}
	if p.Classic() {
		return f.write(p), nil
	}
	form := "json"
	if f.name == Regions {
		form = "grid"
	}
	var file strings.Builder
	err = format.WriteProblem(&file, p, form)
	return file.String(), err
}

func writeCompletion(p board.Problem) string {
	return fmt.Sprintf("letting n =  %d\nletting init =  %s\n", p.N, pairs(p.Queens, func(s board.Square) (int, int) { return s.Row, s.Col }))
}

func writeBlocked(p board.Problem) string {
	return fmt.Sprintf("letting n =  %d\nletting blocks =  %s\n", p.N, pairs(p.Blocked, func(s board.Square) (int, int) { return s.Row + 1, s.Col + 1 }))
}

func writeDiagonals(p board.Problem) string {
	return fmt.Sprintf("n =  %d\nnumdiags =  %d\ndiags =  %s\n", p.N, len(p.Diagonals), pairs(p.Diagonals, func(d board.Diagonal) (int, int) {
		if d.Rising {
			return d.Index, 1
		}
		return d.Index, 0
	}))
}

func pairs[T any](items []T, numbers func(T) (int, int)) string {
	texts := make([]string, len(items))
	for i, item := range items {
		first, second := numbers(item)
		texts[i] = fmt.Sprintf("[%d, %d]", first, second)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
