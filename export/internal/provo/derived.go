package provo

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/claimwalk/claimwalk/export/internal/rdf"
	"github.com/claimwalk/claimwalk/provenance"
)

// derive adds what follows from the trace about one event. Reading back ignores all of it.
func (n *nodeWriter) derive(s provenance.Seq, e *provenance.Event) {
	n.Add("cw:run", n.link(1))
	n.Add("rdfs:label", optional(e.Name))
	n.Add("cw:status", optional(string(n.Status(s))))
	n.Add("cw:at", dateTime(e.Time))
	switch e.Type {
	case provenance.TypeStream:
		n.agent(e)
		return
	case provenance.TypeOperator:
		n.activity(s, e)
		return
	case provenance.TypeRun:
		n.Add("cw:head", rdf.String(n.Head()))
		n.Add("cw:chained", rdf.Term{Text: strconv.FormatBool(n.Chained()), Datatype: "xsd:boolean"})
	case provenance.TypeIndividual:
		n.individual(s, e)
	case provenance.TypeLineage:
		n.derivations(s, e)
	case provenance.TypeEvidence:
		n.mark("cw:stale", n.stale(s))
	case provenance.TypeFitness:
		n.evaluation(s, e)
	case provenance.TypeArchive:
		n.archives.apply(e.Archive, e.Action, n.distinct(e.Members))
	case provenance.TypeSteering:
		n.Add("prov:wasAttributedTo", n.common([]string{"author", e.By}, "prov:Agent"))
	}
	n.Is("prov:Entity")
	n.Add("prov:wasAttributedTo", n.link(n.Ref(s, provenance.RoleStream)))
}

func optional(text string) rdf.Term {
	if text == "" {
		return rdf.Term{}
	}
	return rdf.String(text)
}

// dateTime is a time as SPARQL compares it, unless it lies outside the years that all tools take.
func dateTime(text string) rdf.Term {
	if text == "" {
		return rdf.Term{}
	}
	t, err := time.Parse(time.RFC3339Nano, text)
	if t = t.UTC(); err != nil || t.Year() < 1 || t.Year() > 9999 {
		return rdf.Term{}
	}
	return rdf.Term{Text: t.Format(time.RFC3339Nano), Datatype: "xsd:dateTime"}
}

func (n *nodeWriter) mark(property string, holds bool) {
	if holds {
		n.Add(property, rdf.True())
	}
}

// common links to something that events only name, and describes it the first
// time. The path is what it is, its name and, if it has one, its version.
func (x *exporter) common(path []string, classes ...string) rdf.Term {
	name := within("run:", path...)
	if !x.described[name] {
		x.described[name] = true
		x.other.Reset(name)
		x.other.Is(classes...)
		x.other.Add("rdfs:label", optional(path[1]))
		if len(path) > 2 {
			x.other.Add("cw:version", optional(path[2]))
		}
		x.out.Write(&x.other)
	}
	return rdf.Link(name)
}

func (n *nodeWriter) agent(e *provenance.Event) {
	n.Is("prov:Agent")
	if e.Agent == nil {
		return
	}
	n.Add("rdfs:label", optional(e.Agent.Name))
	switch e.Agent.Kind {
	case "human":
		n.Is("prov:Person")
	case "model", "tool":
		n.Is("prov:SoftwareAgent")
	}
}

func (n *nodeWriter) activity(s provenance.Seq, e *provenance.Event) {
	n.Is("prov:Activity")
	n.Add("prov:startedAtTime", dateTime(e.Time))
	ended := e.Ended
	for change := range n.Referrers(s, provenance.RoleStatus) {
		ended = cmp.Or(n.Event(change).Time, ended)
	}
	if n.Status(s) != provenance.StatusRunning {
		n.Add("prov:endedAtTime", dateTime(ended))
	}
	for _, instruction := range n.distinct(e.Steering) {
		n.Add("prov:wasInfluencedBy", n.link(instruction))
	}

	stream := n.Ref(s, provenance.RoleStream)
	n.Add("prov:wasAssociatedWith", n.link(stream))
	var association rdf.Description
	if role := n.role(stream); role != "" {
		association.Add("prov:hadRole", n.common([]string{"role", role}, "prov:Role", "prov:Entity"))
	}
	if e.Tool != nil {
		association.Add("prov:hadPlan", n.common([]string{"tool", e.Tool.Name, e.Tool.Version}, "prov:Plan", "prov:Entity"))
	}
	if association.Len() > 0 {
		association.Subject = within(n.Subject, "association")
		association.Is("prov:Association")
		association.Add("prov:agent", n.link(stream))
		n.out.Write(&association)
		n.Add("prov:qualifiedAssociation", rdf.Link(association.Subject))
	}
}

