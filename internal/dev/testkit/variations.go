package testkit

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/board"
)

// variations has, for each field of board.Problem, changes to that field alone.
// No two of them may state the same problem.
var variations = map[string][]func(*board.Problem){
	"N": {
		func(p *board.Problem) { p.N++ },
	},
	"Queens": {
		func(p *board.Problem) { p.Queens = []board.Square{{Row: 1, Col: 3}} },
		func(p *board.Problem) { p.Queens = []board.Square{{Row: 3, Col: 1}} },
	},
	"Blocked": {
		func(p *board.Problem) { p.Blocked = []board.Square{{Row: 1, Col: 3}} },
		func(p *board.Problem) { p.Blocked = []board.Square{{Row: 3, Col: 1}} },
	},
	"Diagonals": {
		func(p *board.Problem) { p.Diagonals = []board.Diagonal{{Index: 4}} },
		func(p *board.Problem) { p.Diagonals = []board.Diagonal{{Index: 5}} },
		func(p *board.Problem) { p.Diagonals = []board.Diagonal{{Index: 4, Rising: true}} },
	},
	"Rule": {
		func(p *board.Problem) { p.Rule.Piece = Piece("superqueen") },
		func(p *board.Problem) { p.Rule.Piece = Piece("semiqueen+leaper:2,3") },
		func(p *board.Problem) { p.Rule.Torus = true },
		func(p *board.Problem) { p.Rule.Regions = stripes(p.N, 2) },
		func(p *board.Problem) { p.Rule.Regions = stripes(p.N, 3) },
		func(p *board.Problem) { p.Rule = board.PuzzleRule(stripes(p.N, 3)) },
	},
	"Clauses": {
		func(p *board.Problem) {
			p.Clauses = []board.Clause{{Queen: []board.Square{{Row: 1, Col: 3}, {Row: 2, Col: 0}}}}
		},
		func(p *board.Problem) {
			p.Clauses = []board.Clause{{Queen: []board.Square{{Row: 1, Col: 3}}, Empty: []board.Square{{Row: 2, Col: 0}}}}
		},
	},
}

func stripes(n, slope int) *board.Regions {
	numbers := make([]int, n*n)
	for i := range numbers {
		numbers[i] = (i%n + slope*(i/n)) % n
	}
	regions, _ := board.NumberedRegions(n, numbers) // The first row has them all.
	return regions
}

// A Variation is a problem that differs from a plain board in one field.
type Variation struct {
	Name    string
	Problem board.Problem
}

// Variations returns a plain board, and then variations of each of its fields.
// It fails the test if a field of board.Problem has none.
func Variations(t testing.TB) []Variation {
	t.Helper()
	if fields := reflect.TypeFor[board.Rule]().NumField(); fields != 3 {
		t.Fatalf("Rule has %d fields, and testkit's variations know only Piece, Torus and Regions", fields)
	}
	plain := board.Problem{N: 7}
	all := []Variation{{"the plain board", plain}}
	for field := range reflect.TypeFor[board.Problem]().Fields() {
		if len(variations[field.Name]) == 0 {
			t.Fatalf("Problem.%s has no row in testkit's variations, so nothing shows that files keep it", field.Name)
		}
		for i, vary := range variations[field.Name] {
			p := plain
			vary(&p)
			if changed := changedFields(plain, p); !slices.Equal(changed, []string{field.Name}) {
				t.Fatalf("a variation of %s changes %v, want that field alone", field.Name, changed)
			}
			all = append(all, Variation{fmt.Sprintf("variation %d of %s", i+1, field.Name), p})
		}
	}
	return all
}

func changedFields(a, b board.Problem) (names []string) {
	for field, value := range reflect.ValueOf(a).Fields() {
		other := reflect.ValueOf(b).FieldByIndex(field.Index)
		if !reflect.DeepEqual(value.Interface(), other.Interface()) {
			names = append(names, field.Name)
		}
	}
	return names
}

// TellsApart demands that a stored or written form is different for each of the [Variations].
// The form may refuse any of them with an error, but for the plain board.
func TellsApart(t *testing.T, form func(board.Problem) (string, error)) {
	t.Helper()
	seen := map[string]string{}
	for i, v := range Variations(t) {
		text, err := form(v.Problem)
		switch {
		case err != nil && i == 0:
			t.Fatalf("%s is refused: %v", v.Name, err)
		case err != nil:
			t.Logf("%s is refused: %v", v.Name, err)
		case seen[text] != "":
			t.Errorf("%s and %s have the same form, want different ones: %q", seen[text], v.Name, text)
		default:
			seen[text] = v.Name
		}
	}
}

// Keeps demands that each of the [Variations] comes back whole from a round trip, or is refused with an error.
func Keeps(t *testing.T, roundTrip func(board.Problem) (board.Problem, error)) {
	t.Helper()
	TellsApart(t, func(p board.Problem) (string, error) {
		back, err := roundTrip(p)
		if err == nil && !reflect.DeepEqual(back, p) {
			t.Errorf("got back %+v, want %+v", back, p)
		}
		text, _ := json.Marshal(back) // It has only numbers and strings.
		return string(text), err
	})
}
