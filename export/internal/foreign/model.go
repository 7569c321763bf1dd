package foreign

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/claimwalk/claimwalk/export/internal/rdf"
)

// A sort is one of PROV's three base classes, as a bit.
type sort uint8

const (
	isEntity sort = 1 << iota
	isActivity
	isAgent
)

var sortOfClass = map[string]sort{
	"prov:Entity": isEntity, "prov:Plan": isEntity, "prov:Bundle": isEntity, "prov:Collection": isEntity, "prov:EmptyCollection": isEntity,
	"prov:Activity": isActivity,
	"prov:Agent":    isAgent, "prov:Person": isAgent, "prov:Organization": isAgent, "prov:SoftwareAgent": isAgent,
}

// A verb is one of the relations that we give a meaning.
type verb int

const (
	used verb = iota
	generatedBy
	derivedFrom
	revisionOf
	associatedWith
	attributedTo
	planned
)

// signatures gives the sorts of each verb's subject and object.
var signatures = [...][2]sort{
	used:           {isActivity, isEntity},
	generatedBy:    {isEntity, isActivity},
	derivedFrom:    {isEntity, isEntity},
	revisionOf:     {isEntity, isEntity},
	associatedWith: {isActivity, isAgent},
	attributedTo:   {isEntity, isAgent},
	planned:        {isActivity, isEntity},
}

// A form is one way to state a verb.
type form struct {
	verb    verb
	through string // for a qualified form, the property of its influence that names the object
	inverse bool
}

var forms = map[string]form{
	"prov:used":                   {verb: used},
	"prov:qualifiedUsage":         {verb: used, through: "prov:entity"},
	"prov:wasGeneratedBy":         {verb: generatedBy},
	"prov:generated":              {verb: generatedBy, inverse: true},
	"prov:qualifiedGeneration":    {verb: generatedBy, through: "prov:activity"},
	"prov:wasDerivedFrom":         {verb: derivedFrom},
	"prov:qualifiedDerivation":    {verb: derivedFrom, through: "prov:entity"},
	"prov:wasQuotedFrom":          {verb: derivedFrom},
	"prov:qualifiedQuotation":     {verb: derivedFrom, through: "prov:entity"},
	"prov:hadPrimarySource":       {verb: derivedFrom},
	"prov:qualifiedPrimarySource": {verb: derivedFrom, through: "prov:entity"},
	"prov:wasRevisionOf":          {verb: revisionOf},
	"prov:qualifiedRevision":      {verb: revisionOf, through: "prov:entity"},
	"prov:wasAssociatedWith":      {verb: associatedWith},
	"prov:qualifiedAssociation":   {verb: associatedWith, through: "prov:agent"},
	"prov:wasAttributedTo":        {verb: attributedTo},
	"prov:qualifiedAttribution":   {verb: attributedTo, through: "prov:agent"},
}

// A relation is a statement of a verb, in whichever form.
type relation struct {
	verb            verb
	subject, object *rdf.Node
	influence       *rdf.Node // nil in a plain form
}

// A model is what a graph says in PROV's terms.
type model struct {
	sorts     map[*rdf.Node]sort
	relations map[*rdf.Node][]relation // by subject; each in order of its object's name
	*notes
}

func newModel(g *rdf.Graph, notes *notes) *model {
	m := &model{sorts: map[*rdf.Node]sort{}, relations: map[*rdf.Node][]relation{}, notes: notes}
	var all []relation
	for _, n := range g.Nodes {
		for _, s := range n.Statements {
			if s.Property == rdf.Type && s.Link != nil && sortOfClass[s.Link.Name] != 0 {
				m.sorts[n] |= sortOfClass[s.Link.Name]
			} else if f, ok := forms[s.Property]; ok {
				all = m.appendRelations(all, n, s, f)
			}
		}
	}
	// Sorted, so that the same graph gives the same trace however it was written.
	slices.SortStableFunc(all, func(a, b relation) int {
		return cmp.Or(cmp.Compare(a.subject.Name, b.subject.Name), cmp.Compare(a.object.Name, b.object.Name), cmp.Compare(a.verb, b.verb))
	})
	for _, n := range byName(maps.Keys(m.sorts)) {
		if m.sorts[n]&isActivity != 0 && m.sorts[n]&isEntity != 0 {
			m.sorts[n] &^= isEntity
			m.note(bothSorts, n.Name)
		}
	}
	for _, r := range all {
		if signature := signatures[r.verb]; m.admit(r.subject, signature[0]) && m.admit(r.object, signature[1]) {
			m.relations[r.subject] = append(m.relations[r.subject], r)
			m.admitActivities(r.influence)
		} else {
			m.note(wrongSort, r.subject.Name+" to "+r.object.Name)
		}
	}
	return m
}

