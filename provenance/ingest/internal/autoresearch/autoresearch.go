// Package autoresearch reads the results.tsv in which an agent notes each
// experiment of a keep-or-discard loop.
//
// The agent types the file itself, so columns are renamed and added, and
// neither the goal nor any row's parent is in it. Both are inferred.
package autoresearch

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/claimwalk/claimwalk/provenance"
	"github.com/claimwalk/claimwalk/provenance/ingest/internal/native"
)

// Match looks for a table with a column of keep, discard or crash.
func Match(s *native.Source) native.Match {
	_, m := find(s)
	return m
}

// find returns the table to read: the first that is surely one, else one that has the name.
func find(s *native.Source) (file string, m native.Match) {
	for _, name := range s.Pick("results.tsv", "*.[tT][sS][vV]", "[rR]esults.csv", "autoresearch/results.tsv", ".autoresearch/results.tsv") {
		if isLog(s.Head(name)) && !slices.Contains([]string{".md", ".tex"}, path.Ext(name)) {
			return name, native.Yes
		}
		if m == native.No && (strings.EqualFold(name, "results.tsv") || strings.EqualFold(path.Ext(s.File), ".tsv")) {
			file, m = name, native.Nearly
		}
	}
	return cmp.Or(file, s.File), m
}

// Read records each row as a program, derived from the last row that was kept.
func Read(s *native.Source, l *native.Log) error {
	name, _ := find(s)
	if name == "" {
		return s.Lacks("results.tsv")
	}
	f, err := s.Read(name)
	if err != nil {
		return err
	}
	rows, err := readRows(s, l, f)
	if err != nil {
		return err
	}
	l.Keep(f, "log")
	objective := provenance.Objective{Name: cmp.Or(l.Metric, firstMetric(rows))}
	if objective.Name == "" && slices.ContainsFunc(rows, func(r row) bool { return r.outcome != native.Crashed }) {
		return s.Fail(name, rows[0].line, "no column holds a plain number to rank the rows by", "write the metric as a number with no unit, in a column of its own")
	}
	objective.Goal = cmp.Or(l.Goal, inferGoal(l, rows, objective.Name))

	loop := native.Loop{Log: l, Archive: "kept", Evaluator: "experiment", Objective: objective}
	for i, r := range rows {
		l.Identify(r.cells...)
		loop.Try(native.Trial{
			ID: fmt.Sprintf("row-%d", i+1), Description: r.description, Status: r.status, Outcome: r.outcome,
			Time: r.time, Scores: r.scores, Attrs: r.attrs,
		})
	}
	loop.Finish()
	l.About("autoresearch: %s", native.Count(len(rows), "experiment"))
	return nil
}

// firstMetric names the first column after the commit that is mostly numbers.
func firstMetric(rows []row) string {
	var order []string
	lead := map[string]int{} // numbers, less other text
	for _, r := range rows {
		for _, name := range r.measured {
			if _, seen := lead[name]; !seen {
				order = append(order, name)
				lead[name] = 0
			}
			if r.scores[name] != "" {
				lead[name]++
			} else if r.attrs[name] != nil && r.outcome != native.Crashed {
				lead[name]--
			}
		}
	}
	if i := slices.IndexFunc(order, func(name string) bool { return lead[name] > 0 }); i >= 0 {
		return order[i]
	}
	return ""
}

// inferGoal takes the goal from the way that the kept rows move, else from the
// metric's name, else from the side on which the discarded rows fall.
func inferGoal(l *native.Log, rows []row, metric string) string {
	if l.Goal != "" || metric == "" {
		return ""
	}
	var kept, discarded int // each is above 0 when it speaks for max
	var last float64
	started := false
	for _, r := range rows {
		score, ok := r.scores[metric].Float()
		switch {
		case !ok:
		case r.outcome == native.Kept:
			if started {
				kept += cmp.Compare(score, last)
			}
			last, started = score, true
		case r.outcome == native.Discarded && started && score != 0:
			discarded += cmp.Compare(last, score)
		}
	}
	goals := map[int]string{-1: native.Min, 1: native.Max}
	byKept, byName, byDiscarded := goals[cmp.Compare(kept, 0)], native.GoalOf(metric), goals[cmp.Compare(discarded, 0)]
	if kept*kept == 1 && byName != "" && byName != byKept && byDiscarded != byKept {
		byKept = "" // one row that was kept though worse does not outweigh a name such as "loss"
	}
	for _, clue := range [][2]string{{byKept, "the kept rows"}, {byName, "its name"}, {byDiscarded, "the discarded rows"}} {
		if clue[0] != "" {
			l.Inferred("The goal, %s %s, was inferred from %s; --metric and --goal set it.", clue[0], metric, clue[1])
			return clue[0]
		}
	}
	l.Warn(fmt.Sprintf("nothing is ranked: the rows do not show whether %s should be low or high, so give --goal", metric))
	return ""
}
