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

// throwing is the global through which a script's throw statements pass.
const throwing = "<throw>"

// markThrows turns `throw x` into `throw throwing(x)`, since only an Error knows its own line.
func markThrows(tree *ast.Program) {
	walk(reflect.ValueOf(tree.Body), func(n ast.Node) {
		if t, ok := n.(*ast.ThrowStatement); ok {
			t.Argument = &ast.CallExpression{
				Callee: &ast.Identifier{Name: throwing, Idx: t.Throw}, ArgumentList: []ast.Expression{t.Argument},
				LeftParenthesis: t.Throw, RightParenthesis: t.Argument.Idx1() - 1,
			}
		}
	})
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
