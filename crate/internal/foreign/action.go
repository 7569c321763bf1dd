package foreign

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/claimwalk/claimwalk/crate/internal/metadata"
	"github.com/claimwalk/claimwalk/provenance"
)

// An action is an entity that becomes an operator.
type action struct {
	*metadata.Entity
	inputs, outputs []*metadata.Entity
	params          []*metadata.Entity
}

// maxMembers bounds what one mention of a collection can expand to.
const maxMembers = 1000

// actions returns the actions that Process Run Crate counts as running a tool.
func (r *reader) actions() []*action {
	members, results := map[*metadata.Entity][]metadata.Value{}, map[*metadata.Entity]bool{}
	for _, e := range r.entities {
		if e != r.root && e.Is("Collection", "Dataset") {
			members[e] = e.All("hasPart")
		}
		for _, v := range e.All("result") {
			results[r.resolve(v)] = true
		}
	}
	var actions []*action
	for _, e := range r.entities {
		if !e.Is("CreateAction", "UpdateAction", "ActivateAction") {
			if isAction(e) {
				r.skip(skippedAction, cmp.Or(e.Text("name"), e.ID))
			}
			continue
		}
		a := &action{Entity: e}
		a.inputs = r.things(e.All("object"), members, func(*metadata.Entity) bool { return true })
		// A collection may be made of what was there already.
		given := map[*metadata.Entity]bool{}
		for _, input := range a.inputs {
			given[input] = true
		}
		a.outputs = r.things(e.All("result"), members, func(member *metadata.Entity) bool { return !given[member] && !results[member] })
		for _, v := range e.All("instrument") {
			if tool := r.resolve(v); tool != nil && tool.IsFile() && !isAction(tool) && !given[tool] {
				a.inputs, given[tool] = append(a.inputs, tool), true
			}
		}
		a.inputs = slices.DeleteFunc(a.inputs, func(input *metadata.Entity) bool {
			if input.Is("PropertyValue") {
				a.params = append(a.params, input)
			}
			return input.Is("PropertyValue")
		})
		actions = append(actions, a)
	}
	return actions
}

func isAction(e *metadata.Entity) bool {
	return slices.ContainsFunc(e.Types, func(t string) bool { return strings.HasSuffix(t, "Action") })
}

// things returns what an action's objects or results name, each once. A collection comes with those of its members that count.
func (r *reader) things(values []metadata.Value, members map[*metadata.Entity][]metadata.Value, counts func(*metadata.Entity) bool) []*metadata.Entity {
	var things []*metadata.Entity
	seen := map[*metadata.Entity]bool{nil: true}
	keep := func(e *metadata.Entity) {
		if !seen[e] && !isAction(e) {
			seen[e] = true
			things = append(things, e)
		}
	}
	for _, v := range values {
		e := r.resolve(v)
		keep(e)
		if len(members[e]) > maxMembers {
			r.skip(skippedMembers, e.ID)
			continue
		}
		for _, member := range members[e] {
			if m := r.resolve(member); counts(m) {
				keep(m)
			}
		}
	}
	return things
}

// actionAttrs is what an action says that an operator has no field for.
type actionAttrs struct {
	Name      string `json:"name,omitzero"`
	StartTime string `json:"startTime,omitzero"` // with no offset, so it is no instant
	EndTime   string `json:"endTime,omitzero"`
	ToolURL   string `json:"tool_url,omitzero"`
}

func (r *reader) operator(a *action) {
	e := provenance.Event{Type: provenance.TypeOperator, Kind: "create", Stream: r.stream(a), Tool: r.tool(a), Params: params(a.params)}
	e.ID = r.unique(a.ID)
	r.ids[a.Entity] = e.ID
	if a.Is("UpdateAction") {
		e.Kind = "update"
	} else if a.Is("ActivateAction") {
		e.Kind = "activate"
	}
	attrs := actionAttrs{Name: clip(a.Text("name"))}
	if tool := r.byKey[metadata.Key(a.Text("instrument"))]; tool != nil {
		attrs.ToolURL = clip(tool.Text("url"))
	}
	e.Time, attrs.StartTime = instant(a.Text("startTime"))
	e.Ended, attrs.EndTime = instant(a.Text("endTime"))
	if attrs != (actionAttrs{}) {
		e.Attrs = encode(attrs)
	}
	switch metadata.LocalName(a.Text("actionStatus")) {
	case "FailedActionStatus":
		e.Status = provenance.StatusFailed
	case "ActiveActionStatus":
		e.Status = provenance.StatusRunning
	case "PotentialActionStatus":
		e.Status = provenance.StatusSkipped
	}
	r.Events = append(r.Events, e)
	if reason := a.Text("error"); reason != "" && e.Status == provenance.StatusFailed {
		r.Events = append(r.Events, provenance.Event{Type: provenance.TypeStatus, ID: r.unique(e.ID + "/error"),
			Target: e.ID, Status: e.Status, Reason: clip(reason), Time: e.Ended})
	}
}

// instant returns text as its first result if it is a time with an offset, else as its second.
func instant(text string) (rfc3339, other string) {
	var t time.Time
	if t.UnmarshalText([]byte(text)) == nil && text[13] == ':' && text[19] != ',' { // Go also takes "T1:" and a decimal comma
		return text, ""
	}
	return "", clip(text)
}

// stream records an action's agent, the first time, and returns its id.
func (r *reader) stream(a *action) string {
	agents := a.All("agent")
	if len(agents) == 0 {
		return ""
	}
	who := r.resolve(agents[0])
	if who == nil {
		return ""
	}
	if r.streams[who] == "" {
		r.streams[who] = r.unique(who.ID)
		agent := &provenance.Agent{Name: clip(cmp.Or(who.Text("name"), who.ID)), Version: version(who)}
		if who.Is("Person") {
			agent.Kind = "human"
		} else if who.Is("SoftwareApplication") {
			agent.Kind = "tool"
		}
		r.Events = append(r.Events, provenance.Event{Type: provenance.TypeStream, ID: r.streams[who], Agent: agent})
	}
	return r.streams[who]
}

func (r *reader) tool(a *action) *provenance.Tool {
	name := a.Text("instrument")
	if name == "" {
		return nil
	}
	tool := cmp.Or(r.byKey[metadata.Key(name)], &metadata.Entity{})
	return &provenance.Tool{Name: clip(cmp.Or(tool.Text("name"), name)), Version: version(tool)}
}

func version(e *metadata.Entity) string {
	return clip(cmp.Or(e.Text("softwareVersion"), e.Text("version")))
}

// params returns property values as one JSON object, as far as a line has room.
func params(properties []*metadata.Entity) provenance.JSON {
	const room = 1 << 20
	object, size := map[string]provenance.JSON{}, 0
	for _, p := range properties {
		var values []provenance.JSON
		for _, v := range p.All("value") {
			if v.Bare && len(v.Text) < 100 {
				values = append(values, provenance.JSON(v.Text))
			} else {
				values = append(values, provenance.JSONString(clip(v.Text)))
			}
		}
		value := encode(values)
		if len(values) == 1 {
			value = values[0]
		}
		name := clip(cmp.Or(p.Text("name"), p.ID))
		if object[name] != nil {
			name = clip(p.ID)
		}
		if size += len(name) + len(value); size > room {
			break
		}
		object[name] = value
	}
	if len(object) == 0 {
		return nil
	}
	return encode(object)
}

func encode(v any) provenance.JSON {
	data, _ := json.Marshal(v, json.Deterministic(true)) // its parts were read from JSON
	return data
}
