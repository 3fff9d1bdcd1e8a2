package encode

import (
	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/dimacs"
)

// A Projection is the comment that tells a model counter which variables are
// squares, so that it counts boards and not models. No one spelling suits every reader.
type Projection string

// The projections.
const (
	ProjectInd   Projection = "ind"   // "c ind", for CryptoMiniSat
	ProjectShow  Projection = "show"  // "c p show", of the model counting competition
	ProjectClasp Projection = "clasp" // "c project", for clasp --parse-ext --project
	ProjectNone  Projection = "none"
)

// A projectionLine is where a Projection goes, and its first words. drat-trim takes a comment that
// comes between the header and the last clause for an empty clause, but clasp looks nowhere else.
type projectionLine struct{ afterHeader, atEnd string }

func (p Projection) line() (line projectionLine, known bool) {
	line, known = map[Projection]projectionLine{
		ProjectInd:   {atEnd: "ind"},
		ProjectShow:  {atEnd: "p show"},
		ProjectClasp: {afterHeader: "project"},
		ProjectNone:  {},
	}[p]
	return line, known
}

// OneModelPerBoard reports whether the squares are known to decide all other
// variables, as under [Pairwise] and [Commander]. Such a formula needs no [Projection].
func (f *Formula) OneModelPerBoard() bool { return f.aux == f.decided && f.numbering.Literals == nil }

func (n *Numbering) project(w *dimacs.Writer, words string) {
	if words == "" {
		return
	}
	variables := text.Map(n.Variables(), func(v z.Var) int { return int(v) })
	w.Comment(words, append(variables, 0)...)
}
