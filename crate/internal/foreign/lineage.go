package foreign

import (
	"slices"

	"github.com/claimwalk/claimwalk/crate/internal/metadata"
	"github.com/claimwalk/claimwalk/provenance"
)

// perEvent is the most parents, and children, of one lineage event. It keeps an event within the trace's limits.
const perEvent = 1000

// lineage records that each of an action's results derives from each of its objects.
func (r *reader) lineage(a *action) {
	operator, parents, children := r.ids[a.Entity], r.idsOf(a.inputs), r.idsOf(a.outputs)
	if len(parents) > perEvent && len(children) > perEvent { // go through one individual, or the events would be quadratic
		hub := provenance.Event{Type: provenance.TypeIndividual, ID: r.unique(operator + "/inputs"), Kind: "collection", Operator: operator}
		r.Events = append(r.Events, hub)
		r.link(operator, parents, []string{hub.ID})
		parents = []string{hub.ID}
	}
	r.link(operator, parents, children)
}

func (r *reader) link(operator string, parents, children []string) {
	groups := slices.Collect(slices.Chunk(children, perEvent))
	if len(groups) == 0 {
		groups = [][]string{{}}
	}
	for from := range slices.Chunk(parents, perEvent) {
		for _, to := range groups {
			id := r.unique(operator + "/lineage@" + digest(digest(from...), digest(to...))[:12])
			r.Events = append(r.Events, provenance.Event{Type: provenance.TypeLineage, ID: id, Operator: operator, Parents: from, Children: to})
		}
	}
}

func (r *reader) idsOf(entities []*metadata.Entity) []string {
	ids := make([]string, len(entities))
	for i, e := range entities {
		ids[i] = r.ids[e]
	}
	return ids
}

// breakCycles removes the links that close a cycle, such as a file that is
// updated in place, and calls broken with the action of each. It searches depth
// first from each action back to what that came from, on a stack of its own.
func breakCycles(actions []*action, broken func(*action)) {
	// A node is an action, which comes from its inputs, or a thing, which comes from the actions that output it.
	type link struct {
		from   *metadata.Entity
		action *action
		slot   **metadata.Entity // in the action's inputs or outputs
	}
	links := map[*metadata.Entity][]link{}
	for _, a := range actions {
		for i, input := range a.inputs {
			links[a.Entity] = append(links[a.Entity], link{input, a, &a.inputs[i]})
		}
		for i, output := range a.outputs {
			links[output] = append(links[output], link{a.Entity, a, &a.outputs[i]})
		}
	}
	seen, onPath := map[*metadata.Entity]bool{}, map[*metadata.Entity]bool{}
	for _, a := range actions {
		for path := []*metadata.Entity{a.Entity}; len(path) > 0; {
			node := path[len(path)-1]
			seen[node], onPath[node] = true, len(links[node]) > 0
			if !onPath[node] {
				path = path[:len(path)-1]
				continue
			}
			next := links[node][0]
			links[node] = links[node][1:]
			if onPath[next.from] {
				*next.slot = nil
				broken(next.action)
			} else if !seen[next.from] {
				path = append(path, next.from)
			}
		}
	}
	removed := func(e *metadata.Entity) bool { return e == nil }
	for _, a := range actions {
		a.inputs, a.outputs = slices.DeleteFunc(a.inputs, removed), slices.DeleteFunc(a.outputs, removed)
	}
}
