package foreign

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/claimwalk/claimwalk/export/internal/rdf"
	"github.com/claimwalk/claimwalk/provenance"
)

const (
	maxSide  = 1000      // parents, or children, of one event; more would pass the limits of a line
	maxGuess = 1_000_000 // edges inferred from one activity
	unstated = "(unstated activity)"
)

// lineage returns the derivations that the graph states, then those that its activities suggest.
func (m *model) lineage(activities, entities []*rdf.Node) []provenance.Event {
	stated := m.stated(entities)
	var events []provenance.Event
	// flow has an edge from each parent to its child, and through each activity for the entities with no stated parent.
	flow := digraph{}
	outputs := map[*rdf.Node][]*rdf.Node{}
	for _, child := range entities {
		events = append(events, m.derivations(child, stated[child])...)
		for _, r := range stated[child] {
			flow.add(r.object, child)
		}
		if len(stated[child]) == 0 {
			for _, activity := range m.objects(child, generatedBy) {
				outputs[activity] = append(outputs[activity], child)
				flow.add(activity, child)
			}
		}
	}
	if m.notes[noActivity].count > 0 {
		events = slices.Insert(events, 0, provenance.Event{Type: provenance.TypeOperator, ID: unstated, Kind: "unstated"})
	}
	for _, activity := range activities {
		for _, input := range m.objects(activity, used) {
			flow.add(input, activity)
		}
	}
	loops := flow.components(entities)
	for _, activity := range activities {
		inputs := m.objects(activity, used)
		children := slices.DeleteFunc(outputs[activity], func(child *rdf.Node) bool {
			if loops[child] == loops[activity] {
				m.note(cycle, child.Name+" through "+activity.Name)
			}
			return loops[child] == loops[activity]
		})
		if len(inputs)*len(children) > maxGuess {
			m.note(tooWide, activity.Name)
			children = nil
		} else if len(inputs) > 0 && len(children) > 0 {
			m.note(guessed, activity.Name)
		}
		events = append(events, link(provenance.Event{Operator: identifier(activity.Name), Inferred: len(children) > 0}, inputs, children)...)
	}
	return events
}

// stated returns each entity's derivations, less those that close a cycle.
func (m *model) stated(entities []*rdf.Node) map[*rdf.Node][]relation {
	stated, up := map[*rdf.Node][]relation{}, digraph{}
	for _, child := range entities {
		for _, r := range m.relations[child] {
			if r.verb == derivedFrom || r.verb == revisionOf {
				stated[child] = append(stated[child], r)
				up.add(child, r.object)
			}
		}
	}
	// A search up the graph finishes each parent before its child, except across a cycle.
	finished := map[*rdf.Node]bool{}
	for _, child := range up.postorder(entities, map[*rdf.Node]bool{}) {
		stated[child] = slices.DeleteFunc(stated[child], func(r relation) bool {
			if !finished[r.object] {
				m.note(cycle, child.Name+" from "+r.object.Name)
			}
			return !finished[r.object]
		})
		finished[child] = true
	}
	return stated
}

// derivations returns an event for each parent of child. Relations to one parent are adjacent, and say one thing.
func (m *model) derivations(child *rdf.Node, relations []relation) []provenance.Event {
	var events []provenance.Event
	creator := m.creator(child)
	for len(relations) > 0 {
		var e provenance.Event
		parent, activity := relations[0].object, creator
		for ; len(relations) > 0 && relations[0].object == parent; relations = relations[1:] {
			if relations[0].verb == revisionOf {
				e.Relation = provenance.Revised
			}
			activity = cmp.Or(m.activityOf(relations[0]), activity)
		}
		if activity != nil {
			e.Operator = identifier(activity.Name)
		} else {
			e.Operator = unstated
			m.note(noActivity, child.Name)
		}
		events = append(events, link(e, []*rdf.Node{parent}, []*rdf.Node{child})...)
	}
	return events
}

// activityOf returns the activity that a qualified derivation names, if it names one.
func (m *model) activityOf(r relation) *rdf.Node {
	if r.influence == nil {
		return nil
	}
	for _, activity := range byName(r.influence.Links("prov:hadActivity")) {
		if m.sorts[activity]&isActivity != 0 {
			return activity
		}
	}
	return nil
}

// link returns as few lineage events like e as join each parent to each child.
// An id follows from content, so that reading a grown graph gives the old ones again.
func link(e provenance.Event, parents, children []*rdf.Node) []provenance.Event {
	groups := slices.Collect(slices.Chunk(identifiers(children), maxSide))
	if len(groups) == 0 {
		groups = [][]string{{}}
	}
	var events []provenance.Event
	e.Type = provenance.TypeLineage
	for e.Parents = range slices.Chunk(identifiers(parents), maxSide) {
		for _, e.Children = range groups {
			content := slices.Concat([]string{e.Operator, string(e.Relation), strconv.FormatBool(e.Inferred)}, e.Parents, []string{""}, e.Children)
			e.ID = "lineage@" + digest(strings.Join(content, "\n"))[:16]
			events = append(events, e)
		}
	}
	return events
}

func identifiers(nodes []*rdf.Node) []string {
	ids := make([]string, len(nodes))
	for i, n := range nodes {
		ids[i] = identifier(n.Name)
	}
	return ids
}
