package openlineage

import (
	"cmp"

	"github.com/claimwalk/claimwalk/provenance"
)

type dataset struct {
	Namespace string        `json:"namespace"`
	Name      string        `json:"name"`
	Facets    datasetFacets `json:"facets,omitzero"`
}

// dataset names an individual, with the digest of its bytes as its version.
func (w *writer) dataset(s provenance.Seq) dataset {
	version, known := w.versions[s]
	if !known {
		version = cmp.Or(w.t.Event(s).Payload, &provenance.Payload{}).SHA256
		w.versions[s] = version
	}
	d := dataset{Namespace: w.namespace, Name: w.t.ID(s)}
	if version != "" {
		d.Facets.Version = &versionFacet{standard("1-0-1", "DatasetVersionDatasetFacet"), "sha256:" + version}
	}
	return d
}

// describe is dataset with all that the trace says of the individual. A facet
// replaces an earlier one of its name, so each is written once, and whole.
func (w *writer) describe(s provenance.Seq) dataset {
	d, e := w.dataset(s), w.t.Event(s)
	taint, _ := w.t.Taint(s)
	d.Facets.Individual = &individualFacet{ours("ClaimwalkIndividualDatasetFacet"), e.Kind, e.Name,
		cmp.Or(e.Payload, &provenance.Payload{}).Path, w.t.Status(s), w.t.Superseded(s), w.t.ID(taint.Source), nil}
	for archived := range w.t.Referrers(s, provenance.RoleMember) {
		if _, known := w.decisions[archived]; !known { // one event may have very many members
			a := w.t.Event(archived)
			w.decisions[archived] = decision{w.t.ID(archived), a.Archive, a.Action}
		}
		d.Facets.Individual.Decisions = append(d.Facets.Individual.Decisions, w.decisions[archived])
	}
	if e.Kind == provenance.KindClaim {
		d.Facets.Claim = w.claim(s, e.Text)
	}
	for record := range w.t.Referrers(s, provenance.RoleJudged) {
		if d.Facets.Fitness == nil {
			d.Facets.Fitness = &fitnessFacet{facet: ours("ClaimwalkFitnessDatasetFacet")}
		}
		f, state := w.t.Event(record), w.t.Evaluation(record)
		d.Facets.Fitness.Evaluations = append(d.Facets.Fitness.Evaluations, evaluation{
			ID: w.t.ID(record), Evaluator: f.Evaluator.Name, Version: f.Evaluator.Version, Verdict: f.Verdict, Scores: f.Scores,
			Binding: w.t.ID(state.Binding), Found: f.Found, Reason: f.Reason, Withdrawn: state.Withdrawn, Lapsed: state.Lapsed})
	}
	return d
}

func (w *writer) claim(s provenance.Seq, text string) *claimFacet {
	claim := w.t.Claim(s)
	f := &claimFacet{facet: ours("ClaimwalkClaimDatasetFacet"), Text: text, Final: claim.Final}
	if claim.Final {
		f.Standing, f.Basis = claim.Standing, claim.Basis
	}
	for _, b := range claim.Bindings {
		e := w.t.Event(b.Seq)
		f.Bindings = append(f.Bindings, binding{ID: e.ID, Relation: cmp.Or(e.Relation, provenance.Supports), Cites: w.ids(b.Seq, provenance.RoleValue),
			Stated: e.Stated, Expr: e.Expr, Unit: e.Unit, Inferred: e.Inferred, Withdrawn: b.Withdrawn, Stale: b.StaleBy != 0})
	}
	return f
}
