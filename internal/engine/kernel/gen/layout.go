package main

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A layout is the Go declarations that the assembly shares, so that offsets and sizes stand in one place.
type layout struct{ *types.Package }

func readLayout(path string) layout {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, 0)
	if err != nil {
		log.Fatal(err)
	}
	checked, err := new(types.Config).Check("kernel", files, []*ast.File{file}, nil)
	if err != nil {
		log.Fatal(err)
	}
	Package(path)
	return layout{checked}
}

// function starts a function whose signature may name the layout's types.
func function(name, signature string) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
}

func (l layout) constant(name string) int {
	value, _ := constant.Int64Val(l.Scope().Lookup(name).(*types.Const).Val())
	return int(value)
}

// pointer loads a parameter that points to a struct, and returns the addresses of its fields by name.
func (l layout) pointer(parameter, typeName string) func(field string) Mem {
	return l.fields(Load(Param(parameter), GP64()), typeName)
}

func (l layout) size(typeName string) int {
	return int(gotypes.Sizes.Sizeof(l.Scope().Lookup(typeName).Type()))
}

// fields returns the addresses of the fields of the struct that a register points to.
func (l layout) fields(base reg.Register, typeName string) func(field string) Mem {
	fields := slices.Collect(l.Scope().Lookup(typeName).Type().Underlying().(*types.Struct).Fields())
	offsets := gotypes.Sizes.Offsetsof(fields)
	return func(field string) Mem {
		i := slices.IndexFunc(fields, func(v *types.Var) bool { return v.Name() == field })
		return Mem{Base: base, Disp: int(offsets[i])}
	}
}
