package sat

import (
	"reflect"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/irifrance/gini"

	"github.com/nqueens/nqueens/internal/engine"
)

// gini has no calls for its counters, its activities or starting afresh, so we reach into its private
// fields. A program that imports us may build another gini. Then there are no internals, and gini runs plainly.

// knownVersion is the release whose fields and traps we know. A test holds go.mod to it.
const knownVersion = "v1.0.1"

// A privateField is one of a part of gini's core.
type privateField struct {
	part, name string
	holds      reflect.Type
}

var (
	conflictsField    = privateField{"Driver", "Conflicts", reflect.TypeFor[int64]()}
	decisionsField    = privateField{"Guess", "guesses", reflect.TypeFor[int64]()}
	propagationsField = privateField{"Trail", "Props", reflect.TypeFor[int64]()}
	activityField     = privateField{"Guess", "heat", reflect.TypeFor[[]float64]()}
)

// isKnownGini is the one test that all reflection stands behind.
var isKnownGini = sync.OnceValue(func() bool {
	return builtVersion() == knownVersion && hasFields(reflect.TypeFor[gini.Gini]())
})

// GiniVersion returns the release of gini in this program.
func GiniVersion() string { return strings.TrimPrefix(builtVersion(), "v") }

// builtVersion takes go.mod's word where a build records no modules, which leaves the test of the fields.
func builtVersion() string {
	info, recorded := debug.ReadBuildInfo()
	if !recorded {
		return knownVersion
	}
	for _, module := range info.Deps {
		if module.Path != reflect.TypeFor[gini.Gini]().PkgPath() {
			continue
		}
		if module.Replace != nil {
			return module.Version + " (replaced)"
		}
		return module.Version
	}
	return knownVersion
}

func hasFields(solver reflect.Type) bool {
	for _, want := range []privateField{conflictsField, decisionsField, propagationsField, activityField} {
		at := reflect.PointerTo(solver)
		for _, name := range []string{"xo", want.part, want.name} {
			if at.Kind() != reflect.Pointer || at.Elem().Kind() != reflect.Struct {
				return false
			}
			field, found := at.Elem().FieldByName(name)
			if !found {
				return false
			}
			at = field.Type
		}
		if at != want.holds {
			return false
		}
	}
	return true
}

// internals are those of a known gini. They may be used only while no search runs.
type internals struct{ g *gini.Gini }

// internalsOf returns nil for a gini that we do not know.
func internalsOf(g *gini.Gini) *internals {
	if !isKnownGini() {
		return nil
	}
	return &internals{g}
}

func (in *internals) field(f privateField) reflect.Value {
	core := reflect.ValueOf(in.g).Elem().FieldByName("xo").Elem()
	return writable(core.FieldByName(f.part).Elem().FieldByName(f.name))
}

func writable(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

func (in *internals) counter(f privateField) engine.Figure {
	return engine.Figure{Count: uint64(in.field(f).Int()), Told: true}
}

func (in *internals) work() engine.Solver {
	return engine.Solver{
		Conflicts: in.counter(conflictsField), Decisions: in.counter(decisionsField), Propagations: in.counter(propagationsField),
	}
}

// activity has a number for each variable. gini decides the highest first.
func (in *internals) activity() []float64 {
	heat, _ := reflect.TypeAssert[[]float64](in.field(activityField))
	return heat
}
