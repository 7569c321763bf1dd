package foreign

import (
	"slices"

	"github.com/claimwalk/claimwalk/export/internal/rdf"
)

// A digraph lists the nodes that each node has an edge to.
type digraph map[*rdf.Node][]*rdf.Node

func (g digraph) add(from, to *rdf.Node) { g[from] = append(g[from], to) }

// postorder returns the unseen nodes that roots lead to, as a depth-first search finishes them, and marks them seen.
func (g digraph) postorder(roots []*rdf.Node, seen map[*rdf.Node]bool) []*rdf.Node {
	type visit struct {
		node *rdf.Node
		rest []*rdf.Node
	}
	var order []*rdf.Node
	stack := []visit{{nil, roots}}
	for {
		switch top := &stack[len(stack)-1]; {
		case len(top.rest) > 0:
			next := top.rest[0]
			if top.rest = top.rest[1:]; !seen[next] {
				seen[next] = true
				stack = append(stack, visit{next, g[next]})
			}
		case top.node == nil:
			return order
		default:
			order, stack = append(order, top.node), stack[:len(stack)-1]
		}
	}
}

// components gives nodes that lie on a cycle together the same leader, by Kosaraju's method.
// It covers all that roots lead to; other nodes have none.
func (g digraph) components(roots []*rdf.Node) map[*rdf.Node]*rdf.Node {
	order := g.postorder(roots, map[*rdf.Node]bool{})
	reversed := digraph{}
	for _, from := range order {
		for _, to := range g[from] {
			reversed.add(to, from)
		}
	}
	leaders, seen := map[*rdf.Node]*rdf.Node{}, map[*rdf.Node]bool{}
	for _, leader := range slices.Backward(order) {
		for _, n := range reversed.postorder([]*rdf.Node{leader}, seen) {
			leaders[n] = leader
		}
	}
	return leaders
}
