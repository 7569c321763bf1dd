package otlp

import (
	"cmp"
	"iter"
	"slices"

	"github.com/claimwalk/claimwalk/provenance"
)

func (m *mapper) individual(s *span, e *provenance.Event) {
	s.text("claimwalk.operator", m.t.ID(m.t.Ref(e.Seq, provenance.RoleOperator)))
	s.flag("claimwalk.external", e.External)
	s.flag("claimwalk.superseded", m.t.Superseded(e.Seq))
	if taint, ok := m.t.Taint(e.Seq); ok {
		m.reference(s, "claimwalk.tainted_by", "taint", taint.Source)
	}
	if p := e.Payload; p != nil {
		s.text("claimwalk.payload.sha256", p.SHA256)
		s.text("claimwalk.payload.path", p.Path)
		s.text("claimwalk.payload.media", p.Media)
		s.text("claimwalk.payload.uri", p.URI)
		if p.Size != nil {
			s.set("claimwalk.payload.size", *p.Size)
		}
		s.flag("claimwalk.payload.redacted", m.t.Redaction(p.SHA256) != 0)
	}
	if e.Kind == provenance.KindClaim {
		m.claim(s, e)
	}
	m.derivations(s, e.Seq)
}

// derivations names an individual's parents by live lineage events. For a hub it names the event.
func (m *mapper) derivations(s *span, child provenance.Seq) {
	var parents, hubs []provenance.Seq
	for lineage := range m.t.Referrers(child, provenance.RoleChild) {
		switch {
		case m.t.Status(lineage) == provenance.StatusWithdrawn:
		case m.hubs[lineage]:
			hubs = append(hubs, lineage)
		default:
			parents = slices.AppendSeq(parents, m.t.Refs(lineage, provenance.RoleParent))
		}
	}
	m.references(s, "claimwalk.derived_from", "parent", slices.Values(parents))
	m.references(s, "claimwalk.derived_through", "lineage", slices.Values(hubs))
}

func (m *mapper) lineage(s *span, e *provenance.Event) {
	relation := cmp.Or(e.Relation, provenance.Derived)
	s.name = title("lineage", string(relation))
	s.text("claimwalk.operator", m.t.ID(m.t.Ref(e.Seq, provenance.RoleOperator)))
	s.text("claimwalk.lineage.relation", string(relation))
	m.references(s, "claimwalk.lineage.parents", "parent", m.t.Refs(e.Seq, provenance.RoleParent))
	m.references(s, "claimwalk.lineage.children", "child", m.t.Refs(e.Seq, provenance.RoleChild))
}

// hubSide is how many parents, and also children, a lineage event may have and
// still be spelled out on each child. Past it the output would be quadratic.
const hubSide = 16

func hubs(t *provenance.Trace) map[provenance.Seq]bool {
	found := map[provenance.Seq]bool{}
	for seq := range t.All(provenance.TypeLineage) {
		if exceeds(t.Refs(seq, provenance.RoleChild), hubSide) && exceeds(t.Refs(seq, provenance.RoleParent), hubSide) {
			found[seq] = true
		}
	}
	return found
}

func exceeds(seqs iter.Seq[provenance.Seq], n int) bool {
	for range seqs {
		if n--; n < 0 {
			return true
		}
	}
	return false
}