func (m *model) appendRelations(all []relation, n *rdf.Node, s rdf.Statement, f form) []relation {
	switch {
	case s.Link == nil:
		m.note(notALink, s.Property+" of "+n.Name)
		return all
	case f.inverse:
		return append(all, relation{f.verb, s.Link, n, nil})
	case f.through == "":
		return append(all, relation{f.verb, n, s.Link, nil})
	}
	if f.verb == derivedFrom && s.Link.Is("prov:Revision") {
		f.verb = revisionOf
	}
	before := len(all)
	for _, property := range []string{f.through, "prov:influencer"} {
		for object := range s.Link.Links(property) {
			all = append(all, relation{f.verb, n, object, s.Link})
		}
	}
	for plan := range s.Link.Links("prov:hadPlan") {
		all = append(all, relation{planned, n, plan, s.Link})
	}
	if len(all) == before && f.verb != associatedWith { // an association may give only a role
		m.note(notALink, s.Property+" of "+n.Name)
	}
	return all
}

// admit gives n the sort that a relation implies, unless PROV keeps that apart from the one it has.
func (m *model) admit(n *rdf.Node, s sort) bool {
	if both := m.sorts[n] | s; both&isEntity != 0 && both&isActivity != 0 {
		return false
	}
	m.sorts[n] |= s
	return true
}

func (m *model) admitActivities(influence *rdf.Node) {
	if influence != nil {
		for activity := range influence.Links("prov:hadActivity") {
			m.admit(activity, isActivity)
		}
	}
}

// objects returns what n stands in a relation to, once each.
func (m *model) objects(n *rdf.Node, v verb) []*rdf.Node {
	var objects []*rdf.Node
	for _, r := range m.relations[n] {
		if r.verb == v {
			objects = append(objects, r.object)
		}
	}
	return slices.Compact(objects)
}

// all returns the nodes of a sort: by time where they have one, then by name.
func (m *model) all(s sort) []*rdf.Node {
	var nodes []*rdf.Node
	times := map[*rdf.Node]time.Time{}
	for _, n := range byName(maps.Keys(m.sorts)) {
		if m.sorts[n]&s != 0 {
			nodes, times[n] = append(nodes, n), instant(timeOf(n, s))
		}
	}
	slices.SortStableFunc(nodes, func(a, b *rdf.Node) int { return times[a].Compare(times[b]) })
	return nodes
}

func byName(nodes iter.Seq[*rdf.Node]) []*rdf.Node {
	return slices.SortedFunc(nodes, func(a, b *rdf.Node) int { return strings.Compare(a.Name, b.Name) })
}

// timeOf returns when an activity started or an entity was generated, as it was spelled.
func timeOf(n *rdf.Node, s sort) string {
	switch s {
	case isActivity:
		return when(n, "prov:startedAtTime", "prov:qualifiedStart")
	case isEntity:
		return when(n, "prov:generatedAtTime", "prov:qualifiedGeneration")
	}
	return ""
}

// when returns the time that a plain property gives, or else the earliest of its qualified form.
func when(n *rdf.Node, plain, qualified string) string {
	if text := n.Text(plain); text != "" {
		return text
	}
	earliest := ""
	for event := range n.Links(qualified) {
		if text := event.Text("prov:atTime"); text != "" && (earliest == "" || instant(text).Before(instant(earliest))) {
			earliest = text
		}
	}
	return earliest
}

// instant reads a time for ordering alone, so it may take one with no offset as UTC. What is no time comes last.
func instant(text string) time.Time {
	for _, zone := range []string{"", "Z"} {
		if t, err := time.Parse(time.RFC3339Nano, text+zone); err == nil {
			return t
		}
	}
	return time.Unix(1<<40, 0)
}

// withOffset returns a time if it names an instant, and otherwise nothing.
func withOffset(text string) string {
	// Go also takes an hour of one digit and a decimal comma, which a trace does not.
	if _, err := time.Parse(time.RFC3339Nano, text); err != nil || text[13] != ':' || text[19] == ',' {
		return ""
	}
	return text
}
