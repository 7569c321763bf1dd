package evidence

import (
	"errors"
	"iter"
	"strconv"
	"strings"
)

// A Node is a value of a JSON, JSON Lines or YAML document, for those who look for what to select.
type Node struct {
	d *Document
	n *node
}

// Item returns the node as a selector would read it.
func (n Node) Item() Item { return n.n.item() }

// IsList reports whether the node is an array.
func (n Node) IsList() bool { return n.n.kind == kindArray }

// IsScalar reports whether the node is neither an array nor an object.
func (n Node) IsScalar() bool { return n.n.kind != kindArray && n.n.kind != kindObject }

// Children lists the items or members that a pointer can reach, each with its index or unescaped key.
func (n Node) Children() iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		for i := range n.n.children {
			child := &n.n.children[i]
			key := child.key
			if n.IsList() {
				key = strconv.Itoa(i)
			} else if !n.d.addressable(n.n, key) {
				continue
			}
			if !yield(key, Node{n.d, child}) {
				return
			}
		}
	}
}

// A Root is a whole document, or the record on one line of JSON Lines.
type Root struct {
	Node
	Line int // 0 for a whole document
}

// Roots returns the document's one root or, of JSON Lines, its records and the lines that do not parse.
func (d *Document) Roots() (roots []Root, bad []int, err error) {
	root, err := d.tree()
	if err == nil {
		return []Root{{Node{d, root}, 0}}, nil, nil
	}
	if !errors.Is(err, errJSONLines) {
		return nil, nil, err
	}
	for line := 1; line <= len(d.starts()); line++ {
		if strings.TrimSpace(d.line(line)) == "" {
			continue
		}
		if record, err := parseJSON(d.line(line), line); err == nil {
			roots = append(roots, Root{Node{d, record}, line})
		} else {
			bad = append(bad, line)
		}
	}
	return roots, bad, nil
}
