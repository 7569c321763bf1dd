package metadata

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/claimwalk/claimwalk/provenance"
)

// claim adds a claim's own properties to its entity.
func (g *graph) claim(e *provenance.Event) {
	g.text("text", e.Text)
	g.text("keywords", e.Topic)
	g.link("firstAppearance", e.Seq, provenance.RoleSource)
	if claim := g.t.Claim(e.Seq); claim.Final {
		g.text("standing", string(claim.Standing))
		g.text("basis", string(claim.Basis))
	}
}

func (g *graph) evidence(e *provenance.Event) {
	names := slices.Sorted(maps.Keys(e.Values))
	var values []string
	for _, name := range names {
		values = append(values, partID(g.id(e.Seq), "value", name))
	}
	g.start(e, "", "CreativeWork")
	g.link("about", e.Seq, provenance.RoleClaim)
	g.link("isBasedOn", e.Seq, provenance.RoleValue) // RO-Crate keeps citation for publications
	g.text("bearing", string(cmp.Or(e.Relation, provenance.Supports)))
	g.text("stated", e.Stated)
	g.text("unitText", e.Unit)
	g.text("expr", e.Expr)
	g.text("compare", e.Compare)
	g.text("description", e.Reason)
	g.flag("inferred", e.Inferred)
	g.refs("additionalProperty", values...)
	for i, name := range names {
		v := e.Values[name]
		g.entity(values[i], "PropertyValue")
		g.text("name", name)
		g.refs("cites", g.id(g.t.Lookup(v.Individual)))
		v.Individual = ""
		if selector, err := json.Marshal(v, json.Deterministic(true)); err == nil && string(selector) != "{}" {
			g.text("selector", string(selector))
		}
	}
}

// fitness writes an evaluation as a review, with a rating for its verdict and for each score.
func (g *graph) fitness(e *provenance.Event) {
	id, kind := g.id(e.Seq), "Review"
	if g.t.Kind(g.t.Ref(e.Seq, provenance.RoleJudged)) == provenance.KindClaim {
		kind = "ClaimReview"
	}
	var ratings []parameter
	if e.Verdict != "" {
		ratings = append(ratings, parameter{id + ";verdict", "verdict", provenance.JSONString(string(e.Verdict))})
	}
	for _, name := range slices.Sorted(maps.Keys(e.Scores)) {
		score, _ := e.Scores[name].MarshalJSON() // it was read from JSON
		ratings = append(ratings, parameter{partID(id, "score", name), name, score})
	}
	evaluator := provenance.Tool{Name: e.Evaluator.Name, Version: e.Evaluator.Version}
	g.start(e, "", kind)
	g.link("itemReviewed", e.Seq, provenance.RoleJudged)
	g.refs("evaluator", softwareID(evaluator))
	g.link("binding", e.Seq, provenance.RoleEvidence)
	g.text("reviewBody", e.Reason)
	g.value("found", e.Found)
	g.text("dateCreated", e.Time)
	g.flag("lapsed", g.t.Evaluation(e.Seq).Lapsed)
	g.refs("reviewRating", parameterIDs(ratings)...)
	g.software(evaluator, e.Attrs)
	for _, r := range ratings {
		g.entity(r.id, "Rating")
		g.text("name", r.name)
		g.value("ratingValue", r.value)
	}
}
