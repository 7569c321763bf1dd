package script

import (
	"reflect"

	"github.com/dop251/goja/ast"
)

// walk visits every node under v. The parser has no visitor, but it bounds the tree's depth.
func walk(v reflect.Value, visit func(ast.Node)) {
	switch v.Kind() {
	case reflect.Pointer:
		if n, ok := v.Interface().(ast.Node); ok && !v.IsNil() {
			visit(n)
		}
		walk(v.Elem(), visit)
	case reflect.Interface:
		walk(v.Elem(), visit)
	case reflect.Slice:
		for i := range v.Len() {
			walk(v.Index(i), visit)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Name != "DeclarationList" { // that one repeats the body's nodes
				walk(value, visit)
			}
		}
	default:
	}
}

// computed returns the first part of an expression that is not made of literals, or nil.
func computed(e ast.Expression) (found ast.Node) {
	walk(reflect.ValueOf(e), func(n ast.Node) {
		switch n.(type) {
		case *ast.ObjectLiteral, *ast.ArrayLiteral, *ast.PropertyKeyed, *ast.StringLiteral, *ast.NumberLiteral, *ast.BooleanLiteral,
			*ast.NullLiteral, *ast.TemplateLiteral, *ast.TemplateElement, *ast.UnaryExpression, *ast.BinaryExpression:
		default:
			if found == nil {
				found = n
			}
		}
	})
	return found
}

// constant returns the text of a string that is spelled out.
func constant(n ast.Node) (string, bool) {
	switch n := n.(type) {
	case *ast.StringLiteral:
		return n.Value.String(), true
	case *ast.TemplateLiteral:
		if len(n.Elements) == 1 {
			return n.Elements[0].Parsed.String(), true
		}
	}
	return "", false
}

// A Nest is a name that a script may pass to workflow().
type Nest struct {
	Name string
	Line int // of the call that spells it out; 0 for a string that only might reach one
}

// Nests lists the scripts that this one may call. When some call computes its
// name, every string in the script is a candidate.
func (p *Program) Nests() []Nest {
	var certain, possible []Nest
	dynamic := false
	walk(reflect.ValueOf(p.body), func(n ast.Node) {
		if text, ok := constant(n); ok {
			possible = append(possible, Nest{Name: text})
		}
		call, ok := n.(*ast.CallExpression)
		if !ok || len(call.ArgumentList) == 0 {
			return
		}
		if callee, ok := call.Callee.(*ast.Identifier); !ok || callee.Name != "workflow" {
			return
		}
		named := call.ArgumentList[0]
		if o, ok := named.(*ast.ObjectLiteral); ok && len(o.Value) == 1 {
			if property, ok := o.Value[0].(*ast.PropertyKeyed); ok {
				named = property.Value
			}
		}
		if text, ok := constant(named); ok {
			certain = append(certain, Nest{text, p.line(call)})
		} else {
			dynamic = true
		}
	})
	if dynamic {
		return append(certain, possible...)
	}
	return certain
}
