package term

import "slices"

// A Tree is a list of nodes. The first is the root, and each comes after its parent.
type Tree struct {
	nodes []node
}

type node struct {
	text, detail string
	parent       int
	children     []int
}

// Add adds a node under another, and returns its number. The root's parent is ignored.
// The text is wrapped, and the detail is cut to the room that is left beside it.
func (t *Tree) Add(parent int, text, detail string) int {
	n := len(t.nodes)
	t.nodes = append(t.nodes, node{text: text, detail: detail, parent: parent})
	if n > 0 {
		t.nodes[parent].children = append(t.nodes[parent].children, n)
	}
	return n
}

// maxIndents is the depth past which a tree would run off the page.
const maxIndents = 6

// Tree draws a tree. A deep one is drawn like a history of commits: each node's
// largest branch goes on below it in the same column, so that even a million
// nodes need few indents.
func (p *Page) Tree(t *Tree) {
	size, height := make([]int, len(t.nodes)), make([]int, len(t.nodes))
	for n := len(t.nodes) - 1; n > 0; n-- {
		up := t.nodes[n].parent
		size[up], height[up] = size[up]+size[n]+1, max(height[up], height[n]+1)
	}
	deep := height[0] > maxIndents
	type visit struct {
		node        int
		lead, under string // before its own line, and before those below it
	}
	for stack := []visit{{}}; len(stack) > 0; {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		n := t.nodes[v.node]
		children, hang := n.children, v.under+"  "
		if len(children) > 0 {
			hang = v.under + "│ "
		}
		if deep {
			v.lead += "● "
			children = slices.SortedStableFunc(slices.Values(children), func(a, b int) int { return size[a] - size[b] })
		}
		if room := p.width - width(v.lead) - width(Line(n.text)) - 2; n.detail != "" && room >= 8 {
			n.text += ": " + Clip(n.detail, room)
		}
		p.wrap(v.lead, hang, n.text)
		for i, child := range slices.Backward(children) {
			next := visit{child, v.under + "├─ ", v.under + "│  "}
			switch last := i == len(children)-1; {
			case deep && last:
				next = visit{child, v.under, v.under}
			case deep:
				next = visit{child, v.under + "├─", v.under + "│ "}
			case last:
				next = visit{child, v.under + "└─ ", v.under + "   "}
			}
			stack = append(stack, next)
		}
	}
}
