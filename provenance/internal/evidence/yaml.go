package evidence

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxAliased bounds the values that aliases add to a document.
const maxAliased = 1_000_000

func parseYAML(text string) (*node, error) {
	var document *yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var next yaml.Node
		if err := decoder.Decode(&next); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("it is neither JSON nor YAML: %w", err)
		}
		if len(next.Content) == 0 || next.Content[0].Tag == "!!null" {
			continue
		}
		if document != nil {
			return nil, errors.New("the file holds several YAML documents")
		}
		document = next.Content[0]
	}
	if document == nil {
		return nil, errors.New("the file is empty")
	}
	root, err := new(yamlExpander).expand(document, 0, false)
	if err != nil {
		return nil, err
	}
	return &root, nil
}

// A yamlExpander copies a YAML tree, with aliases and merge keys written out.
type yamlExpander struct{ aliased int }

func (x *yamlExpander) expand(y *yaml.Node, depth int, inAlias bool) (node, error) {
	if y.Kind == yaml.AliasNode {
		y, inAlias = y.Alias, true
	}
	if inAlias {
		if x.aliased++; x.aliased > maxAliased {
			return node{}, errors.New("YAML aliases expand past the limit of a million values")
		}
	}
	if y.Kind == yaml.ScalarNode {
		return yamlScalar(y), nil
	}
	if depth == maxDepth {
		return node{}, errDepth
	}
	n := node{kind: kindArray, line: int32(y.Line)}
	for _, content := range y.Content {
		child, err := x.expand(content, depth+1, inAlias)
		if err != nil {
			return node{}, err
		}
		n.children = append(n.children, child)
	}
	if y.Kind == yaml.MappingNode {
		n.kind, n.children = kindObject, yamlMembers(y, n.children)
	}
	return n, nil
}

func yamlScalar(y *yaml.Node) node {
	n := node{text: y.Value, line: int32(y.Line)}
	digits := strings.TrimLeft(y.Value, "+-")
	switch {
	case y.Tag == "!!null":
		n.kind, n.text = kindNull, "null"
	case y.Tag == "!!int" && digits != "" && digits[0] == '0' && len(strings.TrimLeft(digits, "0")) > 1:
		n.kind = kindAmbiguous // 010 is 8 in YAML 1.1, and 10 in 1.2
	case y.Tag == "!!int" || y.Tag == "!!float":
		n.text = strings.ReplaceAll(y.Value, "_", "")
	}
	return n
}

// yamlMembers pairs a mapping's keys and values. Its own keys hide merged ones,
// and an earlier merged mapping hides a later one.
func yamlMembers(y *yaml.Node, content []node) (members []node) {
	var merged []node
	for i := 0; i+1 < len(content); i += 2 {
		switch value := content[i+1]; {
		case y.Content[i].Tag != "!!merge":
			value.key = content[i].text
			members = append(members, value)
		case value.kind == kindArray:
			merged = append(merged, value.children...)
		default:
			merged = append(merged, value)
		}
	}
	taken, marked := map[string]bool{}, 0
	for _, mapping := range merged {
		for ; marked < len(members); marked++ {
			taken[members[marked].key] = true
		}
		for _, member := range mapping.children {
			if !taken[member.key] {
				members = append(members, member)
			}
		}
	}
	return members
}
