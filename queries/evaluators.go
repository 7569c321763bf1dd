package queries

import (
	"cmp"
	"slices"
	"strings"

	"github.com/claimwalk/claimwalk/provenance"
)

// An EvaluatorRow sums up the records of one evaluator version, less those that were withdrawn.
type EvaluatorRow struct {
	Run          string `json:"run"`
	Name         string `json:"name"`
	Version      string `json:"version"`
	Records      int    `json:"records"`
	Pass         int    `json:"pass"`
	Fail         int    `json:"fail"`
	Inconclusive int    `json:"inconclusive"`
	Scored       int    `json:"scored"` // individuals that it gave a finite score and did not fail

	// The most individuals that share one score, and that score if they are several.
	MostRepeated  int               `json:"most_repeated"`
	RepeatedScore provenance.Number `json:"repeated_score,omitzero"`

	Flags `json:"flags"` // repeats, if chance hardly explains that
}

// Evaluators lists the evaluator versions, in order of first use.
func Evaluators(t *provenance.Trace) []EvaluatorRow { return evaluators(newScoreboard(t)) }

func evaluators(b *scoreboard) []EvaluatorRow {
	var rows []EvaluatorRow
	var scored [][]*record
	at := map[scale]int{}
	for n := range b.records {
		r := &b.records[n]
		who := scale{evaluator: r.evaluator(), version: r.scale.Value().version}
		if _, known := at[who]; !known {
			at[who] = len(rows)
			rows, scored = append(rows, EvaluatorRow{Run: b.t.RunID(), Name: who.evaluator, Version: who.version}), append(scored, nil)
		}
		i := at[who]
		rows[i].Records++
		switch r.verdict {
		case provenance.Pass:
			rows[i].Pass++
		case provenance.Fail:
			rows[i].Fail++
		case provenance.Inconclusive:
			rows[i].Inconclusive++
		}
		if r.scored() {
			scored[i] = append(scored[i], r)
		}
	}
	for i := range rows {
		row := &rows[i]
		alike, score := commonest(scored[i])
		row.Scored, row.MostRepeated = len(targets(scored[i])), len(alike)
		if len(alike) > 1 {
			row.RepeatedScore = score
		}
		if suspicious(b.t, alike, score, row.Scored) {
			row.Flags = Flags{"repeats"}
		}
	}
	return rows
}

func targets(records []*record) []seq {
	all := make([]seq, len(records))
	for i, r := range records {
		all[i] = r.target
	}
	return distinct(all)
}

// commonest returns the score that most individuals share on one objective, and those individuals.
func commonest(records []*record) (alike []seq, score provenance.Number) {
	order := func(a, b *record) int {
		if a.merit != b.merit {
			return cmp.Compare(a.merit, b.merit)
		}
		x, y := a.scale.Value(), b.scale.Value()
		return cmp.Or(cmp.Compare(x.objective, y.objective), cmp.Compare(x.goal, y.goal))
	}
	slices.SortFunc(records, func(a, b *record) int { return cmp.Or(order(a, b), cmp.Compare(a.seq, b.seq)) })
	for start, end := 0, 0; start < len(records); start = end {
		for end < len(records) && order(records[start], records[end]) == 0 {
			end++
		}
		if end-start > len(alike) {
			if group := targets(records[start:end]); len(group) > len(alike) {
				alike, score = group, records[start].score
			}
		}
	}
	return alike, score
}

// suspicious reports whether so many individuals with one score suggest that
// the evaluator was not reading them. Copies count once, and a coarse score,
// such as 0 or 59, repeats by nature unless nearly all have it.
func suspicious(t *provenance.Trace, alike []seq, score provenance.Number, scored int) bool {
	const least = 5
	if len(alike) < least {
		return false
	}
	n := len(alike) - copies(t, alike)
	mantissa, _, _ := strings.Cut(strings.ToLower(string(score)), "e")
	digits := strings.Trim(strings.ReplaceAll(mantissa, ".", ""), "-0")
	return n >= least && (len(digits) >= 3 && n*10 >= scored || n*5 >= scored*4)
}

// copies counts the individuals whose payload an earlier one of them has too.
func copies(t *provenance.Trace, individuals []seq) (n int) {
	if len(individuals) < 2 {
		return 0
	}
	seen := map[string]bool{}
	for _, digest := range mapAll(individuals, func(s seq) string { return digestOf(t.Event(s)) }) {
		if digest != "" && seen[digest] {
			n++
		}
		seen[digest] = true
	}
	return n
}
