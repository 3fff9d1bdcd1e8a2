// Gen writes the assembly of package kernel. It is a module of its own, which
// keeps avo out of the dependencies of those who use nqueens.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
)

func main() {
	ConstraintExpr("!purego")
	layout := readLayout("../layout.go")
	counts := bitCounts()
	for _, set := range []instructions{newAVX2(), avx512{}} {
		step(set, layout, "step"+set.name(), 2, false)
		extend(set, layout, "extend"+set.name(), false)
		extend(set, layout, "finish"+set.name(), true)
		expand(set, layout)
		end(set, layout)
		weigh(set)
		clashesDirect(set)
		clashesSliced(set, counts)
		for ahead := 1; ahead <= layout.constant("MaxAhead"); ahead++ {
			step(set, layout, fmt.Sprintf("last%sx%d", set.name(), ahead), ahead, true)
		}
	}
	narrow(layout)
	Generate()
}
