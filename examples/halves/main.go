// Halves is an at-most-one encoding in Go, as an encoder for nqueens:
//
//	go build ./examples/halves
//	nqueens compare 4..9 -s 'sat:*' --encoder 'halves=./halves {n}'
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"strconv"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
)

// halves splits a line in two, and lets a new variable choose the half that may have a queen.
func halves(s *encode.Sink, lits []z.Lit) {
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

func main() {
	flag.Parse()
	n, _ := strconv.Atoi(flag.Arg(0)) // New refuses 0.
	formula, err := encode.New(board.Problem{N: n}, encode.Options{Encoding: encode.Encoding{Name: "halves", AtMostOne: halves}})
	if err == nil {
		err = formula.WriteDIMACS(context.Background(), os.Stdout)
	}
	if err != nil {
		log.Fatal(err)
	}
}
