package match

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sort"
	"strings"

	"github.com/claimwalk/claimwalk/provenance/ingest/internal/manuscript/logged"
	"github.com/claimwalk/claimwalk/provenance/ingest/internal/manuscript/markup"
	"github.com/claimwalk/claimwalk/provenance/ingest/internal/manuscript/printed"
	"github.com/claimwalk/claimwalk/provenance/ingest/internal/manuscript/words"
)

const (
	maxNamed = 4000 // of the values that are compared by name with one number
	// A slip is a printed number this close to the value that its words name.
	// One further off is as likely to be about something that was not logged.
	slip = 0.25
)

// nameableWithin returns the values from lo to hi that are not items of a long series.
func (m *matcher) nameableWithin(lo, hi float64) []*logged.Node {
	if m.nameable == nil {
		m.nameable = slices.DeleteFunc(slices.Clone(m.index.Values), func(v *logged.Node) bool { return v.InSeries })
	}
	i := sort.Search(len(m.nameable), func(i int) bool { return m.nameable[i].Number >= lo })
	j := sort.Search(len(m.nameable), func(i int) bool { return m.nameable[i].Number > hi })
	return m.nameable[i:max(i, j)]
}

// bestNamed returns the values of about a number's size that its words name best: at most ten, best and nearest first.
func (m *matcher) bestNamed(n *printed.Number) []candidate {
	g := m.naming(n)
	if g.best != nil {
		return g.best
	}
	best := []candidate{}
	order := func(a, b candidate) int {
		if math.Abs(a.score-b.score) > 1e-9 {
			return cmp.Compare(b.score, a.score)
		}
		return cmp.Compare(math.Abs(a.Value()-n.Value), math.Abs(b.Value()-n.Value))
	}
	for _, s := range scales(n) {
		lo, hi := (n.Value/3-n.Step)/s.factor, (n.Value*3+n.Step)/s.factor
		if n.Compare == "lt" || n.Compare == "le" {
			lo, hi = 0, max(hi, 1)
		}
		values := m.nameableWithin(min(lo, hi), max(lo, hi))
		if len(values) > maxNamed {
			middle := len(m.nameableWithin(min(lo, hi), n.Value/s.factor))
			values = values[max(0, middle-maxNamed/2):min(len(values), middle+maxNamed/2)]
		}
		for _, v := range values {
			score := g.score(v)
			if score <= 0 || len(best) == 10 && score < best[9].score-1e-9 || !g.plausible(v) {
				continue
			}
			c := candidate{read(v, s.factor), score, s.guess}
			i, _ := slices.BinarySearchFunc(best, c, order)
			best = slices.Insert(best, i, c)[:min(len(best)+1, 10)]
		}
	}
	g.best = best
	return best
}

// byName binds a number to the one value that its words single out.
func (m *matcher) byName(n *printed.Number) {
	g, best := m.naming(n), m.bestNamed(n)
	if len(best) == 0 || best[0].score < 1 || g.vetoed(best[0].Term) {
		return
	}
	c := best[0]
	if n.Change != printed.Unchanged && !g.namesChange(c.Node) || !g.namesMetric(c.Node) {
		return
	}
	tied := slices.DeleteFunc(slices.Clone(best[1:]), func(other candidate) bool {
		return other.score <= c.score-tie || math.Abs(other.Value()-c.Value()) < n.Step/2 || agrees(n, other.Value()) && agrees(n, c.Value())
	})
	if agrees(n, c.Value()) {
		if len(tied) == 0 && (n.Digits > 1 && n.Compare == "" || g.namesEveryStep(c.Node)) {
			m.bind(n, c.Term, ByName)
		}
		return
	}
	open := slices.ContainsFunc(tied, func(o candidate) bool { return o.score > c.score-0.01 || agrees(n, o.Value()) }) ||
		slices.ContainsFunc(best[1:], func(o candidate) bool { return g.couldMean(o.Node, c.Node) })
	if !open && g.namesEveryStep(c.Node) && m.isSlip(n, c) {
		m.bind(n, c.Term, ByName)
	}
}

// couldMean reports whether the text might be about v, which is logged elsewhere than the value that it names best.
func (g *naming) couldMean(v, best *logged.Node) bool {
	if v.Members != nil || best.Members != nil && distance(v, best) == 1 || v.Number == best.Number || best.Members != nil && v.Name == best.Name || !g.namesMetric(v) {
		return false
	}
	_, vetoed := g.veto(v)
	return !vetoed && (distance(v, best) > 1 || v.Name.Kind == logged.Position)
}

// namesMetric reports whether a sure scope has most of the words of a value's last written name.
func (g *naming) namesMetric(v *logged.Node) bool { return g.namesMetricWithin(v, printed.Around) }

func (g *naming) namesMetricWithin(v *logged.Node, reach printed.Reach) bool {
	for v.Parent.Parent != nil && (v.Name.Kind != logged.Written || len(telling(v.Name)) == 0) {
		v = v.Parent
	}
	found := false
	g.namesOf(v, func(name *logged.Name) {
		var has uint32
		for _, s := range g.n.Scopes {
			if s.Reach <= reach {
				has |= g.mentioned(s)[name].words
			}
		}
		count := 0
		for _, i := range telling(name) {
			count += bits.OnesCount32(has & (1 << i))
		}
		found = found || 2*count > len(telling(name))
	})
	return found
}

