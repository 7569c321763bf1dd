package shared

import (
	"cmp"

	"github.com/claimwalk/claimwalk/provenance"
)

// Outcome returns when an operator ended ("" if that is not known) and how,
// from its own event and the status events on it.
func Outcome(t *provenance.Trace, operator *provenance.Event) (ended string, result provenance.Result) {
	ended = operator.Ended
	for seq := range t.Referrers(operator.Seq, provenance.RoleStatus) {
		status := t.Event(seq)
		ended = cmp.Or(status.Time, ended)
		if status.Status == provenance.StatusRunning {
			ended, result = "", provenance.Result{}
		}
		if status.Result != nil {
			result = *status.Result
		}
	}
	return ended, result
}
