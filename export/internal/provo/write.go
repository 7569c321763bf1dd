// Package provo maps a trace to a PROV-O graph, and that graph back to the trace.
//
// Each event is one node, and its statements are of two sorts. The recorded
// ones (fields.go) carry the event's fields, and are all that reading back
// uses. The derived ones (derived.go) say what follows from the trace, in
// PROV's terms where it has them: derivations, agents, standings.
//
// RDF tools keep plain strings and links, but rewrite typed numbers and times,
// and forget order and repeats. So nothing recorded depends on the latter.
package provo

import (
	_ "embed"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/claimwalk/claimwalk/export/internal/rdf"
	"github.com/claimwalk/claimwalk/export/internal/shared"
	"github.com/claimwalk/claimwalk/provenance"
)

// Ontology defines our terms, in Turtle.
//
//go:embed ontology.ttl
var Ontology string

// WriteJSONLD writes the graph of b as JSON-LD.
func WriteJSONLD(w io.Writer, b *provenance.Bundle) error { return write(w, rdf.JSONLD, b) }

// WriteNQuads writes the graph of b as N-Quads.
func WriteNQuads(w io.Writer, b *provenance.Bundle) error { return write(w, rdf.NQuads, b) }

// An exporter writes one trace.
type exporter struct {
	*provenance.Bundle
	out       *rdf.Writer
	err       error
	other     rdf.Description           // scratch, for a statement about another node than the event in hand
	described map[string]bool           // the evaluators, tools, roles and archives so far
	current   map[provenance.Seq]bool   // the current verdicts of the claims so far
	roles     map[provenance.Seq]string // of streams
	archives  archives
}

func write(w io.Writer, syntax rdf.Syntax, b *provenance.Bundle) error {
	x := &exporter{
		Bundle:    b,
		out:       rdf.NewWriter(w, syntax, rdf.Prefix{Name: "run", Namespace: shared.IRI(b.RunID(), "")}),
		described: map[string]bool{},
		current:   map[provenance.Seq]bool{},
		roles:     map[provenance.Seq]string{},
		archives:  archives{},
	}
	n := &nodeWriter{exporter: x}
	for s := range b.All() {
		e := wholeEvent(b.Trace, s)
		n.Reset(x.name(s))
		n.Is(classes[e.Type])
		n.Add("cw:seq", rdf.Integer(int64(s)))
		codec{n}.event(&e)
		n.derive(s, &e)
		if x.out.Write(&n.Description); x.out.Err() != nil {
			break
		}
	}
	x.membership()
	// This comes last, so that a file that was cut short at a line end is known by it.
	x.state(x.name(1), "cw:events", rdf.Integer(int64(b.Len())))
	if x.err != nil {
		return x.err
	}
	return x.out.Close()
}

func (x *exporter) name(s provenance.Seq) string { return "run:" + shared.Escape(x.ID(s)) }

func (x *exporter) link(s provenance.Seq) rdf.Term {
	if s == 0 {
		return rdf.Term{}
	}
	return rdf.Link(x.name(s))
}

// within names a node that belongs to another. No escaped id has a colon, so none can clash with it.
func within(owner string, path ...string) string {
	for _, step := range path {
		owner += ":" + shared.Escape(step)
	}
	return owner
}

// state writes one statement.
func (x *exporter) state(subject, property string, object rdf.Term) {
	x.other.Reset(subject)
	x.other.Add(property, object)
	x.out.Write(&x.other)
}

// A nodeWriter is the direction from fields to statements.
type nodeWriter struct {
	*exporter
	rdf.Description
}

func (n *nodeWriter) reading() bool  { return false }
func (n *nodeWriter) moved() int     { return n.Len() }
func (n *nodeWriter) fail(err error) { n.err = err }

func (n *nodeWriter) literal(property string, t rdf.Term) rdf.Term {
	n.Add(property, t)
	return t
}

func (n *nodeWriter) empty(field string, isEmpty bool) bool {
	if isEmpty {
		n.Add("cw:empty", rdf.String(field))
	}
	return isEmpty
}

func (n *nodeWriter) ref(property string, ref *string) {
	if *ref == "" {
		return
	}
	target := n.Lookup(*ref)
	n.Add(property, n.link(target))
	if *ref != n.ID(target) {
		n.Add("cw:bySeq", rdf.String(strings.TrimPrefix(property, "cw:")))
	}
}

// list links the event and each item. Those links say it all for a list that
// is in the order of the trace; any other gets an entry for each position too.
func (n *nodeWriter) list(l list, refs *[]string) {
	plain, last := true, provenance.Seq(0)
	for _, ref := range *refs {
		item := n.Lookup(ref)
		plain, last = plain && item > last && ref == n.ID(item), item
	}
	for _, item := range n.distinct(*refs) {
		if l.inward {
			n.state(n.name(item), l.property, rdf.Link(n.Subject))
		} else {
			n.Add(l.property, n.link(item))
		}
	}
	if plain {
		return
	}
	entry := &nodeWriter{exporter: n.exporter}
	for i, ref := range *refs {
		entry.Reset(within(n.Subject, l.field, strconv.Itoa(i+1)))
		entry.Is("cw:Entry", "prov:Entity")
		entry.Add("cw:entryOf", rdf.Link(n.Subject))
		entry.Add("cw:list", rdf.String(l.field))
		entry.Add("cw:position", rdf.Integer(int64(i+1)))
		entry.ref("cw:item", &ref)
		n.out.Write(&entry.Description)
	}
}

// distinct returns the events that refs name, once each, in the order of the trace.
func (x *exporter) distinct(refs []string) []provenance.Seq {
	seqs := make([]provenance.Seq, len(refs))
	for i, ref := range refs {
		seqs[i] = x.Lookup(ref)
	}
	slices.Sort(seqs)
	return slices.Compact(seqs)
}

func (n *nodeWriter) parts(p part, keys []string, each func(c codec, key string)) {
	for _, key := range keys {
		entry := &nodeWriter{exporter: n.exporter}
		entry.Reset(within(n.Subject, p.field, key))
		entry.Is(p.class, "prov:Entity")
		entry.Add("cw:key", rdf.String(key))
		each(codec{entry}, key)
		n.out.Write(&entry.Description)
		n.Add(p.property, rdf.Link(entry.Subject))
	}
}
