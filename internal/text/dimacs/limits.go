package dimacs

import "fmt"

// The limits on the clauses that a user adds to a problem, which are all held in memory.
const (
	MaxClauses  = 1_000_000
	MaxLiterals = 10_000_000
)

// CheckSize reports numbers that are past those limits.
func CheckSize(clauses, literals int) error {
	if clauses > MaxClauses || literals > MaxLiterals {
		return fmt.Errorf("a problem may have at most %d clauses, with %d literals in all", MaxClauses, MaxLiterals)
	}
	return nil
}
