// Gen writes the assembly of package kernel. It is a module of its own, which
// keeps avo out of the dependencies of those who use nqueens.
package main

import (
	. "github.com/mmcloughlin/avo/build"
)

func main() {
	ConstraintExpr("!purego")
	layout := readLayout("../layout.go")
	counts := bitCounts()
	for _, set := range []instructions{newAVX2(), avx512{}} {
		step(set, layout, stepForm{ahead: 2})
		step(set, layout, stepForm{ahead: 2, knights: true})
		extend(set, layout, "extend"+set.name(), false)
		extend(set, layout, "finish"+set.name(), true)
		expand(set, layout)
		transposeTables(set)
		dot(set)
		clashesDirect(set)
		clashesSliced(set, counts)
		for ahead := 1; ahead <= layout.constant("MaxAhead"); ahead++ {
			step(set, layout, stepForm{ahead: ahead, cover: true})
			step(set, layout, stepForm{ahead: ahead, cover: true, knights: true})
		}
	}
	narrow(layout)
	deal(layout)
	finishPairsAVX2(layout, counts)
	finishPairsAVX512(layout)
	widenTwins()
	widen(layout)
	Generate()
}
