// Package dot writes a run's graph for Graphviz to draw.
//
// Shapes and colours are those that PROV's own diagrams use: entities are
// yellow ovals and activities blue boxes. Arrows point the way the work went.
package dot

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/claimwalk/claimwalk/provenance"
)

const (
	lineWidth = 32 // of a label, in characters
	maxLines  = 5
)

// Write writes the operators, individuals, steering, live lineage and live bindings of b.
func Write(w io.Writer, b *provenance.Bundle) error {
	d := drawing{b.Trace, bufio.NewWriter(w)}
	d.printf("digraph %s {\n", quote(b.RunID()))
	d.printf("  graph [rankdir=LR, labelloc=t, fontname=Helvetica, label=%s];\n", quote("run "+b.RunID(), "head "+b.Head()))
	d.printf("  node [style=filled, fontname=Helvetica, fontsize=10];\n  edge [fontname=Helvetica, fontsize=9];\n")
	for s := range b.All() {
		switch b.Type(s) {
		case provenance.TypeOperator:
			d.operator(s)
		case provenance.TypeIndividual:
			d.individual(s)
		case provenance.TypeSteering:
			e := b.Event(s)
			d.node(s, `shape=house, fillcolor="#FED37F"`, append([]string{"steering by " + e.By}, wrap(e.Text)...)...)
		case provenance.TypeLineage:
			d.lineage(s)
		case provenance.TypeEvidence:
			d.binding(s)
		}
	}
	d.printf("}\n")
	return d.w.Flush()
}

type drawing struct {
	*provenance.Trace
	w *bufio.Writer
}

func (d drawing) printf(format string, args ...any) {
	fmt.Fprintf(d.w, format, args...) // Flush reports the first error
}

func (d drawing) node(s provenance.Seq, look string, lines ...string) {
	d.printf("  n%d [%s, label=%s];\n", s, look, quote(append([]string{d.ID(s)}, lines...)...))
}

func (d drawing) edge(from, to provenance.Seq, look string) {
	d.printf("  n%d -> n%d [%s];\n", from, to, look)
}

func (d drawing) operator(s provenance.Seq) {
	about := d.Kind(s)
	if status := d.Status(s); status != provenance.StatusCompleted {
		about += ", " + string(status)
	}
	d.node(s, `shape=box, fillcolor="#9FB1FC"`, about)
	for steering := range d.Refs(s, provenance.RoleSteering) {
		d.edge(steering, s, `color=gray50, label="steered"`)
	}
}

func (d drawing) individual(s provenance.Seq) {
	if d.Kind(s) == provenance.KindClaim {
		d.claim(s)
	} else if condition := d.condition(s); condition != "" {
		d.node(s, "fillcolor=gray90", d.Kind(s)+", "+condition)
	} else {
		d.node(s, `fillcolor="#FFFC87"`, d.Kind(s))
	}
	if operator := d.Ref(s, provenance.RoleOperator); operator != 0 {
		d.edge(operator, s, `color=gray50, label="made"`)
	}
}

// condition says why an individual should not be relied on, if there is a reason.
func (d drawing) condition(s provenance.Seq) string {
	if status := d.Status(s); status != provenance.StatusActive {
		return string(status)
	}
	if _, tainted := d.Taint(s); tainted {
		return "tainted"
	}
	if d.Superseded(s) {
		return string(provenance.StatusSuperseded)
	}
	return ""
}

func (d drawing) claim(s provenance.Seq) {
	claim := d.Claim(s)
	standing, fill := string(claim.Standing), "#FFD9A8"
	switch {
	case !claim.Final:
		standing, fill = "set aside", "gray90"
	case claim.Standing == provenance.Supported:
		standing, fill = standing+", "+string(claim.Basis), "#BFE8C0"
	case claim.Standing == provenance.Contradicted:
		fill = "#F5B0B0"
	}
	d.node(s, "shape=note, fillcolor="+quote(fill), append(wrap(d.Event(s).Text), "("+standing+")")...)
	if source := d.Ref(s, provenance.RoleSource); source != 0 {
		d.edge(source, s, `color=gray50, label="states"`)
	}
}

func (d drawing) lineage(s provenance.Seq) {
	if d.Status(s) == provenance.StatusWithdrawn {
		return
	}
	e := d.Event(s)
	parents := slices.Collect(d.Refs(s, provenance.RoleParent))
	children := slices.Collect(d.Refs(s, provenance.RoleChild))
	switch {
	case len(children) == 0:
		for _, parent := range parents {
			d.edge(parent, d.Ref(s, provenance.RoleOperator), relation("used", e.Inferred))
		}
		return
	case len(children) > 1 && len(parents) > 1:
		// Many to many meet in a point, so that the drawing grows with the trace.
		d.printf("  n%d [shape=point];\n", s)
		for _, child := range children {
			d.edge(s, child, relation("", e.Inferred))
		}
		children = []provenance.Seq{s}
	}
	for i, parent := range parents {
		name := ""
		if i == 0 && e.Relation != provenance.Derived {
			name = string(e.Relation)
		}
		for _, child := range children {
			d.edge(parent, child, relation(name, e.Inferred))
		}
	}
}

func (d drawing) binding(s provenance.Seq) {
	if d.Status(s) == provenance.StatusWithdrawn {
		return
	}
	e := d.Event(s)
	label := "evidence" // not "supports", which would misname the binding that contradicts its claim
	if e.Relation == provenance.Weakens {
		label = "weakens"
	}
	for _, value := range slices.Compact(slices.Sorted(d.Refs(s, provenance.RoleValue))) {
		d.edge(value, d.Ref(s, provenance.RoleClaim), "arrowhead=empty, "+relation(label, e.Inferred))
	}
}

// relation returns the attributes of an edge with this label.
func relation(label string, inferred bool) string {
	if inferred {
		return "style=dashed, label=" + quote(strings.TrimSpace(label+" (inferred)"))
	}
	return "label=" + quote(label)
}

// wrap breaks text into a few short lines.
func wrap(text string) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		switch last := len(lines) - 1; {
		case last >= 0 && len(lines[last])+len(word) < lineWidth:
			lines[last] += " " + word
		case len(lines) == maxLines:
			lines[last] += " …"
			return lines
		default:
			lines = append(lines, word)
		}
	}
	return lines
}

// quote joins lines into one DOT string, in which none of their text is markup.
func quote(lines ...string) string {
	const maxRunes = 512 // of a line; Graphviz refuses a string of 16 KiB
	var b strings.Builder
	b.WriteByte('"')
	for i, line := range lines {
		if i > 0 {
			b.WriteString(`\n`)
		}
		for n, r := range []rune(line) {
			if n == maxRunes {
				b.WriteRune('…')
				break
			}
			switch {
			case r == '"' || r == '\\':
				b.WriteString(`\` + string(r))
			case r == '&':
				b.WriteString("&amp;")
			case unicode.IsControl(r):
				b.WriteRune(unicode.ReplacementChar)
			default:
				b.WriteRune(r)
			}
		}
	}
	b.WriteByte('"')
	return b.String()
}
