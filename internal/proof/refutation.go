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
	formula           *Formula
	boards, cnf, drat *numberFile
	seen              map[string]bool
	variables         int // the most that a lemma may use
	literals          []literal
}

// CheckRefutation returns the number of boards, if they are distinct solutions of a valid problem, the formula is
// that problem's with a blocking clause for each, and the lemmas refute it. Progress is told the bytes of lemmas so far.
func CheckRefutation(ctx context.Context, p board.Problem, boards, cnf, drat io.Reader, progress func(read int64)) (int, error) {
	r := &refutation{
		checker: checker{byHash: map[uint64]*clause{}}, formula: NewFormula(p), seen: map[string]bool{},
		boards: newNumberFile(BoardsName, boards), cnf: newNumberFile(FormulaName, cnf), drat: newNumberFile(LemmasName, drat),
	}
	blocking := r.readProblem(ctx)
	refuted := r.cnf.err == nil && r.readLemmas(ctx, progress)
	for refuted && ctx.Err() == nil && r.nextBlocking() != nil {
		continue
	}
	if refuted && r.boards.err == nil && (r.cnf.next() || len(r.seen) != blocking) {
		r.cnf.reject("the formula and its header must have one blocking clause for each of the %d boards, and no more", len(r.seen))
	}
	if err := cmp.Or(ctx.Err(), r.boards.err, r.cnf.err, r.drat.err); err != nil {
		return 0, err
	}
	if !refuted {
		return 0, fmt.Errorf("%w: %s ends before the empty clause", ErrRejected, LemmasName)
	}
	return len(r.seen), nil
}

// readProblem takes in the problem's own clauses, and returns how many more the header promises.
func (r *refutation) readProblem(ctx context.Context) (blocking int) {
	variables, clauses := r.formula.Clauses(func([]int32) {})
	for r.cnf.next() && r.cnf.word == "c" {
		continue
	}
	if r.cnf.word != "p cnf" || len(r.cnf.numbers) != 2 || int(r.cnf.numbers[0]) != variables {
		r.cnf.reject("the header of this problem's formula starts with \"p cnf %d\"", variables)
		return 0
	}
	const extra = 1 << 20 // for a solver that defines variables of its own
	blocking, r.variables = int(r.cnf.numbers[1])-clauses, variables+extra
	r.makeRoom(variables)
	r.formula.Clauses(func(clause []int32) {
		if r.cnf.err = cmp.Or(r.cnf.err, ctx.Err()); r.expect(clause, "the problem's") {
			r.add(literalsOf(nil, clause))
		}
	})
	return blocking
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
func (r *refutation) readLemmas(ctx context.Context, progress func(read int64)) bool {
	for f, steps := r.drat, 1; f.next(); steps++ {
		if steps%4096 == 0 {
			if progress(f.read); ctx.Err() != nil {
				return false
			}
		}
		if f.word == "c" {
			continue
		}
		size := slices.Index(f.numbers, 0)
		if size < 0 || size != len(f.numbers)-1 || f.word == "p cnf" {
			return f.reject("a step is one clause, which ends with 0")
		}
		r.literals = literalsOf(r.literals[:0], f.numbers[:size])
		if size > 0 {
			last := int(slices.Max(r.literals) / 2)
			if last > r.variables {
				return f.reject("variable %d is past the limit of %d", last, r.variables)
			}
			r.makeRoom(last)
		}
		switch {
		case f.word == "d":
			r.remove(r.literals)
		case !r.holds(ctx, r.literals):
			return f.reject("the clause does not follow")
		case size == 0:
			return true
		default:
			r.add(r.literals)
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
