package contract

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/nqueens/nqueens"

func TestAPI(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles every package")
	}
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, module+"/...")
	if err != nil || packages.PrintErrors(all) > 0 {
		t.Fatal("the packages do not load:", err)
	}
	var lines []string
	for _, p := range all {
		if p.Name == "main" || strings.Contains(p.PkgPath, "/internal/") {
			continue
		}
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describe(p.Name+"."+name, object)...)
			}
		}
	}
	for _, line := range lines {
		if strings.Contains(line, "/internal/") {
			t.Errorf("users cannot name this type: %s", line)
		}
	}
	keep(t, "api.txt", lines)
}

func describe(name string, object types.Object) (lines []string) {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprint(name, " const ", spell(object.Type()), " = ", object.Val())}
	case *types.Var:
		return []string{name + " var " + spell(object.Type())}
	case *types.Func:
		return []string{name + " " + spell(object.Type())}
	}
	shape := spell(object.Type().Underlying())
	transparent := true
	if fields, ok := object.Type().Underlying().(*types.Struct); ok {
		shape = "struct"
		for field := range fields.Fields() {
			if transparent = transparent && field.Exported(); field.Exported() {
				lines = append(lines, name+"."+field.Name()+" field "+spell(field.Type()))
			}
		}
	}
	if transparent && types.Comparable(object.Type()) {
		lines = append(lines, name+" is comparable")
	}
	for receiver, t := range map[string]types.Type{"value": object.Type(), "pointer": types.NewPointer(object.Type())} {
		for method := range types.NewMethodSet(t).Methods() {
			if method.Obj().Exported() {
				lines = append(lines, fmt.Sprint(name, ".", method.Obj().Name(), " on a ", receiver, " ", spell(method.Type())))
			}
		}
	}
	return append(lines, name+" type "+shape)
}

// spell leaves out the names of a function's parameters, which no caller depends on.
func spell(t types.Type) string {
	if f, ok := t.(*types.Signature); ok {
		unnamed := func(named *types.Tuple) *types.Tuple {
			vars := slices.Collect(named.Variables())
			for i, v := range vars {
				vars[i] = types.NewParam(0, nil, "", v.Type())
			}
			return types.NewTuple(vars...)
		}
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return types.TypeString(t, func(p *types.Package) string {
		if strings.Contains(p.Path(), "/internal/") {
			return p.Path()
		}
		return p.Name()
	})
}
