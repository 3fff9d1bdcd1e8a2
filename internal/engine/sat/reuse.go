package sat

import (
	"reflect"
	"strings"
	"unsafe"

	"github.com/irifrance/gini"
)

// A reusable is a small gini that can be made as new. Making one for each cube,
// and collecting it, would take a fifth of a count. gini has no call for this,
// so we note all that a new one holds, and write that back. It is only for a known gini.
type reusable struct {
	*gini.Gini
	undo []func()
}

// The most that a reusable takes. Clauses that come later may outgrow it.
const reusableVariables, reusableClauses = quickSquares, 1000

func newReusable() *reusable {
	r := &reusable{Gini: gini.NewVc(reusableVariables, reusableClauses)}
	r.note(reflect.ValueOf(r.Gini), map[unsafe.Pointer]bool{})
	return r
}

func (r *reusable) note(v reflect.Value, seen map[unsafe.Pointer]bool) {
	switch v.Kind() {
	case reflect.Pointer:
		// A pointer to another package's type, such as a time zone, leads to memory that is shared.
		if v.IsNil() || seen[v.UnsafePointer()] || !strings.HasPrefix(v.Type().Elem().PkgPath(), reflect.TypeFor[gini.Gini]().PkgPath()) {
			return
		}
		seen[v.UnsafePointer()] = true
		now, asNew := v.Elem(), reflect.New(v.Type().Elem()).Elem()
		asNew.Set(now)
		r.undo = append(r.undo, func() { now.Set(asNew) })
		r.note(now, seen)
	case reflect.Struct:
		for _, field := range v.Fields() {
			r.note(writable(field), seen)
		}
	case reflect.Slice:
		now := v.Slice(0, v.Len())
		if v.Type().Elem().Kind() == reflect.Slice { // The watch lists start empty, and keep the room that they gain.
			r.undo = append(r.undo, func() {
				for i := range now.Len() {
					now.Index(i).SetLen(0)
				}
			})
		} else if v.Len() > 0 {
			asNew := reflect.AppendSlice(reflect.Zero(v.Type()), now)
			r.undo = append(r.undo, func() { reflect.Copy(now, asNew) })
		}
	}
}

// renewed may be called only while no search runs.
func (r *reusable) renewed() *gini.Gini {
	for _, undo := range r.undo {
		undo()
	}
	return r.Gini
}
