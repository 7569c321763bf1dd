package foreign

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/claimwalk/claimwalk/export/internal/rdf"
	"github.com/claimwalk/claimwalk/provenance"
)

// properties are the values of a node that no field of its event holds.
type properties map[string][]string

func (m *model) localTime(n *rdf.Node, text string) []string {
	if withOffset(text) == text {
		return nil
	}
	m.note(noOffset, n.Name)
	return []string{text}
}

// several lists nodes when a field, which holds one, cannot.
func several(nodes []*rdf.Node) []string {
	var names []string
	for _, n := range nodes {
		names = append(names, n.Name)
	}
	if len(names) < 2 {
		return nil
	}
	return names
}

// attrs returns p, with the statements about n that have no other place.
func (m *model) attrs(n *rdf.Node, p properties) provenance.JSON {
	const maxBytes = 64 << 10
	kept := properties{}
	unfollowed := false
	for _, s := range n.Statements {
		_, timed := p[s.Property]
		if _, related := forms[s.Property]; related || timed || s.Property == "prov:qualifiedStart" || s.Property == "prov:qualifiedEnd" {
			continue
		}
		if s.Link != nil {
			s.Text = s.Link.Name
			unfollowed = unfollowed || strings.HasPrefix(s.Property, "prov:")
		}
		kept[s.Property] = append(kept[s.Property], s.Text)
	}
	if unfollowed {
		m.note(notFollowed, n.Name)
	}
	maps.Copy(kept, p)
	room := maxBytes
	for _, property := range slices.Sorted(maps.Keys(kept)) {
		values := slices.Compact(slices.Sorted(slices.Values(kept[property])))
		size := len(property) + len(strings.Join(values, ","))
		switch {
		case len(values) == 0:
			delete(kept, property)
		case size > room:
			delete(kept, property)
			m.note(longAttrs, property+" of "+n.Name)
		default:
			kept[property], room = values, room-size
		}
	}
	if len(kept) == 0 {
		return nil
	}
	attrs, _ := json.Marshal(kept, json.Deterministic(true), jsontext.AllowInvalidUTF8(true)) // strings always encode
	return attrs
}
