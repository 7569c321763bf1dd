package queries

import (
	"slices"

	"github.com/claimwalk/claimwalk/provenance"
)

// A BestRow is an individual's place on one evaluator version's objective.
type BestRow struct {
	Run       string            `json:"run"`
	ID        string            `json:"id"`
	Evaluator string            `json:"evaluator"`
	Version   string            `json:"version"`
	Objective string            `json:"objective"`
	Goal      string            `json:"goal"`
	Score     provenance.Number `json:"score"`
	Rank      int               `json:"rank"`     // ties share one: 1, 1, 3
	Selected  bool              `json:"selected"` // it is in an archive's last selection
	Name      string            `json:"name,omitzero"`
}

// Best ranks individuals by their latest live score, for each evaluator version
// and objective. One that is tainted, has no finite score, or was failed by any
// evaluator's latest record does not rank.
func Best(t *provenance.Trace) []BestRow {
	chosen := selected(decisions(t))
	var all []BestRow
	for _, ranking := range newScoreboard(t).rankings() {
		on := ranking[0].scale.Value()
		rows := mapAll(ranking, func(r *record) BestRow {
			return BestRow{Run: t.RunID(), ID: t.ID(r.target), Evaluator: on.evaluator, Version: on.version, Objective: on.objective,
				Goal: on.goal, Score: r.score, Selected: chosen[r.target], Name: label(t.Event(r.target))}
		})
		for i := range rows {
			rows[i].Rank = i + 1
			if i > 0 && ranking[i].merit == ranking[i-1].merit {
				rows[i].Rank = rows[i-1].Rank
			}
		}
		all = append(all, rows...)
	}
	return all
}

// whyUnranked explains an empty answer of Best.
func whyUnranked(t *provenance.Trace) string {
	records := newScoreboard(t).records
	switch {
	case slices.ContainsFunc(records, func(r record) bool { return r.ranks }):
		return "nothing ranks: each individual that has an objective failed, is tainted, or has no live and finite score on it"
	case slices.ContainsFunc(records, func(r record) bool { return r.hasScores }):
		return `nothing ranks: no fitness record says which score counts, as "objective":{"name":"loss","goal":"min"} does; for another tool's files, give --metric and --goal`
	}
	return "nothing ranks: no individual has a score"
}