func (x *exporter) role(stream provenance.Seq) string {
	role, known := x.roles[stream]
	if !known && stream != 0 {
		role = x.Event(stream).Role
		x.roles[stream] = role
	}
	return role
}

func (n *nodeWriter) individual(s provenance.Seq, e *provenance.Event) {
	n.Add("prov:wasGeneratedBy", n.link(n.Ref(s, provenance.RoleOperator)))
	_, tainted := n.Taint(s)
	n.mark("cw:tainted", tainted)
	n.mark("cw:superseded", n.Superseded(s))
	n.mark("cw:redacted", e.Payload != nil && n.Redaction(e.Payload.SHA256) != 0)
	if e.Kind != provenance.KindClaim {
		return
	}
	n.Is("cw:Claim")
	claim := n.Claim(s)
	for _, evaluation := range claim.Evaluations {
		if evaluation.Current {
			n.current[evaluation.Seq] = true
		}
	}
	n.mark("cw:setAside", !claim.Final)
	if claim.Final {
		n.Add("cw:standing", rdf.String(string(claim.Standing)))
		n.Add("cw:basis", optional(string(claim.Basis)))
	}
}

func (x *exporter) stale(binding provenance.Seq) bool {
	for value := range x.Refs(binding, provenance.RoleValue) {
		if _, tainted := x.Taint(value); tainted || x.Superseded(value) {
			return true
		}
	}
	return false
}

// derivations writes the edges of a lineage event, one child at a time, so that a hub is never held expanded.
func (x *exporter) derivations(s provenance.Seq, e *provenance.Event) {
	if x.Status(s) == provenance.StatusWithdrawn {
		return
	}
	var parents []rdf.Term
	for _, parent := range x.distinct(e.Parents) {
		parents = append(parents, x.link(parent))
	}
	revises := e.Relation == provenance.Revised || e.Relation == provenance.Corrected
	var usage rdf.Term
	if revises {
		usage = x.usage(s, e.Relation)
	}
	x.other.Reset(x.name(x.Ref(s, provenance.RoleOperator)))
	for _, parent := range parents {
		x.other.Add("prov:used", parent)
	}
	x.other.Add("prov:qualifiedUsage", usage)
	x.out.Write(&x.other)
	for _, child := range x.distinct(e.Children) {
		x.other.Reset(x.name(child))
		for _, parent := range parents {
			x.other.Add("prov:wasDerivedFrom", parent)
		}
		if revises {
			x.other.Add("prov:wasRevisionOf", x.link(x.Ref(s, provenance.RoleParent)))
		}
		x.out.Write(&x.other)
	}
}

// usage describes the one input that has a role: the first parent, which a lineage event revised or corrected.
// PROV-O allows a role on no derivation or influence, and a trace gives none to a generation.
func (x *exporter) usage(lineage provenance.Seq, relation provenance.Relation) rdf.Term {
	var usage rdf.Description
	usage.Reset(within(x.name(lineage), "usage"))
	usage.Is("prov:Usage")
	usage.Add("prov:entity", x.link(x.Ref(lineage, provenance.RoleParent)))
	usage.Add("prov:hadRole", x.common([]string{"input", string(relation)}, "prov:Role", "prov:Entity"))
	x.out.Write(&usage)
	return rdf.Link(usage.Subject)
}

func (n *nodeWriter) evaluation(s provenance.Seq, e *provenance.Event) {
	n.Add("prov:wasAttributedTo", n.common([]string{"evaluator", e.Evaluator.Name, e.Evaluator.Version}, "cw:Evaluator", "prov:Agent"))
	n.mark("cw:lapsed", n.Evaluation(s).Lapsed)
	n.mark("cw:current", n.current[s])
}

// An archive is what its decisions so far have left in it.
type archive struct {
	held     map[provenance.Seq]bool
	selected []provenance.Seq
}

type archives map[string]*archive

func (all archives) apply(name string, action provenance.Action, members []provenance.Seq) {
	a := all[name]
	if a == nil {
		a = &archive{held: map[provenance.Seq]bool{}}
		all[name] = a
	}
	if action == provenance.Select {
		a.selected = members
		return
	}
	for _, member := range members {
		a.held[member] = action == provenance.Add
	}
}

// membership writes what each archive holds at the end.
func (x *exporter) membership() {
	for _, name := range slices.Sorted(maps.Keys(x.archives)) {
		a, link := x.archives[name], x.common([]string{"archive", name}, "cw:Archive", "prov:Entity")
		for _, member := range slices.Sorted(maps.Keys(a.held)) {
			if a.held[member] {
				x.state(x.name(member), "cw:heldIn", link)
			}
		}
		for _, member := range a.selected {
			x.state(x.name(member), "cw:selectedIn", link)
		}
	}
}
