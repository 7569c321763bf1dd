package script

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/dop251/goja"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/claimwalk/claimwalk/provenance"
)

func absent(v goja.Value) bool { return v == nil || goja.IsUndefined(v) || goja.IsNull(v) }

// optional returns a value as text, and "" for none.
func optional(v goja.Value) string {
	if absent(v) {
		return ""
	}
	return v.String()
}

func isFunction(v goja.Value) bool {
	_, ok := goja.AssertFunction(v)
	return ok
}

func isPromise(v goja.Value) bool { return v.ExportType() == reflect.TypeFor[*goja.Promise]() }

func isAsync(v goja.Value) bool {
	o, ok := v.(*goja.Object)
	return ok && optional(o.GetSymbol(goja.SymToStringTag)) == "AsyncFunction"
}

// toJSON returns a value's JSON, and nil for one that has none.
func (rt *runtime) toJSON(v goja.Value) (provenance.JSON, error) {
	if absent(v) {
		return nil, nil
	}
	text, err := rt.call(rt.stringify, v)
	if err != nil || absent(text) {
		return nil, err
	}
	return []byte(text.String()), nil
}

// fromJSON reads JSON that is known to be sound.
func (rt *runtime) fromJSON(text string) goja.Value {
	v, err := rt.call(rt.parse, rt.vm.ToValue(text))
	if err != nil {
		return goja.Undefined() // the replay has halted
	}
	return v
}

// plain turns one of our structs into an ordinary object.
func (rt *runtime) plain(v any) (goja.Value, error) {
	text, err := json.Marshal(v, jsontext.AllowInvalidUTF8(true))
	return rt.fromJSON(string(text)), err
}

// decode reads an argument into a struct or a list. A wrong one is a mistake in the definition.
func (rt *runtime) decode(what string, v goja.Value, into any) error {
	text, err := rt.toJSON(v)
	if err == nil && text != nil {
		err = decodeJSON(string(text), into)
	}
	if err != nil {
		return rt.replay.Mistake("in %s, %v", what, err)
	}
	return nil
}

// decodeJSON decodes strictly, and words a fault in the script's terms.
func decodeJSON(text string, into any, options ...json.Options) error {
	// A string that was cut inside a surrogate pair is everyday JavaScript.
	options = append([]json.Options{json.RejectUnknownMembers(true), jsontext.AllowInvalidUTF8(true)}, options...)
	err := json.Unmarshal([]byte(text), into, options...)
	fault, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	name := strings.TrimPrefix(string(fault.JSONPointer), "/")
	if errors.Is(err, json.ErrUnknownName) {
		return fmt.Errorf("there is no option %q", name)
	}
	kinds := map[reflect.Kind]string{
		reflect.String: "a string", reflect.Slice: "an array", reflect.Bool: "true or false", reflect.Float64: "a number",
		reflect.Struct: "an object", reflect.Map: "an object",
	}
	if name == "" {
		name = "the argument"
	}
	return fmt.Errorf("%s must be %s", name, kinds[fault.GoType.Kind()])
}

// text returns an argument that must be a string.
func (rt *runtime) text(what string, v goja.Value) (string, error) {
	if isPromise(v) {
		return "", rt.replay.Mistake("%s is a promise; await it first", what)
	}
	if !goja.IsString(v) {
		return "", rt.replay.Mistake("%s must be a string, and is %s", what, v)
	}
	return v.String(), nil
}
