package script

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/dop251/goja"
)

// A thrown is a value that the script threw.
type thrown struct {
	rt    *runtime
	value goja.Value
}

// Error gives the value as text, after the place where it was made.
func (t thrown) Error() string { return t.place() + ": " + t.message() }

func (t thrown) message() (text string) {
	text = "a value that has no text"
	_ = t.rt.vm.Try(func() { // if printing it throws too, that text stays
		if o, ok := t.value.(*goja.Object); ok && o.ClassName() == "Object" {
			if encoded, err := o.MarshalJSON(); err == nil {
				text = string(encoded)
				return
			}
		}
		text = t.value.String()
	})
	return text
}

// frame matches a line of an error's stack, such as "\tat f (flow.js:3:5(12))".
var frame = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\tat (?:\S+ \()?([^<\n].*?:\d+):\d+\(\d+\)\)?$`)
})

func (t thrown) place() string {
	var stack string
	if o, ok := t.value.(*goja.Object); ok {
		_ = t.rt.vm.Try(func() { stack = optional(o.Get("stack")) })
	}
	for _, m := range frame().FindAllStringSubmatch(stack, -1) {
		if !strings.Contains(m[1], preludeName) {
			return m[1]
		}
	}
	return cmp.Or(t.rt.throws[t.message()], t.rt.source.Main.Name)
}

// noteThrow keeps the place of a value that is about to be thrown, unless it has a stack.
func (rt *runtime) noteThrow(call goja.FunctionCall) goja.Value {
	v := call.Argument(0)
	if o, ok := v.(*goja.Object); !ok || o.ClassName() != "Error" {
		rt.throws[thrown{rt, v}.message()] = rt.where()
	}
	return v
}

// where names the script's line that is being executed, or "".
func (rt *runtime) where() string { return place(rt.vm.CaptureCallStack(8, nil)) }

func place(stack []goja.StackFrame) string {
	for _, f := range stack {
		if p := f.Position(); p.Line > 0 && p.Filename != preludeName {
			return fmt.Sprintf("%s:%d", p.Filename, p.Line)
		}
	}
	return ""
}

// isTypo reports whether a value is a ReferenceError, which no data can cause.
func (rt *runtime) isTypo(v goja.Value) bool {
	return rt.vm.InstanceOf(v, rt.referenceErrorType.(*goja.Object))
}

func (rt *runtime) throw(err error) {
	if t, ok := errors.AsType[thrown](err); ok {
		panic(t.value)
	}
	e, _ := rt.vm.New(rt.errorType, rt.vm.ToValue(err.Error())) // Error takes any string
	panic(e)
}

// blame blocks the run on an error that carries its own place.
func (rt *runtime) blame(err error) {
	if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		err = fmt.Errorf("%s: calls nest deeper than the limit of %d", place(overflow.Stack()), maxCallStack)
	} else if stop, ok := errors.AsType[*goja.InterruptedError](err); ok {
		err = fmt.Errorf("%s: %v", cmp.Or(place(stop.Stack()), rt.source.Main.Name), stop.Value())
	}
	where := rt.replay.Where
	rt.replay.Where = nil
	_ = rt.replay.Mistake("%v", err)
	rt.replay.Where = where
}
