package match

import (
	"fmt"
	"slices"

	"github.com/claimwalk/claimwalk/provenance/ingest/internal/manuscript/printed"
)

// shownCandidates is how many candidates an unbound number keeps.
const shownCandidates = 3

// discrepancy says what was logged instead of a number and, if it can, where the printed value comes from.
func (m *matcher) discrepancy(n *printed.Number, t *Term) string {
	note := t.String() + " is " + show(n, t.Value())
	if n.Digits < 3 || t.Op != Read {
		return note
	}
	all := slices.DeleteFunc(m.occurrences(n), func(c candidate) bool { return distance(c.Node, t.Node) > 1 && (n.Digits < 4 || c.Node.Members != nil) })
	if len(all) == 0 {
		return note
	}
	from := slices.MinFunc(all, func(a, b candidate) int { return distance(a.Node, t.Node) - distance(b.Node, t.Node) })
	return note + "; " + n.Stated + " is the value of " + from.String()
}

// unbound says why a number has no binding, and lists the values that it most likely means.
func (m *matcher) unbound(n *printed.Number) *Proposal {
	p := &Proposal{Note: m.doubted[n]}
	if n.Of != nil {
		p.Note = "the number before the ± is not bound"
		if t := m.term(n.Of); t != nil {
			p.Note = "no spread of " + t.String() + " equals it"
			for _, s := range m.spreads(t) {
				p.add(s.Term)
			}
		}
		return p
	}
	g := m.naming(n)
	occurrences := slices.DeleteFunc(m.occurrences(n), func(c candidate) bool { return !g.plausible(c.Node) })
	best := m.bestNamed(n)
	for _, c := range occurrences[:min(len(occurrences), shownCandidates-min(1, len(best)))] {
		p.add(c.Term)
	}
	for _, c := range best {
		p.add(c.Term)
	}
	for _, s := range scales(n) {
		for _, v := range m.within(n, s.factor, 5)[:min(shownCandidates, len(m.within(n, s.factor, 5)))] {
			if n.Digits > 2 && g.plausible(v) {
				p.add(read(v, s.factor))
			}
		}
	}
	switch {
	case p.Note != "":
	case n.Compare != "":
		p.Note = "a bound, and its words do not single out one logged value"
	case len(occurrences) > 0:
		p.Note = "it equals " + occurrences[0].String() + ", but that could be chance"
		if v, ok := g.veto(occurrences[0].Node); ok {
			p.Note = fmt.Sprintf("it equals %s, but the text points to %s, where the value is %s",
				occurrences[0], v.rival.Name.Text, show(n, v.counterpart.Number*occurrences[0].Factor))
		}
	case len(p.Candidates) > 0 && n.Change == printed.Unchanged && g.namesMetric(p.Candidates[0].Node):
		p.Note = "no logged value equals it; the nearest is " + p.Candidates[0].String() + ", " + show(n, p.Candidates[0].Value())
	default:
		p.Note = "no logged value equals it"
	}
	return p
}

func (p *Proposal) add(t *Term) {
	same := func(c *Term) bool { return c.Node == t.Node && c.Op == t.Op && c.Factor == t.Factor }
	if len(p.Candidates) < shownCandidates && !slices.ContainsFunc(p.Candidates, same) {
		p.Candidates = append(p.Candidates, t)
	}
}
