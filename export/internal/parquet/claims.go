package parquet

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/claimwalk/claimwalk/provenance"
	"github.com/claimwalk/claimwalk/queries"
)

type claim struct {
	RunID    string `parquet:"run_id,dict"`
	Seq      int64  `parquet:"seq"`
	ID       string `parquet:"id"`
	Standing string `parquet:"standing,dict"`
	Basis    string `parquet:"basis,optional,dict"`
	Inferred bool   `parquet:"inferred"`
	Text     string `parquet:"text"`
	Reason   string `parquet:"reason,optional"`
	Stated   string `parquet:"stated,optional"`
	Found    string `parquet:"found,optional"`
	File     string `parquet:"file,optional,dict"`
	Line     int64  `parquet:"line,optional"`
	Column   int64  `parquet:"column,optional"`
}

// claimRows gives the answer to the query claims: only final claims have a standing.
func claimRows(b *provenance.Bundle) iter.Seq[claim] {
	return func(yield func(claim) bool) {
		for _, c := range queries.Claims(b.Trace) {
			row := claim{
				RunID: b.RunID(), Seq: int64(b.Lookup(c.ID)), ID: c.ID, Standing: string(c.Standing), Basis: string(c.Basis),
				Inferred: c.Inferred, Text: c.Text, Reason: c.Reason, Stated: c.Stated, Found: c.Found,
				File: c.File, Line: int64(c.Line), Column: int64(c.Column),
			}
			if !yield(row) {
				return
			}
		}
	}
}

type evidence struct {
	Record
	Claim        string   `parquet:"claim"`
	Relation     string   `parquet:"relation,dict"`
	Status       string   `parquet:"status,dict"`
	Inferred     bool     `parquet:"inferred"`
	Individuals  []string `parquet:"individuals,list"`
	Selectors    string   `parquet:"selectors,optional"`
	Expr         string   `parquet:"expr,optional"`
	Stated       string   `parquet:"stated,optional"`
	Unit         string   `parquet:"unit,optional"`
	Compare      string   `parquet:"compare,optional,dict"`
	ToleranceAbs *float64 `parquet:"tolerance_abs"`
	ToleranceRel *float64 `parquet:"tolerance_rel"`
	Reason       string   `parquet:"reason,optional"`
}

func evidenceRow(t *provenance.Trace, e *provenance.Event) evidence {
	tolerance := orZero(e.Tolerance)
	return evidence{
		Record: record(t, e), Claim: ref(t, e.Seq, provenance.RoleClaim),
		Relation: string(cmp.Or(e.Relation, provenance.Supports)), Status: string(t.Status(e.Seq)), Inferred: e.Inferred,
		Individuals: refs(t, e.Seq, provenance.RoleValue), Selectors: jsonText(e.Values, len(e.Values)),
		Expr: e.Expr, Stated: e.Stated, Unit: e.Unit, Compare: e.Compare,
		ToleranceAbs: float(tolerance.Abs), ToleranceRel: float(tolerance.Rel), Reason: e.Reason,
	}
}

type fitness struct {
	Record
	Target              string   `parquet:"target"`
	Evaluator           string   `parquet:"evaluator,dict"`
	Version             string   `parquet:"version,dict"`
	EvaluatorIndividual string   `parquet:"evaluator_individual,optional"`
	Status              string   `parquet:"status,dict"`
	Lapsed              bool     `parquet:"lapsed"`
	Verdict             string   `parquet:"verdict,optional,dict"`
	Objective           string   `parquet:"objective,optional,dict"`
	Goal                string   `parquet:"goal,optional,dict"`
	Score               *float64 `parquet:"score"` // the one that the objective names
	Evidence            string   `parquet:"evidence,optional"`
	Found               string   `parquet:"found,optional"`
	Read                string   `parquet:"read,optional"`
	AcceptedMin         string   `parquet:"accepted_min,optional"`
	AcceptedMax         string   `parquet:"accepted_max,optional"`
	Reason              string   `parquet:"reason,optional"`
}

func fitnessRow(t *provenance.Trace, e *provenance.Event) fitness {
	objective, accepted := orZero(e.Objective), orZero(e.Accepted)
	return fitness{
		Record: record(t, e), Target: ref(t, e.Seq, provenance.RoleJudged),
		Evaluator: e.Evaluator.Name, Version: e.Evaluator.Version, EvaluatorIndividual: ref(t, e.Seq, provenance.RoleEvaluator),
		Status: string(t.Status(e.Seq)), Lapsed: t.Evaluation(e.Seq).Lapsed, Verdict: string(e.Verdict),
		Objective: objective.Name, Goal: objective.Goal, Score: float(e.Scores[objective.Name]),
		Evidence: ref(t, e.Seq, provenance.RoleEvidence), Found: e.Found.Text(), Read: jsonText(e.Read, len(e.Read)),
		AcceptedMin: accepted.Min, AcceptedMax: accepted.Max, Reason: e.Reason,
	}
}

type score struct {
	RunID    string  `parquet:"run_id,dict"`
	Seq      int64   `parquet:"seq"` // of its fitness record
	Target   string  `parquet:"target"`
	Name     string  `parquet:"name,dict"`
	Score    float64 `parquet:"score"`
	Spelling string  `parquet:"spelling"`
}

func scoreRows(b *provenance.Bundle) iter.Seq[score] {
	return func(yield func(score) bool) {
		for seq := range b.All(provenance.TypeFitness) {
			scores, target := b.Event(seq).Scores, ref(b.Trace, seq, provenance.RoleJudged)
			for _, name := range slices.Sorted(maps.Keys(scores)) {
				value, _ := scores[name].Float()
				if !yield(score{b.RunID(), int64(seq), target, name, value, string(scores[name])}) {
					return
				}
			}
		}
	}
}
