package match

import (
	"math/bits"
	"slices"

	"github.com/claimwalk/claimwalk/provenance/ingest/internal/manuscript/printed"
)

// respectOrder holds "A and B reach 1 and 2, respectively" to its order. Where two
// neighbours in the list are each other's values, each is bound to the one that it should be.
func (m *matcher) respectOrder(s *printed.Sentence) {
	if !s.Respective {
		return
	}
	list := slices.DeleteFunc(slices.Clone(s.Numbers), func(n *printed.Number) bool { return n.Of != nil })
	for i := 1; i < len(list); i++ {
		first, second := list[i-1], list[i]
		a, b := m.confirmed(first), m.confirmed(second)
		if a == nil || b == nil || a.Op != Read || b.Op != Read || distance(a.Node, b.Node) != 1 || len(second.Before) > len("% and") {
			continue
		}
		pathA, pathB := a.Node.Path(), b.Node.Path()
		if len(pathA) != len(pathB) {
			continue
		}
		depth := differences(pathA, pathB)[0]
		placesA, placesB := m.places(first.Scopes[0], pathA[depth]), m.places(first.Scopes[0], pathB[depth])
		onlyA, onlyB := placesA&^placesB, placesB&^placesA
		if onlyA != 0 && onlyB != 0 && bits.TrailingZeros64(onlyA) >= bits.Len64(onlyB) {
			m.bind(first, b, ByName)
			m.bind(second, a, ByName)
		}
	}
}