var mute = words.NewSet(`mean final value score pct result metric summary info`)

// telling returns the indexes of a name's words that say what is measured.
func telling(name *logged.Name) []int {
	var all []int
	for i, w := range name.Words {
		if w.Number != "" || !mute().Has(w.Stem) {
			all = append(all, i)
		}
	}
	return all
}

// namesEveryStep reports whether, wherever the path to a value could have turned to another, the text says which way.
func (g *naming) namesEveryStep(v *logged.Node) bool {
	path := v.Path()
	for depth, step := range path {
		if step.Name.Kind == logged.Repeats || step.Name.Kind == logged.Summary && g.overall || len(telling(step.Name)) == 0 {
			continue
		}
		for _, other := range counterparts(path, depth) {
			rival := other.Path()[depth]
			if other.Number == v.Number || rival.Name.Kind >= logged.Repeats || slices.ContainsFunc(g.mates, func(mate *logged.Node) bool { return mate.Parent == v.Parent && step != v }) {
				continue
			}
			told := slices.ContainsFunc(g.n.Scopes, func(s *printed.Scope) bool {
				own, theirs := g.places(s, step), g.places(s, rival)
				return s.Reach <= printed.Around && own != 0 && (own&^theirs != 0 || own == theirs && g.stepScore(step) > g.stepScore(rival))
			})
			if !told {
				return false
			}
		}
	}
	return true
}

var authors = words.NewSet(`our we`)

// isSlip reports whether a number that differs from the value it names is surely about that value.
func (m *matcher) isSlip(n *printed.Number, c candidate) bool {
	if n.Rough || n.Compare != "" || n.Digits < 2 || n.Whole() && n.Digits == 2 && int(n.Value)%5 == 0 || strings.Contains(n.Text, markup.Citation) || c.Factor < 0 {
		return false
	}
	g := m.naming(n)
	if m.takenNearby(n, c.Node) {
		return false
	}
	if n.Sentence != nil && slices.ContainsFunc(n.Sentence.Numbers, func(o *printed.Number) bool {
		return o != n && o.Of == nil && o.Compare == "" && o.Change == printed.Unchanged && !o.Whole() && m.confirmed(o) == nil
	}) {
		return false // more likely the whole sentence is about something that was not logged
	}
	misplaced := false
	for _, o := range m.occurrences(n) {
		if v, vetoed := g.veto(o.Node); vetoed && v.counterpart == c.Node {
			misplaced = true
		} else if !vetoed && g.plausible(o.Node) && (o.score > c.score-1 || n.Digits > 2 && g.namesMetric(o.Node)) && !m.loners[n] {
			return false
		}
	}
	said, unsaid := 0, 0
	for _, step := range c.Node.Path() {
		if g.says(step) {
			said++
		} else if step.Name.Kind != logged.Repeats && (len(telling(step.Name)) > 0 || step.Name.Kind == logged.Summary && n.Table == nil) && written(step.Parent) > 1 {
			unsaid++
		}
	}
	if unsaid > 1 || !g.explainsRow(c.Node) || strangers(g, c.Node) > 0 && !misplaced {
		return false
	}
	// A metric alone could be anyone's.
	whose := said > 1 || n.Sentence != nil && !n.Reference && authors().In(n.Sentence.Text)
	return whose && (misplaced || math.Abs(c.Value()-n.Value) <= slip*math.Abs(c.Value()))
}

// explainsRow reports whether the path to a value accounts for the labels of a cell's row: most of their words, or with a whole name.
func (g *naming) explainsRow(v *logged.Node) bool {
	if g.n.Table == nil {
		return true
	}
	for _, s := range g.n.Table.Rows[g.n.Row] {
		var all, explained uint64
		whole := false
		for _, f := range words.OfText(s.Text) {
			all |= f.Places
		}
		for _, step := range v.Path() {
			explained |= g.places(s, step)
			g.namesOf(step, func(name *logged.Name) {
				whole = whole || len(name.Words) > 0 && bits.OnesCount32(g.mentioned(s)[name].words) == len(name.Words)
			})
		}
		if rest := bits.OnesCount64(all &^ explained); 3*rest >= bits.OnesCount64(all) && (!whole || rest > 1) {
			return false
		}
	}
	return true
}

// strangers counts the settings and numbered names in a number's own scopes that the path to a value lacks: "top-20", "G = 16".
func strangers(g *naming, v *logged.Node) int {
	count := 0
	for _, s := range g.n.Scopes {
		var explained uint64
		for _, step := range v.Path() {
			explained |= g.places(s, step)
		}
		for _, f := range words.OfText(s.Text) {
			if s.Reach == printed.Own && f.Number != "" && f.Stem != "" && f.Places&explained == 0 && len(g.uses[f.Key()]) > 0 {
				count++
			}
		}
	}
	return count
}

// neighbours returns the numbers of the same sentence, or of the same row and column.
func (m *matcher) neighbours(n *printed.Number) []*printed.Number {
	if n.Table == nil {
		return n.Sentence.Numbers
	}
	all := slices.Clone(n.Table.Cells[n.Row])
	for _, r := range near(n.Row, len(n.Table.Cells), 50) {
		all = append(all, n.Table.Cells[r][n.Column])
	}
	return all
}
