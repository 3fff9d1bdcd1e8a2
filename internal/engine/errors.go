package engine

// Classed returns an error that keeps its own wording, and is also of a class such as "unsupported".
func Classed(err, class error) error { return classed{err, class} }

type classed struct {
	error
	class error
}

func (c classed) Unwrap() []error { return []error{c.class, c.error} }
