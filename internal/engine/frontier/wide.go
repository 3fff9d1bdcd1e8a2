package frontier

import (
	"math/big"
	"math/bits"
)

// A wide is a count of 128 bits. It cannot overflow, since the permutations of maxLeft queens take 108.
type wide struct{ high, low uint64 }

const wideBytes = 16

func (w wide) plus(v wide) wide {
	low, carry := bits.Add64(w.low, v.low, 0)
	high, _ := bits.Add64(w.high, v.high, carry)
	return wide{high, low}
}

func (w wide) big() *big.Int {
	total := new(big.Int).SetUint64(w.high)
	return total.Lsh(total, 64).Add(total, new(big.Int).SetUint64(w.low))
}
