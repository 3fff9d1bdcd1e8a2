package diagram

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/board"
)

// The limits on a picture, past which a viewer is of no use.
const (
	MaxSize     = 1000
	mostPanels  = 10_000
	mostQueens  = 200_000
	mostAttacks = 1000 // on one board
)

// A Panel is one board of a sheet.
type Panel struct {
	// Problem must be valid. Panels with the same pointer share the drawing of its givens.
	Problem *board.Problem
	Queens  []board.Square
	Label   string
	// ShowFaults marks what keeps the Queens from being a solution, and ShowReach the squares that given queens attack.
	ShowFaults, ShowReach bool
	// Outlined are regions of the Problem to point out.
	Outlined []int
}

// A Sheet lays out boards in rows.
type Sheet struct {
	// Caption is a line of text below the boards. A rule other than the classic one is added to it.
	Caption string

	panels   []Panel
	largest  int
	queens   int
	labelled bool
}

// Takes reports a board that is too large to draw.
func Takes(n int) error {
	if n > MaxSize {
		return fmt.Errorf("a picture stops at n=%d, and this board has %d rows", MaxSize, n)
	}
	return nil
}

// Add adds a panel, unless the sheet is full.
func (s *Sheet) Add(p Panel) error {
	if err := Takes(p.Problem.N); err != nil {
		return err
	}
	queens := max(p.Problem.N, len(p.Queens))
	if len(s.panels) == mostPanels || s.queens+queens > mostQueens {
		return fmt.Errorf("a picture holds at most %d boards of this size; ask for fewer", len(s.panels))
	}
	s.panels = append(s.panels, p)
	s.queens += queens
	s.largest = max(s.largest, p.Problem.N)
	s.labelled = s.labelled || p.Label != ""
	return nil
}

// Len returns the number of panels.
func (s *Sheet) Len() int { return len(s.panels) }

func (s *Sheet) caption() string {
	if len(s.panels) == 0 {
		return s.Caption
	}
	switch rule := s.panels[0].Problem.Rule; {
	case rule.Classic(), strings.Contains(s.Caption, rule.String()):
		return s.Caption
	case s.Caption == "" && rule.Regions != nil && rule.String() == board.PuzzleRule(rule.Regions).String():
		return "one queen per row, column and region; none touch"
	case s.Caption == "":
		return rule.String()
	default:
		return fmt.Sprintf("%s (%v)", s.Caption, rule)
	}
}

// A layout is measured in squares.
type layout struct {
	across                int
	margin, textSize      float64
	pitch, corner, extent Point
}

func (s *Sheet) layout() layout {
	side := float64(s.largest)
	l := layout{across: max(int(math.Ceil(math.Sqrt(float64(len(s.panels))))), 1), margin: max(side/12, 0.6)}
	l.textSize = 0.55 * l.margin
	l.pitch = Point{side + 1.5*l.margin, side + 1.5*l.margin}
	if s.labelled {
		l.pitch.Y += l.margin
	}
	down := (len(s.panels) + l.across - 1) / l.across
	l.extent = Point{float64(l.across)*l.pitch.X + l.margin/2, float64(down)*l.pitch.Y + l.margin/2}
	l.corner = Point{l.margin, l.margin}
	if caption := s.caption(); caption != "" {
		const letterWidth = 0.55 // of the text's size, with some to spare
		width := max(l.extent.X, letterWidth*l.textSize*float64(len(caption))+l.margin)
		l.corner.X += (width - l.extent.X) / 2
		l.extent = Point{width, l.extent.Y + l.margin}
	}
	return l
}

// Size returns that of the sheet in squares, and how many pixels wide a square should be on a screen.
func (s *Sheet) Size() (extent Point, pixels float64) {
	extent = s.layout().extent
	return extent, min(48, max(1200/extent.X, 120/float64(s.largest)))
}

// Paint draws the sheet.
func (s *Sheet) Paint(c Canvas) {
	l := s.layout()
	c.Draw(Shape{Outlines: [][]Point{rectangle(0, 0, l.extent.X, l.extent.Y)}, Fill: white})
	problems := map[*board.Problem]*Part{}
	for i, p := range s.panels {
		if problems[p.Problem] == nil {
			name := "board" + strconv.Itoa(len(problems))
			problems[p.Problem] = &Part{name, func(c Canvas) { paintProblem(c, *p.Problem) }}
		}
		at := Point{l.corner.X + float64(i%l.across)*l.pitch.X, l.corner.Y + float64(i/l.across)*l.pitch.Y}
		c.Place(problems[p.Problem], at)
		c.Place(&Part{Paint: p.paint}, at)
		if side := float64(p.Problem.N); p.Label != "" {
			c.Write(Point{at.X + side/2, at.Y + side + 0.7*l.margin}, l.textSize, p.Label)
		}
	}
	if caption := s.caption(); caption != "" {
		c.Write(Point{l.extent.X / 2, l.extent.Y - l.margin}, l.textSize, caption)
	}
}

// paint draws what the panel adds to its problem.
func (p Panel) paint(c Canvas) {
	if p.ShowReach {
		paintReach(c, *p.Problem)
	}
	if len(p.Outlined) > 0 {
		isOutlined := func(region int) bool { return slices.Contains(p.Outlined, region) }
		paintWarning(c, borders(p.Problem.Rule.Regions, isOutlined), borderWidth)
	}
	given := map[board.Square]bool{}
	for _, q := range p.Problem.Queens {
		given[q] = true
	}
	var onBoard []board.Square
	for _, q := range p.Queens {
		if !q.On(p.Problem.N) {
			continue
		}
		onBoard = append(onBoard, q)
		if !given[q] {
			c.Place(queen, cornerOf(q))
		}
	}
	if p.ShowFaults {
		paintFaults(c, *p.Problem, onBoard)
	}
}
