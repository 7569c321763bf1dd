package openlineage

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/claimwalk/claimwalk/provenance"
)

// operator writes an operator's START, with its inputs, and its last event, with its outputs too.
func (w *writer) operator(s provenance.Seq) {
	op, status := w.t.Event(s), w.t.Status(s)
	ended, reason := op.Ended, ""
	for change := range w.t.Referrers(s, provenance.RoleStatus) {
		last := w.t.Event(change)
		ended, reason = cmp.Or(last.Time, op.Ended), last.Reason
	}
	own := &operatorFacet{facet: ours("ClaimwalkOperatorRunFacet"), ID: op.ID, Kind: op.Kind, Status: status, Stream: op.Stream,
		Steering: op.Steering, TimeAssumed: op.Time == "" || ended == "" && status != provenance.StatusRunning}
	var inputs, outputs []provenance.Seq
	for made := range w.t.Referrers(s, provenance.RoleOperator) {
		if w.t.Type(made) == provenance.TypeIndividual {
			outputs = append(outputs, made)
		} else if w.t.Status(made) != provenance.StatusWithdrawn {
			inputs = slices.AppendSeq(inputs, w.t.Refs(made, provenance.RoleParent))
			outputs = slices.AppendSeq(outputs, w.t.Refs(made, provenance.RoleChild))
			l := w.t.Event(made)
			own.Lineage = append(own.Lineage, lineage{l.ID, w.ids(made, provenance.RoleParent), w.ids(made, provenance.RoleChild),
				cmp.Or(l.Relation, provenance.Derived), l.Inferred})
		}
	}

	e := w.event(s)
	e.Run.Facets = runFacets{
		Parent:   &parentFacet{standard("1-2-0", "ParentRunFacet"), w.run(1), job{w.namespace, w.t.RunID()}},
		Operator: own, Engine: engine(op.Tool), Parameters: parameters(op.Params),
	}
	for _, input := range distinct(inputs) {
		e.Inputs = append(e.Inputs, w.dataset(input))
	}
	w.emit("START", cmp.Or(op.Time, ended), e)

	for _, output := range distinct(outputs) {
		if w.t.Ref(output, provenance.RoleOperator) == s {
			e.Outputs = append(e.Outputs, w.describe(output))
		} else {
			e.Outputs = append(e.Outputs, w.dataset(output))
		}
	}
	if status == provenance.StatusFailed {
		e.Run.Facets.Error = &errorFacet{standard("1-0-1", "ErrorMessageRunFacet"), cmp.Or(reason, "failed; the trace gives no reason"), "unknown"}
	}
	w.emit(eventType(status), cmp.Or(ended, op.Time), e)
}

func distinct(events []provenance.Seq) []provenance.Seq {
	slices.Sort(events)
	return slices.Compact(events)
}

// ids returns the ids of the events that s names in a role.
func (w *writer) ids(s provenance.Seq, role provenance.Role) []string {
	var ids []string
	for named := range w.t.Refs(s, role) {
		ids = append(ids, w.t.ID(named))
	}
	return ids
}

func engine(tool *provenance.Tool) *engineFacet {
	if tool == nil {
		return nil
	}
	return &engineFacet{standard("1-1-1", "ProcessingEngineRunFacet"), tool.Name, cmp.Or(tool.Version, "unknown")}
}

func parameters(params provenance.JSON) *parametersFacet {
	if len(params) == 0 {
		return nil
	}
	var members map[string]provenance.JSON
	if json.Unmarshal(params, &members) != nil { // not an object
		members = map[string]provenance.JSON{"params": params}
	}
	f := &parametersFacet{facet: standard("1-0-0", "ExecutionParametersRunFacet")}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		f.Parameters = append(f.Parameters, parameter{key, members[key].Text()})
	}
	return f
}
