package proof

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// ErrRejected is wrapped by the error for a proof that does not hold.
var ErrRejected = errors.New("the proof does not hold")

// A refutation is being checked. Its blocking clauses are read only as its lemmas
// need them, since they would slow every step down, and a clause too few lets nothing wrong pass.
type refutation struct {
	checker
	formula     *Formula
	boards, cnf *numberFile
	drat        stepReader
	seen        map[string]bool
	found       func(columns []int32)
	clauses     int // by the formula's header
	variables   int // the most that a lemma may use
}

// checkRefutation returns nil if the boards are distinct solutions of a valid problem, the formula is that problem's
// with a blocking clause for each, and the lemmas refute it. It passes on each board once.
func checkRefutation(ctx context.Context, p board.Problem, boards, cnf, drat io.Reader, found func(columns []int32)) error {
	steps, head, err := newStepReader(drat)
	if err != nil {
		return err
	}
	r := &refutation{
		checker: checker{byHash: map[uint64]*clause{}}, formula: NewFormula(p), seen: map[string]bool{}, found: found,
		boards: newNumberFile(BoardsName, boards), cnf: newNumberFile(FormulaName, cnf), drat: steps,
	}
	blocking := r.readFormula(ctx)
	refuted := r.cnf.err == nil && r.readLemmas(ctx)
	for refuted && ctx.Err() == nil && r.nextBlocking() != nil {
		continue
	}
	if refuted && r.boards.err == nil && (r.cnf.next() || len(r.seen) != blocking) {
		r.cnf.reject("the formula and its header must have one blocking clause for each of the %d boards, and no more", len(r.seen))
	}
	if err := cmp.Or(ctx.Err(), r.boards.err, r.cnf.err); err != nil || refuted {
		return err
	}
	if name := foreignFormat(head, r.clauses); name != "" {
		return fmt.Errorf("%s is %s, and only DRAT is checked, as text or binary: have the solver write that", LemmasName, name)
	}
	return cmp.Or(r.drat.fault(), fmt.Errorf("%w: %s ends before the empty clause", ErrRejected, LemmasName))
}

// readFormula takes in the problem's own clauses, and returns how many more the header promises.
func (r *refutation) readFormula(ctx context.Context) (blocking int) {
	variables, clauses := r.formula.Clauses(func([]int32) {})
	for r.cnf.next() && r.cnf.word == "c" {
		continue
	}
	if r.cnf.word != "p cnf" || len(r.cnf.numbers) != 2 || int(r.cnf.numbers[0]) != variables {
		r.cnf.reject("the header of this problem's formula starts with \"p cnf %d\"", variables)
		return 0
	}
	const extra = 1 << 20 // for a solver that defines variables of its own
	r.clauses, r.variables = int(r.cnf.numbers[1]), variables+extra
	r.makeRoom(variables)
	r.formula.Clauses(func(clause []int32) {
		if r.cnf.err = cmp.Or(r.cnf.err, ctx.Err()); r.expect(clause, "the problem's") {
			r.add(literalsOf(nil, clause))
		}
	})
	return r.clauses - clauses
}

func (r *refutation) expect(clause []int32, whose string) bool {
	f := r.cnf
	if f.next() && f.word == "" && len(f.numbers) == len(clause)+1 && f.numbers[len(clause)] == 0 && slices.Equal(f.numbers[:len(clause)], clause) {
		return true
	}
	return f.err == nil && f.reject("%s next clause is %.80s", whose, fmt.Sprint(clause))
}

// nextBlocking checks a board and its clause. It returns nil at the end or at a fault.
func (r *refutation) nextBlocking() []int32 {
	for r.boards.next() {
		clause, err := r.formula.Blocking(make([]int32, 0, r.formula.N), r.boards.numbers)
		key := make([]byte, 0, 64)
		for _, col := range r.boards.numbers {
			key = binary.AppendUvarint(key, uint64(col))
		}
		switch {
		case err != nil || r.boards.word != "":
			r.boards.reject("%w", cmp.Or(err, errors.New("this is no board")))
		case r.seen[string(key)]:
			r.boards.reject("the board is there twice")
		case !r.expect(clause, fmt.Sprintf("by line %d of %s, the", r.boards.lines.Number(), BoardsName)):
			return nil
		default:
			r.seen[string(key)] = true
			r.found(r.boards.numbers)
			return clause
		}
	}
	return nil
}

func literalsOf(room []literal, numbers []int32) []literal {
	for _, x := range numbers {
		room = append(room, literal(max(2*x, 1-2*x)))
	}
	return room
}

// readLemmas reports whether each step holds, up to the empty clause.
func (r *refutation) readLemmas(ctx context.Context) bool {
	var s step
	for steps := 1; r.drat.next(&s); steps++ {
		if steps%4096 == 0 && ctx.Err() != nil {
			return false
		}
		if len(s.literals) > 0 {
			last := int(slices.Max(s.literals) / 2)
			if last > r.variables {
				return r.drat.reject("variable %d is past the limit of %d", last, r.variables)
			}
			r.makeRoom(last)
		}
		switch {
		case s.deletes:
			r.remove(s.literals)
		case !r.holds(ctx, s.literals):
			return r.drat.reject("the clause does not follow")
		case len(s.literals) == 0:
			return true
		default:
			r.add(s.literals)
		}
	}
	return false
}

func (r *refutation) holds(ctx context.Context, lemma []literal) bool {
	for !r.follows(lemma) {
		clause := r.nextBlocking()
		if clause == nil || ctx.Err() != nil { // Only now are all the clauses there, as this test needs.
			return cmp.Or(ctx.Err(), r.boards.err, r.cnf.err) == nil && r.isRedundant(lemma)
		}
		r.add(literalsOf(nil, clause))
	}
	return true
}
