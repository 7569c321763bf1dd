package queries

import (
	"cmp"
	"maps"
	"slices"
	"unique"

	"github.com/claimwalk/claimwalk/provenance"
)

// A scale is one evaluator version's objective. Scores on different scales are never compared.
type scale struct{ evaluator, version, objective, goal string }

// A record is the little that the queries need of a fitness event.
type record struct {
	seq, target seq
	scale       unique.Handle[scale] // with no objective named, that of its only score, if it has just one
	verdict     provenance.Verdict
	score       provenance.Number // of the objective
	merit       float64           // the score, negated if lower is better
	finite      bool
	ranks       bool // it names its objective
	hasScores   bool
	lapsed      bool
}

func (r *record) evaluator() string { return r.scale.Value().evaluator }

// scored reports whether the record has a score that can be compared.
func (r *record) scored() bool { return r != nil && r.finite && r.verdict != provenance.Fail }

// A scoreboard holds the fitness records of a trace that were not withdrawn.
// Decoding them is costly, so an audit's queries share one.
type scoreboard struct {
	t       *provenance.Trace
	records []record
	failed  failures // at the end of the trace
}

func newScoreboard(t *provenance.Trace) *scoreboard {
	b := &scoreboard{t: t, records: mapAll(slices.Collect(live(t, t.All(provenance.TypeFitness))), func(s seq) record {
		e := t.Event(s)
		r := record{seq: s, target: t.Ref(s, provenance.RoleJudged), verdict: e.Verdict, lapsed: t.Evaluation(s).Lapsed,
			ranks: e.Objective != nil, hasScores: len(e.Scores) > 0}
		on := scale{evaluator: e.Evaluator.Name, version: e.Evaluator.Version}
		if r.ranks {
			on.objective, on.goal = e.Objective.Name, e.Objective.Goal
		} else if len(e.Scores) == 1 {
			on.objective = slices.Collect(maps.Keys(e.Scores))[0]
		}
		r.score = e.Scores[on.objective]
		if r.merit, r.finite = r.score.Float(); on.goal == "min" {
			r.merit = -r.merit
		}
		r.scale = unique.Make(on)
		return r
	})}
	b.failed = failures{}
	for i := range b.records {
		b.failed.note(&b.records[i])
	}
	return b
}

// failures holds, for each individual, the evaluators whose latest word on it is a fail.
type failures map[seq]map[string]bool

func (f failures) note(r *record) {
	switch {
	case r.lapsed:
	case r.verdict != provenance.Fail:
		delete(f[r.target], r.evaluator())
	case f[r.target] == nil:
		f[r.target] = map[string]bool{r.evaluator(): true}
	default:
		f[r.target][r.evaluator()] = true
	}
}

func (f failures) has(s seq) bool { return len(f[s]) > 0 }

// rankings returns, for each scale in order of first use, the latest record of
// each individual that may rank, best first. A scale on which none may is left out.
func (b *scoreboard) rankings() [][]*record {
	type key struct {
		scale  unique.Handle[scale]
		target seq
	}
	latest := make(map[key]*record, len(b.records))
	for i := range b.records {
		if r := &b.records[i]; !r.lapsed && r.ranks {
			latest[key{r.scale, r.target}] = r
		}
	}
	var rankings [][]*record
	at := map[unique.Handle[scale]]int{}
	for i := range b.records {
		r := &b.records[i]
		if latest[key{r.scale, r.target}] != r || !r.scored() || b.failed.has(r.target) || tainted(b.t, r.target) {
			continue
		}
		if _, known := at[r.scale]; !known {
			at[r.scale], rankings = len(rankings), append(rankings, nil)
		}
		rankings[at[r.scale]] = append(rankings[at[r.scale]], r)
	}
	for _, ranking := range rankings {
		slices.SortFunc(ranking, func(a, b *record) int { return cmp.Or(cmp.Compare(b.merit, a.merit), cmp.Compare(a.target, b.target)) })
	}
	return rankings
}
