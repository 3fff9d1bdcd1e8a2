package strategy

// Unique reports whether the user asked for classes, even if each has but one board.
func (r *Recipe) Unique() bool { return r.options.Unique }
