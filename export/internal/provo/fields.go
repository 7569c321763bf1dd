package provo

import (
	"strconv"

	"github.com/claimwalk/claimwalk/export/internal/rdf"
	"github.com/claimwalk/claimwalk/provenance"
)

// This file says, once, which property carries each field of an event. The
// same code writes a graph and reads it back, so the two cannot drift apart.

// classes gives the class of each type of event.
var classes = map[provenance.Type]string{
	provenance.TypeRun:        "cw:Run",
	provenance.TypeStream:     "cw:Stream",
	provenance.TypeOperator:   "cw:Operator",
	provenance.TypeIndividual: "cw:Individual",
	provenance.TypeLineage:    "cw:Lineage",
	provenance.TypeEvidence:   "cw:Binding",
	provenance.TypeFitness:    "cw:Evaluation",
	provenance.TypeArchive:    "cw:ArchiveDecision",
	provenance.TypeSteering:   "cw:Steering",
	provenance.TypeStatus:     "cw:StatusChange",
	provenance.TypeReport:     "cw:Report",
	provenance.TypeRedaction:  "cw:Redaction",
}

// A list is a field that holds references, in order.
type list struct {
	field    string
	property string
	inward   bool // the property points from each item to the event, since some RDF tools are quadratic in a node's links
}

var (
	parents  = list{"parents", "cw:parent", false}
	children = list{"children", "cw:childIn", true}
	members  = list{"members", "cw:memberIn", true}
	steering = list{"steering", "cw:steeredBy", false}
	targets  = list{"targets", "cw:about", false}
)

// A part is a field whose entries are nodes of their own, each with a key.
type part struct{ field, property, class string }

var (
	values     = part{"values", "cw:value", "cw:Value"}
	conditions = part{"where", "cw:where", "cw:Condition"}
	scores     = part{"scores", "cw:score", "cw:Score"}
	readings   = part{"read", "cw:read", "cw:Reading"}
	expects    = part{"expects", "cw:expects", "cw:ExpectedOutput"}
)

func (c codec) event(e *provenance.Event) {
	c.text("cw:id", &e.ID)
	c.text("cw:kind", &e.Kind)
	c.text("cw:name", &e.Name)
	c.text("cw:text", &e.Text)
	c.text("cw:time", &e.Time)
	c.ref("cw:stream", &e.Stream)
	c.text("cw:recordedStatus", (*string)(&e.Status))
	c.ref("cw:operator", &e.Operator)
	c.ref("cw:target", &e.Target)
	c.text("cw:relation", (*string)(&e.Relation))
	c.flag("cw:inferred", &e.Inferred)
	c.text("cw:by", &e.By)
	c.text("cw:reason", &e.Reason)
	c.json("cw:params", &e.Params)

	switch e.Type {
	case provenance.TypeRun:
		c.run(e)
	case provenance.TypeStream:
		c.stream(e)
	case provenance.TypeOperator:
		c.operator(e)
	case provenance.TypeIndividual:
		c.individual(e)
	case provenance.TypeLineage:
		c.refs(parents, &e.Parents)
		c.refs(children, &e.Children)
	case provenance.TypeEvidence:
		c.evidence(e)
	case provenance.TypeFitness:
		c.fitness(e)
	case provenance.TypeArchive:
		c.text("cw:archive", &e.Archive)
		c.text("cw:action", (*string)(&e.Action))
		c.refs(members, &e.Members)
	case provenance.TypeSteering:
		c.refs(targets, &e.Targets)
	case provenance.TypeStatus:
		c.status(e)
	case provenance.TypeRedaction:
		c.text("cw:redacts", &e.SHA256)
	}

	c.json("cw:attrs", &e.Attrs)
	c.text("cw:batch", &e.Batch)
	c.text("cw:batchSHA256", &e.BatchSHA256)
	c.extra("cw:extra", &e.Extra)
}

func (c codec) run(e *provenance.Event) {
	c.count("cw:format", &e.Format)
	group(c, "producer", &e.Producer, func(t *provenance.Tool) {
		c.text("cw:producerName", &t.Name)
		c.text("cw:producerVersion", &t.Version)
		c.extra("cw:producerExtra", &t.Extra)
	})
	group(c, "sibling_of", &e.Sibling, func(s *provenance.Sibling) {
		c.text("cw:siblingRun", &s.Run)
		c.text("cw:siblingHead", &s.Head)
		c.extra("cw:siblingExtra", &s.Extra)
	})
}

func (c codec) stream(e *provenance.Event) {
	c.text("cw:role", &e.Role)
	group(c, "agent", &e.Agent, func(a *provenance.Agent) {
		c.text("cw:agentKind", &a.Kind)
		c.text("cw:agentName", &a.Name)
		c.text("cw:agentVersion", &a.Version)
		c.extra("cw:agentExtra", &a.Extra)
	})
}

