package nqueens_test

import (
	"context"
	"fmt"
	"log"

	"github.com/irifrance/gini"
	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
)

func ExampleSolve() {
	b, err := nqueens.Solve(context.Background(), board.Problem{N: 8}, nqueens.Options{})
	fmt.Println(b, err)
	_, err = nqueens.Solve(context.Background(), board.Problem{N: 3}, nqueens.Options{})
	fmt.Println(err)
	// Output:
	// 0 4 7 5 2 6 1 3 <nil>
	// no solution exists
}

// Nauck's puzzle of 1850 has two queens already placed.
func ExampleAll() {
	p := board.Problem{N: 8, Queens: []board.Square{{Row: 4, Col: 1}, {Row: 3, Col: 3}}}
	for b, err := range nqueens.All(context.Background(), p, nqueens.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(b)
	}
	// Output:
	// 4 0 7 3 1 6 2 5
	// 4 6 0 3 1 7 5 2
}

// The SAT solver counts, and a native engine confirms that it finds the same set of boards.
func ExampleCount() {
	total, err := nqueens.Count(context.Background(), board.Problem{N: 10}, nqueens.Options{Strategy: "sat", Check: true})
	fmt.Println(total, err)
	// Output: 724 <nil>
}

// Packages encode and decode work with gini, or a solver of your own, directly.
func Example_encodeAndDecode() {
	formula, err := encode.New(board.Problem{N: 4, Blocked: []board.Square{{Row: 0, Col: 1}}}, encode.Options{})
	if err != nil {
		log.Fatal(err)
	}
	solver := gini.NewVc(formula.Variables(), formula.Clauses())
	if err := formula.AddTo(context.Background(), solver); err != nil {
		log.Fatal(err)
	}
	if solver.Solve() == 1 {
		fmt.Println(decode.New(formula.Numbering()).Board(solver))
	}
	// Output: 2 0 3 1 <nil>
}

// An at-most-one encoding and a clause of your own get the blocking loop and the cross-check.
func Example_ownEncoding() {
	// Split the line in two, and let a new variable choose the half that may have a queen.
	var halves encode.AtMostOne
	halves = func(s *encode.Sink, lits []z.Lit) {
		if len(lits) < 2 {
			return
		}
		side := s.Fresh()
		for _, half := range [][]z.Lit{lits[:len(lits)/2], lits[len(lits)/2:]} {
			for _, lit := range half {
				s.Clause(lit.Not(), side)
			}
			halves(s, half)
			side = side.Not()
		}
	}
	inATopCorner := encode.Clause{Queen: []board.Square{{Row: 0, Col: 0}, {Row: 0, Col: 7}}}

	options := nqueens.Options{AtMostOne: halves, Clauses: []encode.Clause{inATopCorner}, Check: true}
	fmt.Println(nqueens.Count(context.Background(), board.Problem{N: 8}, options))
	// Output: 8 <nil>
}

func ExampleSample() {
	p := board.Problem{N: 100}
	for b, err := range nqueens.Sample(context.Background(), p, 2, nqueens.SampleOptions{Seed: 7}) {
		fmt.Println(b[:5], err)
	}
	// Output:
	// 16 31 76 83 10 <nil>
	// 95 68 70 73 61 <nil>
}

func ExampleEstimate() {
	e, err := nqueens.Estimate(context.Background(), board.Problem{N: 40}, nqueens.EstimateOptions{Moves: 5_000_000})
	fmt.Printf("%.2g, from %.2g to %.2g %v\n", e.Solutions, e.Low, e.High, err)
	// Output: 7.8e+31, from 6.1e+31 to 1e+32 <nil>
}
