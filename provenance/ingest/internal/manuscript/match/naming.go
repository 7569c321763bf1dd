package match

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/claimwalk/claimwalk/provenance/ingest/internal/manuscript/logged"
	"github.com/claimwalk/claimwalk/provenance/ingest/internal/manuscript/printed"
)

// A naming measures how well the words around one number name each logged value.
// A one-word name in the number's own clause or labels scores 1.
type naming struct {
	*vocabulary
	n        *printed.Number
	spread   *printed.Number // the one that follows it, if any
	weights  map[*logged.Name]float64
	averaged bool           // a sure scope speaks of a mean
	overall  bool           // or of one across conditions
	best     []candidate    // see bestNamed
	equal    []candidate    // see occurrences
	inSeries bool           // an item of a long series is named, as by "at step 500"
	mates    []*logged.Node // the values bound in its sentence
	round    int            // of matching, when mates was found
}

var reachWeights = [...]float64{printed.Own: 1, printed.Around: 0.6, printed.Beside: 0.3, printed.Far: 0.3}

func (m *matcher) naming(n *printed.Number) *naming {
	g := m.namings[n]
	if g == nil {
		g = &naming{vocabulary: &m.vocabulary, n: n}
		m.namings[n] = g
	}
	if g.weights == nil {
		g.weigh()
	}
	if n.Sentence != nil && g.round != m.round {
		before := len(g.mates)
		g.mates, g.round = nil, m.round
		for _, other := range n.Sentence.Numbers {
			if t := m.confirmed(other); t != nil && t.Op == Read && len(g.mates) < 8 {
				g.mates = append(g.mates, t.Node)
			}
		}
		if len(g.mates) != before {
			g.best, g.equal = nil, nil
		}
	}
	return g
}

// weigh scores each mentioned name: each word by the surest scope that has it.
func (g *naming) weigh() {
	g.weights, g.best, g.equal = map[*logged.Name]float64{}, nil, nil
	counted := map[*logged.Name]uint32{}
	scopes := slices.Clone(g.n.Scopes)
	slices.SortStableFunc(scopes, func(a, b *printed.Scope) int { return cmp.Compare(a.Reach, b.Reach) })
	for _, s := range scopes {
		g.averaged = g.averaged || s.Reach < printed.Far && averages().In(s.Text)
		g.overall = g.overall || s.Reach < printed.Beside && overalls().In(s.Text)
		for name, mention := range g.mentioned(s) {
			weight := reachWeights[s.Reach]
			if mention.firm == 0 || name.Kind == logged.Position {
				weight /= 2
			}
			g.weights[name] += weight * float64(bits.OnesCount32(mention.words&^counted[name])) / math.Sqrt(float64(len(name.Words)))
			g.inSeries = g.inSeries || name.InSeries && name.Kind == logged.Written && mention.firm != 0 && s.Reach == printed.Own
			counted[name] |= mention.words
		}
	}
}

// stepScore is the score of a step's best name.
func (g *naming) stepScore(step *logged.Node) float64 {
	if g.scored != g {
		g.unload()
		for name, weight := range g.weights {
			id := cmp.Or(g.owners[name], name).ID
			g.scores[id] = max(g.scores[id], weight)
		}
		g.scored = g
	}
	best := g.scores[step.Name.ID]
	for _, name := range step.Also {
		best = max(best, g.scores[name.ID])
	}
	return best
}

func (v *vocabulary) unload() {
	if v.scored != nil {
		for name := range v.scored.weights {
			v.scores[cmp.Or(v.owners[name], name).ID] = 0
		}
	}
	v.scored = nil
}

// says reports whether a sure scope names a step by more than a bare number.
func (g *naming) says(step *logged.Node) bool {
	said := false
	g.namesOf(step, func(name *logged.Name) {
		said = said || slices.ContainsFunc(g.n.Scopes, func(s *printed.Scope) bool { return s.Reach <= printed.Around && g.mentioned(s)[name].firm != 0 })
	})
	return said
}