func (c codec) operator(e *provenance.Event) {
	group(c, "tool", &e.Tool, func(t *provenance.Tool) {
		c.text("cw:toolName", &t.Name)
		c.text("cw:toolVersion", &t.Version)
		c.extra("cw:toolExtra", &t.Extra)
	})
	c.refs(steering, &e.Steering)
	c.text("cw:ended", &e.Ended)
	c.text("cw:traceparent", &e.Traceparent)
	numbered(c, expects, &e.Expects, func(c codec, x *provenance.Expected) {
		c.text("cw:path", &x.Path)
		c.flag("cw:optional", &x.Optional)
		c.extra("cw:extra", &x.Extra)
	})
}

func (c codec) individual(e *provenance.Event) {
	c.flag("cw:external", &e.External)
	c.text("cw:topic", &e.Topic)
	group(c, "payload", &e.Payload, func(p *provenance.Payload) {
		c.text("cw:sha256", &p.SHA256)
		integer(c, "cw:size", &p.Size)
		c.text("cw:path", &p.Path)
		c.text("cw:media", &p.Media)
		c.text("cw:uri", &p.URI)
		c.extra("cw:payloadExtra", &p.Extra)
	})
	group(c, "source", &e.Source, func(s *provenance.Source) {
		c.ref("cw:statedIn", &s.Individual)
		c.text("cw:file", &s.File)
		c.count("cw:sourceLine", &s.Line)
		c.count("cw:sourceColumn", &s.Column)
		c.extra("cw:sourceExtra", &s.Extra)
	})
}

func (c codec) evidence(e *provenance.Event) {
	c.ref("cw:claim", &e.Claim)
	c.text("cw:stated", &e.Stated)
	c.text("cw:expr", &e.Expr)
	c.text("cw:unit", &e.Unit)
	c.text("cw:compare", &e.Compare)
	group(c, "tolerance", &e.Tolerance, func(t *provenance.Tolerance) {
		c.text("cw:toleranceAbs", (*string)(&t.Abs))
		c.text("cw:toleranceRel", (*string)(&t.Rel))
		c.extra("cw:toleranceExtra", &t.Extra)
	})
	named(c, values, &e.Values, func(c codec, v *provenance.Value) {
		c.ref("cw:individual", &v.Individual)
		c.text("cw:file", &v.File)
		c.optionalText("cw:pointer", &v.Pointer)
		c.count("cw:line", &v.Line)
		c.text("cw:column", &v.Column)
		named(c, conditions, &v.Where, func(c codec, text *string) { c.text("cw:exact", text) })
		c.count("cw:row", &v.Row)
		c.text("cw:pattern", &v.Pattern)
		c.text("cw:match", &v.Match)
		c.extra("cw:extra", &v.Extra)
	})
}

func (c codec) fitness(e *provenance.Event) {
	group(c, "evaluator", &e.Evaluator, func(v *provenance.Evaluator) {
		c.text("cw:evaluatorName", &v.Name)
		c.text("cw:evaluatorVersion", &v.Version)
		c.ref("cw:evaluatorIndividual", &v.Individual)
		c.extra("cw:evaluatorExtra", &v.Extra)
	})
	c.text("cw:verdict", (*string)(&e.Verdict))
	c.ref("cw:binding", &e.Evidence)
	c.textOrJSON("cw:found", "cw:foundJSON", &e.Found)
	group(c, "objective", &e.Objective, func(o *provenance.Objective) {
		c.text("cw:objective", &o.Name)
		c.text("cw:goal", &o.Goal)
		c.extra("cw:objectiveExtra", &o.Extra)
	})
	group(c, "accepted", &e.Accepted, func(r *provenance.Range) {
		c.text("cw:acceptedMin", &r.Min)
		c.text("cw:acceptedMax", &r.Max)
		c.extra("cw:acceptedExtra", &r.Extra)
	})
	named(c, readings, &e.Read, func(c codec, text *string) { c.text("cw:exact", text) })
	named(c, scores, &e.Scores, func(c codec, n *provenance.Number) {
		c.text("cw:exact", (*string)(n))
		if !c.reading() {
			c.literal("cw:number", double(*n))
		}
	})
}

func (c codec) status(e *provenance.Event) {
	group(c, "result", &e.Result, func(r *provenance.Result) {
		integer(c, "cw:exit", &r.Exit)
		c.textOrJSON("cw:signal", "cw:signalJSON", &r.Signal)
		c.flag("cw:timedOut", &r.TimedOut)
		c.text("cw:model", &r.Model)
		nonzero(c, "cw:tokens", &r.Tokens)
		c.extra("cw:resultExtra", &r.Extra)
	})
}

// double is a score as SPARQL compares it. One that is not finite has none: it
// never ranks, and rdflib would write it as invalid JSON.
func double(n provenance.Number) rdf.Term {
	f, finite := n.Float()
	if !finite {
		return rdf.Term{}
	}
	return rdf.Term{Text: strconv.FormatFloat(f, 'g', -1, 64), Datatype: "xsd:double"}
}
