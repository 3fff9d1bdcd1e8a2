package dimacs

import (
	"encoding/binary"
	"slices"

	"github.com/irifrance/gini/z"
)

// A Model holds the values of a range of variables. Those not mentioned are false.
type Model struct {
	first z.Var
	signs []int8
}

// Value reports whether the literal is true.
func (m Model) Value(lit z.Lit) bool { return (m.signs[lit.Var()-m.first] > 0) == lit.IsPos() }

// Clone returns a copy that outlives the call of found.
func (m Model) Clone() Model { return Model{m.first, slices.Clone(m.signs)} }

// Key is equal for models with the same true variables.
func (m Model) Key() string {
	var key []byte
	for i, sign := range m.signs {
		if sign > 0 {
			key = binary.AppendUvarint(key, uint64(i))
		}
	}
	return string(key)
}
