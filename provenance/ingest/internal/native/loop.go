package native

import (
	"maps"
	"slices"

	"github.com/claimwalk/claimwalk/provenance"
)

// An Outcome is what became of one trial of a keep-or-discard loop.
type Outcome int

// The outcomes.
const (
	Undecided Outcome = iota
	Kept
	Discarded
	Crashed
)

// OutcomeOf reads a status as agents word it: "KEEP", "kept (baseline)", "checks_failed".
func OutcomeOf(status string) Outcome {
	words := Words(status)
	for i, word := range words {
		switch word {
		case "keep", "kept", "baseline", "accept", "accepted", "improved", "best":
			if i > 0 && slices.Contains([]string{"not", "no", "t", "below", "under"}, words[i-1]) {
				return Discarded
			}
			if word == "baseline" && i < len(words)-1 && OutcomeOf(words[i+1]) != Undecided {
				continue
			}
			return Kept
		case "discard", "discarded", "revert", "reverted", "reject", "rejected", "rollback", "drop", "dropped":
			return Discarded
		case "crash", "crashed", "error", "fail", "failed", "failure", "timeout", "oom":
			return Crashed
		}
	}
	return Undecided
}

// A Trial is one experiment of such a loop.
type Trial struct {
	ID, Description string
	Status          string // as it was written
	Outcome         Outcome
	Time            string
	Scores          Scores
	Attrs           Attrs
}

// A Loop records a search that changes the last program that it kept, and keeps or discards the result.
type Loop struct {
	Log       *Log
	Archive   string
	Stream    string
	Evaluator string
	Objective provenance.Objective

	last      string // the last trial that was kept
	lastScore float64
	linked    bool
	undecided []string
	unscored  []string
}

// Try records the next trial.
func (p *Loop) Try(t Trial) {
	c := Candidate{
		ID: t.ID, Name: t.Description, Time: t.Time, Stream: p.Stream, Attrs: t.Attrs,
		Operator: "experiment", Parent: p.last, Inferred: true,
		Evaluator: p.Evaluator, Scores: maps.Clone(t.Scores), Objective: p.Objective,
	}
	c.Attrs["status"] = t.Status
	score, scored := t.Scores[p.Objective.Name].Float()
	// A zero stands for "no result" in a crash, and in a row that would have been the best yet was discarded.
	if t.Outcome == Crashed || t.Outcome == Discarded && scored && score == 0 && p.Objective.Goal == Min && p.lastScore > 0 {
		maps.DeleteFunc(c.Scores, func(_ string, n provenance.Number) bool { f, ok := n.Float(); return ok && f == 0 })
	}
	if t.Outcome == Crashed {
		c.Failure = t.Status
	} else if c.Scores[p.Objective.Name] == "" {
		p.unscored = append(p.unscored, t.ID)
	}
	p.linked = p.linked || p.last != ""
	p.Log.Candidate(c)
	switch t.Outcome {
	case Kept:
		p.last, p.lastScore = t.ID, score
		p.Log.Archive(p.Archive, provenance.Add, t.ID, "", t.ID)
	case Discarded:
		p.Log.Archive(p.Archive, provenance.Remove, t.ID, "", t.ID)
	case Undecided:
		p.undecided = append(p.undecided, t.ID)
	}
}

// Finish says what the loop inferred, and what it could not tell.
func (p *Loop) Finish() {
	if p.linked {
		p.Log.Inferred("The file names no parents: each row is taken to derive from the last row kept before it.")
	}
	if len(p.undecided) > 0 {
		p.Log.Note("A status other than keep, discard or crash counts as none of them: %s.", Some(p.undecided))
	}
	if len(p.unscored) > 0 && p.Objective.Name != "" {
		p.Log.Note("There is no measured %s for %s.", p.Objective.Name, Some(p.unscored))
	}
}
