package queries

import (
	"slices"

	"github.com/claimwalk/claimwalk/provenance"
)

// A TaintedRow is an individual that derives from an invalidated one.
type TaintedRow struct {
	Run    string `json:"run"`
	ID     string `json:"id"`
	Kind   string `json:"kind"`
	Source string `json:"source"`          // the invalidated individual
	Via    string `json:"via"`             // the tainted parent; its own row continues the path
	After  bool   `json:"after"`           // it was recorded after the invalidation
	Reason string `json:"reason,omitzero"` // of the invalidation
}

// Tainted lists what reuses an invalidated result, in the trace's order.
func Tainted(t *provenance.Trace) []TaintedRow {
	var rows []TaintedRow
	reasons, since := map[seq]string{}, invalidations(t)
	for s := range t.All(provenance.TypeIndividual) {
		taint, is := t.Taint(s)
		if !is || taint.Via == 0 {
			continue
		}
		if _, known := reasons[taint.Event]; !known {
			reasons[taint.Event] = t.Event(taint.Event).Reason
		}
		rows = append(rows, TaintedRow{t.RunID(), t.ID(s), t.Kind(s), t.ID(taint.Source), t.ID(taint.Via), s > since[taint.Source], reasons[taint.Event]})
	}
	return rows
}

// invalidations tells since which event each invalidated individual has been so. Saying it again does not move that.
func invalidations(t *provenance.Trace) map[seq]seq {
	since := map[seq]seq{}
	for s := range t.All(provenance.TypeIndividual) {
		if t.Status(s) != provenance.StatusInvalidated {
			continue
		}
		for _, event := range slices.AppendSeq([]seq{s}, t.Referrers(s, provenance.RoleStatus)) {
			if status := t.Event(event).Status; status == provenance.StatusActive {
				since[s] = 0
			} else if status == provenance.StatusInvalidated && since[s] == 0 {
				since[s] = event
			}
		}
	}
	return since
}
