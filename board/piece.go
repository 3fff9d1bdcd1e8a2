package board

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// MaxStep is the most rows or columns that one step of a move may cross.
const MaxStep = 100

// A Move is a step of so many rows down and columns to the right, and the opposite step.
// One that Rides may be repeated any number of times. Nothing stands in a piece's way.
type Move struct {
	Down, Across int // Down is at least 1
	Rides        bool
}

// A Piece says which squares a queen attacks. Every piece has the moves of a rook. The zero value is the queen of chess.
type Piece struct {
	name  string // in its one canonical form, or "" for the queen
	moves []Move
}

// A gait is a step of a rows and b columns in all eight directions, with 0 < a ≤ b.
type gait struct {
	a, b  int
	rides bool
}

type namedGait struct {
	name string
	gait
}

// A king's straight steps are a rook's, so only its diagonal ones count.
func namedGaits() []namedGait {
	return []namedGait{{"king", gait{1, 1, false}}, {"knight", gait{1, 2, false}}, {"nightrider", gait{1, 2, true}}}
}

// PieceNames lists what the text of a piece may start with.
func PieceNames() []string { return []string{"queen", "rook", "semiqueen", "superqueen"} }

// ParsePiece reads one of [PieceNames], and any further moves after plus signs: king, knight, nightrider,
// leaper:A,B or rider:A,B. A semiqueen is a rook that also attacks along rising diagonals, and a superqueen is queen+knight.
func ParsePiece(s string) (Piece, error) {
	words := strings.Split(strings.Join(strings.Fields(strings.ToLower(s)), ""), "+")
	base, err := suggest.Name("piece", strings.ReplaceAll(words[0], "-", ""), PieceNames()...)
	if err != nil {
		if _, notAMove := parseGait(words[0]); notAMove == nil {
			err = fmt.Errorf("%s is a move, and every piece has a rook's moves too; write rook+%[1]s or queen+%[1]s", words[0])
		}
		return Piece{}, err
	}
	if base == "superqueen" {
		base, words = "queen", append(words, "knight")
	}
	var gaits []gait
	for _, word := range words[1:] {
		g, err := parseGait(word)
		switch {
		case err != nil:
			return Piece{}, err
		case g == gait{1, 1, true}:
			base = "queen"
		case g.a > 0: // Any other stays in its row or column.
			gaits = append(gaits, g)
		}
	}
	return newPiece(base, gaits), nil
}

func parseGait(word string) (gait, error) {
	kind, steps, hasSteps := strings.Cut(word, ":")
	kind, err := suggest.Name("move", kind, "knight", "king", "nightrider", "leaper", "rider")
	if err != nil {
		return gait{}, err
	}
	for _, named := range namedGaits() {
		if named.name == kind && hasSteps {
			return gait{}, fmt.Errorf("the move %s takes no steps; leaper:A,B and rider:A,B do", kind)
		}
		if named.name == kind {
			return named.gait, nil
		}
	}
	first, second, _ := strings.Cut(steps, ",")
	a, errA := strconv.Atoi(first)
	b, errB := strconv.Atoi(second)
	if cmp.Or(errA, errB) != nil || min(a, b) < 0 || max(a, b) < 1 || max(a, b) > MaxStep {
		return gait{}, fmt.Errorf("%s is not a move: write %s:A,B with steps from 0 to %d, not both 0", text.Quote(word), kind, MaxStep)
	}
	return gait{min(a, b), max(a, b), kind == "rider"}, nil
}

// newPiece drops the gaits that others include, so that a piece has one name however it was written.
func newPiece(base string, gaits []gait) Piece {
	slices.SortFunc(gaits, func(g, h gait) int { return cmp.Or(g.a-h.a, g.b-h.b, cmp.Compare(g.String(), h.String())) })
	gaits = slices.Compact(gaits)
	p, all := Piece{name: base}, gaits
	switch base {
	case "queen":
		p.moves, all = queenMoves(), append(slices.Clip(gaits), gait{1, 1, true})
	case "semiqueen":
		p.moves = queenMoves()[:1]
	}
	for _, g := range gaits {
		if !slices.ContainsFunc(all, func(other gait) bool { return other != g && other.includes(g) }) {
			p.name, p.moves = p.name+"+"+g.String(), append(p.moves, g.moves()...)
		}
	}
	switch p.name {
	case "queen":
		return Piece{}
	case "queen+knight":
		p.name = "superqueen"
	}
	return p
}

func queenMoves() []Move { return []Move{{1, -1, true}, {1, 1, true}} }

func (g gait) includes(other gait) bool {
	return g.rides && other.a%g.a == 0 && other.a/g.a*g.b == other.b
}

func (g gait) moves() []Move {
	moves := []Move{{g.a, -g.b, g.rides}, {g.a, g.b, g.rides}}
	if g.a != g.b {
		moves = append(moves, Move{g.b, -g.a, g.rides}, Move{g.b, g.a, g.rides})
	}
	return moves
}

func (g gait) String() string {
	for _, named := range namedGaits() {
		if named.gait == g {
			return named.name
		}
	}
	if g.rides {
		return fmt.Sprintf("rider:%d,%d", g.a, g.b)
	}
	return fmt.Sprintf("leaper:%d,%d", g.a, g.b)
}

// String returns the piece's one name, which [ParsePiece] reads.
func (p Piece) String() string { return cmp.Or(p.name, "queen") }

// Moves returns those that the piece has beyond a rook's.
func (p Piece) Moves() []Move {
	if p.name == "" {
		return queenMoves()
	}
	return slices.Clone(p.moves)
}

// HasDiagonals reports whether the piece has all the moves of a queen.
func (p Piece) HasDiagonals() bool {
	return p.name == "" || slices.Contains(p.moves, Move{1, 1, true})
}

// MarshalText writes the name.
func (p Piece) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText is [ParsePiece].
func (p *Piece) UnmarshalText(name []byte) (err error) {
	*p, err = ParsePiece(string(name))
	return err
}

// String names the kind of the move as [ParsePiece] does, or else its diagonal.
func (m Move) String() string {
	switch m {
	case Move{1, -1, true}:
		return "rising diagonal"
	case Move{1, 1, true}:
		return "falling diagonal"
	}
	across := max(m.Across, -m.Across)
	return gait{min(m.Down, across), max(m.Down, across), m.Rides}.String()
}

// image returns the move that a symmetry makes of m.
func (m Move) image(y Symmetry) Move {
	step := y.Square(Square{m.Down, m.Across}, 1) // On a board of size 1, a flip only changes the sign.
	if step.Row < 0 {
		return Move{-step.Row, -step.Col, m.Rides}
	}
	return Move{step.Row, step.Col, m.Rides}
}
