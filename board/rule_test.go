package board_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestAPieceHasOneName(t *testing.T) {
	for typed, want := range map[string]string{
		"queen": "queen", "Queen+King": "queen", "rook+rider:1,1": "queen", "queen+leaper:3,3+rider:2,2": "queen",
		"queen+leaper:2,1": "superqueen", "super-queen": "superqueen", "superqueen+nightrider": "queen+nightrider",
		"rook+leaper:1,1": "rook+king", "rook+leaper:0,3": "rook", "semiqueen+knight+king+knight": "semiqueen+king+knight",
		"rook+leaper:4,2+rider:1,2": "rook+nightrider", "rook+rider:2,4+knight": "rook+knight+rider:2,4",
	} {
		if piece, err := board.ParsePiece(typed); err != nil || piece.String() != want {
			t.Errorf("%q is %v, %v; want %s", typed, piece, err, want)
		}
	}
	if piece, err := board.ParsePiece(" queen + knight "); err != nil || piece.String() != "superqueen" {
		t.Errorf("with spaces it is %v, %v; want superqueen", piece, err)
	}
	for typed, want := range map[string]string{
		"": "unknown piece", "qeen": "did you mean queen", "knight": "write rook+knight", "queen+": "unknown move", "queen+bishop": "unknown move",
		"rook+leaper": "not a move", "rook+leaper:0,0": "not a move", "rook+rider:1,101": "not a move", "rook+leaper:1,-2": "not a move", "rook+king:1,1": "takes no steps",
	} {
		if _, err := board.ParsePiece(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v, want %q", typed, err, want)
		}
	}
}

func FuzzParsePiece(f *testing.F) {
	f.Add("semiqueen+leaper:2,3+rider:1,4+king")
	f.Fuzz(func(t *testing.T, typed string) {
		if piece, err := board.ParsePiece(typed); err == nil && testkit.Piece(piece.String()).String() != piece.String() {
			t.Errorf("%q is named %v, which reads as another piece", typed, piece)
		}
	})
}

func squaresOf(n int) (squares []board.Square) {
	for i := range n * n {
		squares = append(squares, board.Square{Row: i / n, Col: i % n})
	}
	return squares
}

// Lines, leaps and groups are what engines and models go by, so they must say just what the plain definition does.
func TestGroupsAndFaultsEqualThePlainDefinition(t *testing.T) {
	r := testkit.Random(1)
	for i := range 400 {
		n := 1 + i%9
		p, squares := board.Problem{N: n, Rule: testkit.Rule(r, n)}, squaresOf(n)
		grouped, faulted := map[[2]board.Square]bool{}, map[[2]board.Square]bool{}
		for g := range p.Groups(squares) {
			if g.Exact && g.Lines.Count != n {
				t.Fatalf("%v, n=%d: %d lines are each said to need a queen", p.Rule, n, g.Lines.Count)
			}
			for _, a := range g.Members {
				for _, b := range g.Members {
					grouped[[2]board.Square{squares[a], squares[b]}] = a != b
				}
			}
		}
		for a := range p.AttacksAmong(squares) {
			faulted[[2]board.Square{a.From, a.To}], faulted[[2]board.Square{a.To, a.From}] = true, true
		}
		for _, s := range squares {
			for _, u := range squares {
				if pair, want := [2]board.Square{s, u}, p.Attacks(s, u); grouped[pair] != want || faulted[pair] != want {
					t.Fatalf("%v, n=%d, %v: grouped %v and a fault %v, want %v", p.Rule, n, pair, grouped[pair], faulted[pair], want)
				}
			}
		}
	}
}

func TestTheCheckerEqualsThePlainDefinitionUnderAnyRule(t *testing.T) {
	r, solutions := testkit.Random(2), 0
	for i := range 600 {
		p := testkit.Ruled(r, 1+i%7)
		checker := board.NewChecker(p)
		for range 20 {
			b := board.Board(r.Perm(p.N))
			if r.IntN(10) == 0 { // It then shares a column, or leaves the board.
				b[0] += 2*r.IntN(2) - 1
			}
			solves := b.Solves(p)
			if faults := slices.Collect(p.Faults(b.Queens())); solves != (checker.Check(b) == nil) || solves != (faults == nil) {
				t.Fatalf("%+v, %v: it solves: %v, but the checker says %v and the faults are %v", p, b, solves, checker.Check(b), faults)
			}
			if solves {
				solutions++
			}
		}
	}
	if solutions < 500 {
		t.Errorf("only %d boards were solutions", solutions)
	}
}

func TestAFaultNamesTheMove(t *testing.T) {
	regions, _ := board.NewRegions([][]string{{"a", "a", "a", "b"}, {"c", "c", "a", "b"}, {"c", "c", "d", "d"}, {"c", "d", "d", "d"}})
	for _, c := range []struct {
		rule board.Rule
		to   board.Square
		want string
	}{
		{board.Rule{Piece: testkit.Piece("superqueen")}, board.Square{Row: 1, Col: 2}, "by a knight's move"},
		{board.Rule{Torus: true}, board.Square{Row: 1, Col: 3}, "along wrapped rising diagonal 0"},
		{board.Rule{Piece: testkit.Piece("rook+king"), Torus: true}, board.Square{Row: 1, Col: 3}, "king's move around the torus"},
		{board.PuzzleRule(regions), board.Square{Row: 1, Col: 1}, "touch"},
		{board.PuzzleRule(regions), board.Square{Row: 1, Col: 2}, "two queens in region a"},
	} {
		err := board.Problem{N: 4, Rule: c.rule, Queens: []board.Square{{}, c.to}}.Contradiction()
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %q", c.rule, err, c.want)
		}
	}
}