// score adds up the steps to a value. One that the files do not state outright starts behind.
func (g *naming) score(v *logged.Node) float64 {
	total := 0.0
	for step := v; step.Parent != nil; step = step.Parent {
		s := g.stepScore(step)
		switch {
		case len(step.Parent.Children) == 1 && step != v:
			s /= 2 // it tells no values apart
		case step.Name.Kind == logged.Repeats:
			s -= 0.05
		case step.Name.Kind == logged.Summary && g.overall && step.Name.Text == "mean" && step != v:
			s = max(s-0.4, tie+0.05) // ahead of its members, unless one of them is named
		case step.Name.Kind == logged.Summary:
			s -= 0.4
		case step.InSeries && !step.Parent.InSeries:
			s -= 0.8
		}
		total += s
	}
	if slices.ContainsFunc(g.mates, func(mate *logged.Node) bool { return distance(mate, v) == 1 }) {
		total += 0.7
	}
	return total
}

// A veto is a name that points away from a value, to its counterpart.
type veto struct {
	rival       *logged.Node // the step that is named
	counterpart *logged.Node
}

// veto looks for a step of v whose sibling the text names instead: another run, dataset or metric.
func (g *naming) veto(v *logged.Node) (veto, bool) {
	path := v.Path()
	for i, s := range g.n.Scopes {
		if s.Reach > printed.Around {
			continue
		}
		var explained uint64
		for _, step := range path {
			explained |= g.places(s, step)
		}
		for depth, step := range path {
			for _, rival := range g.rivals(step, s) {
				if !g.points(s, rival, step, explained) || g.prefers(i, step, rival) || s.Reach != printed.Own && g.inLabels(rival) {
					continue
				}
				if other := follow(rival, path[depth+1:]); other != nil && other.Number != v.Number {
					return veto{rival, other}, true
				}
			}
		}
	}
	return veto{}, false
}

// rivals returns the siblings of a step that a scope mentions.
func (v *vocabulary) rivals(step *logged.Node, s *printed.Scope) []*logged.Node {
	key := choice{step.Parent, s.Text}
	found, ok := v.choices[key]
	if ok {
		return found
	}
	if len(step.Parent.Children) <= maxSiblings {
		found = slices.DeleteFunc(slices.Clone(step.Parent.Children), func(c *logged.Node) bool { return v.places(s, c) == 0 })
	} else {
		for name := range v.mentioned(s) {
			if c := step.Parent.Child(name); c != nil {
				found = append(found, c)
			}
		}
		slices.SortFunc(found, func(a, b *logged.Node) int { return cmp.Compare(a.Name.ID, b.Name.ID) })
	}
	v.choices[key] = found
	return found
}

// points reports whether a scope has, in words that are not explained otherwise, at least half of what tells a rival from a step.
func (g *naming) points(s *printed.Scope, rival, step *logged.Node, explained uint64) bool {
	found, points := g.mentioned(s), false
	g.namesOf(rival, func(name *logged.Name) {
		mention := found[name]
		if name.Kind != logged.Written && (name.Kind == logged.Position || name.Kind != step.Name.Kind) || mention.firm&^explained == 0 {
			return
		}
		telling, told := 0, 0
		for i, w := range name.Words {
			shared := false
			g.namesOf(step, func(own *logged.Name) { shared = shared || slices.Contains(own.Words, w) })
			if !shared {
				telling, told = telling+1, told+int(mention.words>>i&1)
			}
		}
		points = points || told > 0 && 2*told >= telling
	})
	return points
}

// prefers reports whether the ith scope, a nearer one or one as sure has a word for a step that it lacks for its rival.
func (g *naming) prefers(i int, step, rival *logged.Node) bool {
	for j, s := range g.n.Scopes {
		nearer := j <= i && (s.Reach != printed.Beside || g.n.Scopes[i].Heading) || s.Reach == printed.Own || s.Reach == g.n.Scopes[i].Reach && g.n.Table != nil
		if nearer && g.places(s, step)&^g.places(s, rival) != 0 {
			return true
		}
	}
	return false
}

// inLabels reports whether a step is named by a row or column of the number's
// table. A caption that names it too is then not about every cell.
func (g *naming) inLabels(step *logged.Node) bool {
	if t := g.n.Table; t != nil {
		for _, labels := range slices.Concat(t.Rows[:min(len(t.Rows), 100)], t.Columns) {
			if slices.ContainsFunc(labels, func(s *printed.Scope) bool { return g.places(s, step) != 0 }) {
				return true
			}
		}
	}
	return false
}

// vetoed reports whether any value that a term reads is vetoed.
func (g *naming) vetoed(t *Term) bool {
	if t.Node != nil {
		_, vetoed := g.veto(t.Node)
		return vetoed
	}
	// Of a comparison, the text need name only one side.
	return !slices.ContainsFunc(t.Args, func(a *Term) bool { return !g.vetoed(a) })
}
