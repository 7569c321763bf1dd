package metadata

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// maxDepth is how deeply the metadata's JSON may nest.
const maxDepth = 200

// An Entity is one node of the graph.
type Entity struct {
	ID     string
	Types  []string
	Line   int
	Nested bool // it was written inside another one, which RO-Crate forbids
	Values []Value
}

// A Value is one value of a property: text, or the id of another entity.
type Value struct {
	Property string
	Text     string
	Ref      bool
	Bare     bool // Text spells a JSON number or boolean
}

// Is reports whether the entity has any of the types.
func (e *Entity) Is(types ...string) bool {
	return slices.ContainsFunc(e.Types, func(t string) bool { return slices.Contains(types, t) })
}

// IsFile reports whether the entity stands for a file, by either name of that type.
func (e *Entity) IsFile() bool { return e.Is("File", "MediaObject") }

// All returns the values of a property.
func (e *Entity) All(property string) []Value {
	var values []Value
	for _, v := range e.Values {
		if v.Property == property {
			values = append(values, v)
		}
	}
	return values
}

// Text returns the first value of a property, or "".
func (e *Entity) Text(property string) string {
	for _, v := range e.Values {
		if v.Property == property {
			return v.Text
		}
	}
	return ""
}

// A Document is what a metadata file says outside its entities.
type Document struct {
	Contexts []string // those given by reference
	Ours     bool     // the context defines claimwalk's terms
}

// A SyntaxError says where and why a metadata file cannot be read.
type SyntaxError struct {
	Line  int
	Cause string
}

func (e *SyntaxError) Error() string { return e.Cause }

// Read calls visit with each entity, one at a time, so that a large graph need not be held.
// It reads the compacted form that RO-Crate prescribes, and fetches no context.
func Read(data []byte, visit func(*Entity)) (Document, error) {
	r := &reader{data: data, visit: visit, line: 1}
	r.dec = jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)) // as hand-written ones have
	doc, err := r.document()
	if err == nil {
		return doc, nil
	}
	offset := r.dec.InputOffset()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = syntax.ByteOffset, fmt.Errorf("not valid JSON: %w", syntax.Err)
	} else if errors.Is(err, io.EOF) {
		err = errors.New("the file is empty")
	}
	return doc, &SyntaxError{1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n")), err.Error()}
}

type reader struct {
	data    []byte
	dec     *jsontext.Decoder
	visit   func(*Entity)
	line    int // at the offset counted
	counted int64
	blanks  int
}

func (r *reader) document() (doc Document, err error) {
	graph := false
	err = r.object(func(name string) error {
		if name == "@graph" {
			graph = true
			return r.each(func() error {
				e, err := r.entity()
				if err == nil {
					r.visit(e)
				}
				return err
			})
		}
		if name != "@context" {
			return r.dec.SkipValue()
		}
		return r.each(func() error {
			v, err := r.dec.ReadValue()
			if text, notString := jsontext.AppendUnquote(nil, v); notString == nil {
				doc.Contexts = append(doc.Contexts, string(text))
			}
			doc.Ours = doc.Ours || bytes.Contains(v, []byte(sealedTerm)) && bytes.Contains(v, []byte(termsIRI))
			return err
		})
	})
	if err != nil {
		return doc, err
	}
	if !graph {
		return doc, errors.New("it has no @graph")
	}
	if _, err := r.dec.ReadToken(); !errors.Is(err, io.EOF) {
		return doc, errors.New("text follows the JSON object")
	}
	return doc, nil
}

// object calls member with each name of an object, to read its value.
func (r *reader) object(member func(name string) error) error {
	if tok, err := r.dec.ReadToken(); err != nil {
		return err
	} else if tok.Kind() != '{' {
		return errors.New("an object is expected here")
	}
	for {
		tok, err := r.dec.ReadToken()
		if err != nil || tok.Kind() == '}' {
			return err
		}
		if err := member(tok.String()); err != nil {
			return err
		}
	}
}

// each calls item to read one value, or each value of an array.
func (r *reader) each(item func() error) error {
	if r.dec.StackDepth() > maxDepth {
		return fmt.Errorf("its JSON nests deeper than the limit of %d", maxDepth)
	}
	if r.dec.PeekKind() != '[' {
		return item()
	}
	_, err := r.dec.ReadToken()
	for err == nil && r.dec.PeekKind() != ']' {
		err = r.each(item)
	}
	if err == nil {
		_, err = r.dec.ReadToken()
	}
	return err
}

func (r *reader) entity() (*Entity, error) {
	e := &Entity{}
	return e, r.object(func(name string) error {
		if e.Line == 0 {
			offset := r.dec.InputOffset()
			r.line += bytes.Count(r.data[r.counted:offset], []byte("\n"))
			e.Line, r.counted = r.line, offset
		}
		return r.each(func() error { return r.value(e, name) })
	})
}

// value reads one value of a property into e.
func (r *reader) value(e *Entity, property string) error {
	if r.dec.PeekKind() == '{' {
		return r.inner(e, property)
	}
	tok, err := r.dec.ReadToken()
	switch {
	case err != nil || tok.Kind() == 'n':
	case property == "@id":
		e.ID = tok.String()
	case property == "@type":
		e.Types = append(e.Types, LocalName(tok.String()))
	default:
		e.Values = append(e.Values, Value{Property: property, Text: tok.String(), Bare: tok.Kind() != '"'})
	}
	return err
}

// inner reads an object that is a value: a reference, a literal, a list or a nested entity.
func (r *reader) inner(e *Entity, property string) error {
	inner, err := r.entity()
	if err != nil {
		return err
	}
	if wrapped := slices.Concat(inner.All("@value"), inner.All("@list"), inner.All("@set")); wrapped != nil {
		for _, v := range wrapped {
			v.Property = property
			e.Values = append(e.Values, v)
		}
		return nil
	}
	if inner.Nested = len(inner.Values)+len(inner.Types) > 0; inner.Nested {
		if inner.ID == "" {
			r.blanks++
			inner.ID = fmt.Sprintf("_:nested-%d", r.blanks)
		}
		r.visit(inner)
	}
	if inner.ID != "" {
		e.Values = append(e.Values, Value{Property: property, Text: inner.ID, Ref: true})
	}
	return nil
}

// LocalName returns a schema.org name without its namespace, which some crates spell out.
func LocalName(name string) string {
	for _, namespace := range []string{"http://schema.org/", "https://schema.org/", "schema:"} {
		name = strings.TrimPrefix(name, namespace)
	}
	return name
}
