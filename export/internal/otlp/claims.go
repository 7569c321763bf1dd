package otlp

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/claimwalk/claimwalk/provenance"
)

func (m *mapper) claim(s *span, e *provenance.Event) {
	s.name = provenance.KindClaim
	c := m.t.Claim(e.Seq)
	s.set("claimwalk.claim.final", c.Final)
	// A claim that is set aside has no standing: a search for "supported" must not find it.
	if c.Final {
		s.text("claimwalk.claim.standing", string(c.Standing))
		s.text("claimwalk.claim.basis", string(c.Basis))
		m.reference(s, "claimwalk.claim.decided_by", "cause", c.Cause)
		if c.Standing == provenance.Contradicted {
			s.failure = string(provenance.Contradicted)
		}
	}
	s.text("claimwalk.claim.topic", e.Topic)
	if source := e.Source; source != nil {
		m.reference(s, "claimwalk.claim.source", "source", m.t.Ref(e.Seq, provenance.RoleSource))
		s.count("claimwalk.claim.line", int64(source.Line))
		s.count("claimwalk.claim.column", int64(source.Column))
	}
	m.references(s, "claimwalk.claim.evidence", "evidence", m.t.Referrers(e.Seq, provenance.RoleClaim))
}

func (m *mapper) evidence(s *span, e *provenance.Event) {
	relation := string(cmp.Or(e.Relation, provenance.Supports))
	s.name = title("evidence", relation)
	m.reference(s, "claimwalk.evidence.claim", "claim", m.t.Ref(e.Seq, provenance.RoleClaim))
	s.text("claimwalk.evidence.relation", relation)
	s.text("claimwalk.evidence.stated", e.Stated)
	s.text("claimwalk.evidence.expr", e.Expr)
	s.text("claimwalk.evidence.unit", e.Unit)
	s.text("claimwalk.evidence.compare", e.Compare)
	if t := e.Tolerance; t != nil {
		s.text("claimwalk.evidence.tolerance.abs", string(t.Abs))
		s.text("claimwalk.evidence.tolerance.rel", string(t.Rel))
	}
	m.references(s, "claimwalk.evidence.individuals", "value", m.t.Refs(e.Seq, provenance.RoleValue))
	for _, name := range slices.Sorted(maps.Keys(e.Values)) {
		v, key := e.Values[name], "claimwalk.evidence.value."+short(name)
		s.text(key+".individual", m.t.ID(m.t.Lookup(v.Individual)))
		if v.Pointer != nil {
			s.set(key+".pointer", *v.Pointer) // "" is the whole document
		}
		s.count(key+".line", int64(v.Line))
		s.text(key+".column", v.Column)
		s.count(key+".row", int64(v.Row))
		if len(v.Where) > 0 {
			where, _ := json.Marshal(v.Where, json.Deterministic(true)) // it was decoded from JSON
			s.text(key+".where", string(where))
		}
		s.text(key+".pattern", v.Pattern)
		s.text(key+".match", v.Match)
	}
}

func (m *mapper) fitness(s *span, e *provenance.Event) {
	objective := cmp.Or(e.Objective, &provenance.Objective{})
	s.name = title("evaluate", e.Evaluator.Name)
	s.text("gen_ai.evaluation.name", cmp.Or(objective.Name, e.Evaluator.Name))
	s.text("gen_ai.evaluation.score.label", string(e.Verdict))
	s.text("gen_ai.evaluation.explanation", e.Reason)
	if score, finite := e.Scores[objective.Name].Float(); finite {
		s.set("gen_ai.evaluation.score.value", score)
	}

	m.reference(s, "claimwalk.target", "target", m.t.Ref(e.Seq, provenance.RoleJudged))
	s.text("claimwalk.evaluator.name", e.Evaluator.Name)
	s.text("claimwalk.evaluator.version", e.Evaluator.Version)
	m.reference(s, "claimwalk.evaluator.individual", "evaluator", m.t.Ref(e.Seq, provenance.RoleEvaluator))
	m.reference(s, "claimwalk.fitness.evidence", "evidence", m.t.Ref(e.Seq, provenance.RoleEvidence))
	s.text("claimwalk.fitness.verdict", string(e.Verdict))
	s.flag("claimwalk.fitness.lapsed", m.t.Evaluation(e.Seq).Lapsed)
	s.text("claimwalk.fitness.objective", objective.Name)
	s.text("claimwalk.fitness.goal", objective.Goal)
	s.text("claimwalk.fitness.found", e.Found.Text())
	if r := e.Accepted; r != nil {
		s.text("claimwalk.fitness.accepted.min", r.Min)
		s.text("claimwalk.fitness.accepted.max", r.Max)
	}
	for _, name := range slices.Sorted(maps.Keys(e.Read)) {
		s.text("claimwalk.fitness.read."+short(name), e.Read[name])
	}
	for _, name := range slices.Sorted(maps.Keys(e.Scores)) {
		key := "claimwalk.fitness.score." + short(name)
		if score, finite := e.Scores[name].Float(); finite {
			s.set(key, score)
		} else {
			s.text(key, string(e.Scores[name])) // back ends that store JSON refuse a NaN
		}
	}
}
