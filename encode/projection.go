package encode

import "github.com/nqueens/nqueens/internal/text/dimacs"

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
func (f *Formula) OneModelPerBoard() bool { return f.aux == f.decided }

func (n *Numbering) project(w *dimacs.Writer, words string) {
	if words == "" {
		return
	}
	variables := make([]int, len(n.Squares)+1) // The last stays 0.
	for i := range n.Squares {
		variables[i] = n.lit(i).Dimacs()
	}
	w.Comment(words, variables...)
}
