package encode

import (
	"github.com/irifrance/gini/inter"
	"github.com/irifrance/gini/z"
)

// NewSink returns a sink, and its first k variables.
func NewSink(to inter.Adder, k int) (*Sink, []z.Lit) {
	s := &Sink{to: to}
	return s, s.fresh(k)
}
