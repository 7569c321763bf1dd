package rdf

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// A Syntax is a way to spell a graph.
type Syntax int

// The syntaxes.
const (
	JSONLD Syntax = iota
	NQuads
)

// A Writer writes the default graph, one description at a time.
type Writer struct {
	w        io.Writer
	syntax   Syntax
	prefixes []Prefix
	buf      []byte
	started  bool
	err      error
}

// NewWriter returns a writer whose names may use our vocabularies, and own.
// Names must need no escaping.
func NewWriter(w io.Writer, syntax Syntax, own Prefix) *Writer {
	out := &Writer{w: w, syntax: syntax, prefixes: append([]Prefix{own}, vocabularies[:]...)}
	if syntax == JSONLD {
		var context []string
		for _, p := range out.prefixes {
			context = append(context, fmt.Sprintf("  %q: %q", p.Name, p.Namespace))
		}
		out.buf = fmt.Appendf(nil, "{\"@context\": {\n%s\n},\n\"@graph\": [\n", strings.Join(context, ",\n"))
	}
	return out
}

// Write writes a description. A subject may be described more than once.
func (w *Writer) Write(d *Description) {
	if w.err != nil || d.Len() == 0 {
		return
	}
	if w.syntax == JSONLD {
		w.object(d)
	} else {
		w.lines(d)
	}
	w.flush()
}

// Err returns the first error of the underlying writer.
func (w *Writer) Err() error { return w.err }

// Close ends the document, and returns the first error.
func (w *Writer) Close() error {
	if w.syntax == JSONLD && w.err == nil {
		w.put("\n]}\n")
		w.flush()
	}
	return w.err
}

func (w *Writer) flush() {
	_, w.err = w.w.Write(w.buf)
	w.buf = w.buf[:0]
}

func (w *Writer) put(parts ...string) {
	for _, s := range parts {
		w.buf = append(w.buf, s...)
	}
}

// object spells d as one JSON-LD node object, on one line.
func (w *Writer) object(d *Description) {
	if w.started {
		w.put(",\n")
	}
	w.started = true
	w.put(`{"@id":"`, d.Subject, `"`)
	done := make([]string, 0, 32)
	for i, property := range d.properties {
		if slices.Contains(done, property) {
			continue
		}
		done = append(done, property)
		key := property
		if property == Type {
			key = "@type"
		}
		w.put(`,"`, key, `":`)
		if !slices.Contains(d.properties[i+1:], property) {
			w.value(property, d.objects[i])
			continue
		}
		separator := "["
		for j := i; j < d.Len(); j++ {
			if d.properties[j] == property {
				w.put(separator)
				w.value(property, d.objects[j])
				separator = ","
			}
		}
		w.put("]")
	}
	w.put("}")
}

func (w *Writer) value(property string, t Term) {
	switch {
	case property == Type || t.Datatype == isString:
		w.quoted(t.Text)
	case t.Datatype == isLink:
		w.put(`{"@id":"`, t.Text, `"}`)
	default:
		w.put(`{"@value":"`, t.Text, `","@type":"`, t.Datatype, `"}`)
	}
}

// lines spells d as N-Quads.
func (w *Writer) lines(d *Description) {
	for i, t := range d.objects {
		w.iri(d.Subject)
		w.put(" ")
		w.iri(d.properties[i])
		w.put(" ")
		switch t.Datatype {
		case isLink:
			w.iri(t.Text)
		case isString:
			w.quoted(t.Text)
		default:
			w.put(`"`, t.Text, `"^^`)
			w.iri(t.Datatype)
		}
		w.put(" .\n")
	}
}

func (w *Writer) iri(name string) {
	prefix, local, _ := strings.Cut(name, ":")
	i := slices.IndexFunc(w.prefixes, func(p Prefix) bool { return p.Name == prefix })
	w.put("<", w.prefixes[i].Namespace, local, ">")
}

// quoted spells a string with the escapes that JSON and N-Quads share. It also
// escapes what a terminal would act on, and what some readers take for a line end.
func (w *Writer) quoted(s string) {
	w.put(`"`)
	start := 0
	for i, r := range s {
		var escape string
		switch {
		case r == '"':
			escape = `\"`
		case r == '\\':
			escape = `\\`
		case r == '\n':
			escape = `\n`
		case unicode.IsControl(r) || r == '\u2028' || r == '\u2029':
			escape = fmt.Sprintf(`\u%04X`, r)
		default:
			continue
		}
		w.put(s[start:i], escape)
		start = i + len(string(r))
	}
	w.put(s[start:], `"`)
}
