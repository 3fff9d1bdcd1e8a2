package strategy

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/sat/formula"
)

// customEncoding names an AtMostOne from the options.
const customEncoding = "custom"

// Formula returns the very formula that a SAT solver is given to solve p. The solver need not be installed.
func Formula(ctx context.Context, p board.Problem, o Options) (*encode.Formula, error) {
	o.Strategy = cmp.Or(o.Strategy, Gini)
	q := request{problem: p, options: o, goal: Solve, division: whole}.withClausesAsOptions()
	o = q.options
	if err := o.validateFor(q.problem, Solve); err != nil {
		return nil, err
	}
	spec, _ := o.Strategy.parse(o.Added) // It has been validated.
	if !spec.can.Has(SolvesCNF) {
		return nil, unsupportedf("strategy %s has no formula: it is not a SAT solver", spec.name)
	}
	if err := spec.sat.encoderInstalled(); err != nil {
		return nil, err
	}
	maker := spec.sat.formulas(q)
	maker.Options.Clauses = maker.Options.Clauses[len(p.Clauses):] // These stay with the problem, so that its file states them.
	var made *encode.Formula
	err := maker.Takes(p)
	if err == nil {
		made, err = maker.Make(ctx, p, func(*encode.Formula) error { return nil })
	}
	if errors.Is(err, encode.ErrTooLarge) {
		return nil, engine.Classed(err, ErrUnsupported)
	}
	return made, err
}

func (o satOptions) formulas(q request) *formula.Maker {
	options := encode.Options{
		Encoding: o.encoding, Shuffle: !o.rows, Seed: q.options.Seed, Full: o.full, Lean: o.lean, Lex: o.lexSymmetries(q),
		Clauses: slices.Concat(q.options.Clauses, imageClauses(q.options.Symmetry, q.problem.N)),
	}
	if q.options.AtMostOne != nil {
		options.Encoding = encode.Encoding{Name: customEncoding, AtMostOne: q.options.AtMostOne}
	}
	return &formula.Maker{Options: options, Encoder: o.encoder}
}

// lexSymmetries returns those of the lex-leader clauses, or nil. Numbered tasks have used them up already.
func (o satOptions) lexSymmetries(q request) []board.Symmetry {
	if !o.lex || len(q.options.Clauses) > 0 || q.division == inTasks {
		return nil
	}
	return q.problem.Symmetries()
}

// imageClauses say that a queen needs its image under a turn.
func imageClauses(turn board.Symmetry, n int) (clauses []encode.Clause) {
	if turn == board.Identity {
		return nil
	}
	for i := range n * n {
		square := board.Square{Row: i / n, Col: i % n}
		clauses = append(clauses, encode.Clause{Empty: []board.Square{square}, Queen: []board.Square{turn.Square(square, n)}})
	}
	return clauses
}

// withLexImages gives back the boards that lex-leader clauses, if any, keep from an engine.
func withLexImages(e engine.Engine, maker *formula.Maker) engine.Engine {
	if lex := maker.Options.Lex; lex != nil {
		return engine.WithImages(e, lex)
	}
	return e
}
