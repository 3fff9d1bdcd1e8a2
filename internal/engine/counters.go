package engine

import "time"

// Counters are what engines have done. A group is nil if it does not apply to them.
type Counters struct {
	Tree     *Tree
	Formulas *Formulas
	Solver   *Solver
	Blocking *Blocking
	Program  *Program
}

// A Tree is the work of a native search.
type Tree struct {
	Nodes  uint64
	Levels []uint64 // the nodes by their number of queens, if the engine tells them apart
}

// Formulas is the sizes of the formulas that were made, and the time that went on making them.
type Formulas struct {
	Variables, Clauses uint64
	Time               time.Duration
}

// Solver is the work of a SAT solver.
type Solver struct{ Conflicts, Decisions, Propagations Figure }

// Add takes in more work.
func (s *Solver) Add(more Solver) {
	s.Conflicts.Add(more.Conflicts)
	s.Decisions.Add(more.Decisions)
	s.Propagations.Add(more.Propagations)
}

// Program is the work of a whole outside program.
type Program struct {
	Nodes, Failures Figure
	// Modelling is the time of writing its files, and of its own grounding or flattening if it tells that.
	Modelling time.Duration
}

// Add takes in more work.
func (p *Program) Add(more Program) {
	p.Nodes.Add(more.Nodes)
	p.Failures.Add(more.Failures)
	p.Modelling += more.Modelling
}

// EncodeTime returns the time that went on formulas and models, summed over threads, and whether any was made.
func (c Counters) EncodeTime() (sum time.Duration, applies bool) {
	if c.Formulas != nil {
		sum = c.Formulas.Time
	}
	if c.Program != nil {
		sum += c.Program.Modelling
	}
	return sum, c.Formulas != nil || sum > 0
}

// A Figure is a count that an outside solver may not tell, or not exactly.
type Figure struct {
	Count       uint64
	Told, Vague bool
}

// Add takes in one more part of a sum.
func (f *Figure) Add(part Figure) {
	*f = Figure{f.Count + part.Count, f.Told || part.Told, f.Vague || part.Vague}
}

// Exact returns the count, or nil if it is not known.
func (f Figure) Exact() *uint64 {
	if !f.Told || f.Vague {
		return nil
	}
	return &f.Count
}

// Blocking is the size of the blocking clauses.
type Blocking struct{ Clauses, Literals uint64 }

// Group returns a group of counters to add to, which from then on applies.
func Group[G Tree | Formulas | Solver | Blocking | Program](group **G) *G {
	if *group == nil {
		*group = new(G)
	}
	return *group
}
