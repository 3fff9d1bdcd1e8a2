package prover

import (
	"bufio"
	"strconv"
)

// lemmas writes a search as DRAT. A lemma says that some choices cannot all stand, and replaces those that were
// written below it. So what a checker must hold, and we too, is bounded by the depth. A nil one writes nothing.
type lemmas struct {
	to       *bufio.Writer
	choices  []byte // as the start of a clause
	standing []byte // the lines that will delete the lemmas which are still needed
}

// A scope is how things stood before a choice.
type scope struct{ choices, standing int }

func (l *lemmas) assume(x int32) (before scope) {
	if l != nil {
		before, l.choices = scope{len(l.choices), len(l.standing)}, appendLiteral(l.choices, -x)
	}
	return before
}

// conclude denies the choices, takes the last one back, and reports whether writing has gone well.
func (l *lemmas) conclude(before scope) bool {
	if l == nil {
		return true
	}
	_, _ = l.to.Write(append(l.choices, "0\n"...))
	_, err := l.to.Write(l.standing[before.standing:])
	l.standing = append(append(append(l.standing[:before.standing], "d "...), l.choices...), "0\n"...)
	l.choices = l.choices[:before.choices]
	return err == nil
}

// use notes a blocking clause, which can go with the lemmas beside it.
func (l *lemmas) use(clause []int32) {
	if l != nil {
		l.standing = appendClause(append(l.standing, "d "...), clause)
	}
}

func appendLiteral(text []byte, x int32) []byte {
	return append(strconv.AppendInt(text, int64(x), 10), ' ')
}

func appendClause(text []byte, clause []int32) []byte {
	for _, x := range clause {
		text = appendLiteral(text, x)
	}
	return append(text, "0\n"...)
}
