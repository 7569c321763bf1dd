package provo

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/claimwalk/claimwalk/export/internal/rdf"
)

// A nodeReader is the direction from statements to fields.
type nodeReader struct {
	*importer
	*rdf.Node
	found int
}

func (n *nodeReader) reading() bool { return true }
func (n *nodeReader) moved() int    { return n.found }

// only returns the statement of a property that takes one value. Two would leave us to choose, so they are refused.
func (n *nodeReader) only(property string) *rdf.Statement {
	var found *rdf.Statement
	for i := range n.Statements {
		s := &n.Statements[i]
		if s.Property != property {
			continue
		}
		if found != nil && *found != *s {
			n.fail(fmt.Errorf("it has two values of %s", property))
		}
		found = s
		n.found++
	}
	return found
}

func (n *nodeReader) has(property, text string) bool {
	return slices.Contains(n.Statements, rdf.Statement{Property: property, Text: text})
}

func (n *nodeReader) literal(property string, _ rdf.Term) rdf.Term {
	s := n.only(property)
	if s == nil {
		return rdf.Term{}
	}
	if s.Link != nil {
		n.fail(fmt.Errorf("its %s is a link, not a literal", property))
	}
	return rdf.String(s.Text)
}

func (n *nodeReader) empty(field string, _ bool) bool { return n.has("cw:empty", field) }

func (n *nodeReader) ref(property string, ref *string) {
	if s := n.only(property); s != nil {
		*ref = n.reference(s.Link, property, n.has("cw:bySeq", strings.TrimPrefix(property, "cw:")))
	}
}

func (m *importer) reference(target *rdf.Node, property string, bySeq bool) string {
	if m.seqs[target] == 0 {
		m.fail(fmt.Errorf("its %s is not an event of the run", property))
	}
	if id := m.ids[target]; id != "" && !bySeq {
		return id
	}
	return "#" + strconv.Itoa(m.seqs[target])
}

func (n *nodeReader) list(l list, refs *[]string) {
	items := n.inbound[inbound{n.Node, l.property}]
	if !l.inward {
		items = slices.Collect(n.Links(l.property))
	}
	items = n.ordered(items)
	var entries []*rdf.Node
	for _, entry := range n.inbound[inbound{n.Node, "cw:entryOf"}] {
		if entry.Text("cw:list") == l.field {
			entries = append(entries, entry)
		}
	}
	if len(entries) == 0 {
		for _, item := range items {
			*refs = append(*refs, n.reference(item, l.property, false))
		}
		return
	}
	byPosition := map[int]string{}
	var listed []*rdf.Node
	for _, entry := range entries {
		var position int
		var ref string
		c := codec{&nodeReader{importer: n.importer, Node: entry}}
		c.count("cw:position", &position)
		c.ref("cw:item", &ref)
		byPosition[position] = ref
		listed = slices.AppendSeq(listed, entry.Links("cw:item"))
	}
	for position := range len(byPosition) {
		*refs = append(*refs, byPosition[position+1])
	}
	if slices.Contains(*refs, "") || !slices.Equal(n.ordered(listed), items) {
		n.fail(fmt.Errorf("the entries of its %s do not match its %s links", l.field, l.property))
	}
}

// ordered sorts events into the order of the trace, once each.
func (m *importer) ordered(events []*rdf.Node) []*rdf.Node {
	slices.SortFunc(events, func(a, b *rdf.Node) int { return cmp.Compare(m.seqs[a], m.seqs[b]) })
	return slices.Compact(events)
}

func (n *nodeReader) parts(p part, _ []string, each func(c codec, key string)) {
	var seen map[string]*rdf.Node
	for node := range n.Links(p.property) {
		entry := &nodeReader{importer: n.importer, Node: node}
		key := entry.literal("cw:key", rdf.Term{})
		if seen == nil {
			seen = map[string]*rdf.Node{}
		}
		switch other := seen[key.Text]; {
		case other == node:
		case other != nil || key == (rdf.Term{}):
			n.fail(fmt.Errorf("its %s %s has no cw:key of its own", p.property, node.Name))
		default:
			seen[key.Text] = node
			each(codec{entry}, key.Text)
		}
	}
}
