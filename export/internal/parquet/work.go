package parquet

import (
	"iter"
	"time"

	"github.com/claimwalk/claimwalk/export/internal/shared"
	"github.com/claimwalk/claimwalk/provenance"
)

type run struct {
	Record
	Name            string `parquet:"name,optional"`
	Status          string `parquet:"status"`
	Head            string `parquet:"head"`
	Chained         bool   `parquet:"chained"`
	Events          int64  `parquet:"events"`
	Producer        string `parquet:"producer,optional"`
	ProducerVersion string `parquet:"producer_version,optional"`
	SiblingRun      string `parquet:"sibling_run,optional"`
	SiblingHead     string `parquet:"sibling_head,optional"`
	Params          string `parquet:"params,optional"`
}

func runRows(b *provenance.Bundle) iter.Seq[run] {
	return each(provenance.TypeRun, func(t *provenance.Trace, e *provenance.Event) run {
		producer, sibling := orZero(e.Producer), orZero(e.Sibling)
		return run{
			Record: record(t, e), Name: e.Name, Status: string(t.Status(e.Seq)),
			Head: t.Head(), Chained: b.Chained(), Events: int64(t.Len()),
			Producer: producer.Name, ProducerVersion: producer.Version,
			SiblingRun: sibling.Run, SiblingHead: sibling.Head, Params: string(e.Params),
		}
	})(b)
}

type stream struct {
	Record
	Role         string `parquet:"role,optional"`
	AgentKind    string `parquet:"agent_kind,optional"`
	Agent        string `parquet:"agent,optional"`
	AgentVersion string `parquet:"agent_version,optional"`
}

func streamRow(t *provenance.Trace, e *provenance.Event) stream {
	agent := orZero(e.Agent)
	return stream{record(t, e), e.Role, agent.Kind, agent.Name, agent.Version}
}

// A Result is the columns that say how an operator ended.
type Result struct {
	Exit     *int64 `parquet:"exit"`
	Signal   string `parquet:"signal,optional"`
	TimedOut bool   `parquet:"timed_out"`
	Model    string `parquet:"model,optional,dict"`
	Tokens   int64  `parquet:"tokens,optional"`
}

func result(r *provenance.Result) Result {
	if r == nil {
		return Result{}
	}
	row := Result{Signal: r.Signal.Text(), TimedOut: r.TimedOut, Model: r.Model, Tokens: r.Tokens}
	if r.Exit != nil {
		row.Exit = new(int64(*r.Exit))
	}
	return row
}

type operator struct {
	Record
	Kind        string     `parquet:"kind,dict"`
	Status      string     `parquet:"status,dict"`
	Ended       *time.Time `parquet:"ended,timestamp(microsecond)"`
	Tool        string     `parquet:"tool,optional,dict"`
	ToolVersion string     `parquet:"tool_version,optional,dict"`
	Steering    []string   `parquet:"steering,list"`
	Params      string     `parquet:"params,optional"`
	Expects     string     `parquet:"expects,optional"`
	Traceparent string     `parquet:"traceparent,optional"`
	Result
}

func operatorRow(t *provenance.Trace, e *provenance.Event) operator {
	tool := orZero(e.Tool)
	ended, outcome := shared.Outcome(t, e)
	return operator{
		Record: record(t, e), Kind: e.Kind, Status: string(t.Status(e.Seq)), Ended: timestamp(ended),
		Tool: tool.Name, ToolVersion: tool.Version, Steering: refs(t, e.Seq, provenance.RoleSteering),
		Params: string(e.Params), Expects: jsonText(e.Expects, len(e.Expects)), Traceparent: e.Traceparent,
		Result: result(&outcome),
	}
}

type steering struct {
	Record
	Kind    string   `parquet:"kind,optional"`
	By      string   `parquet:"by"`
	Text    string   `parquet:"text"`
	Targets []string `parquet:"targets,list"`
}

func steeringRow(t *provenance.Trace, e *provenance.Event) steering {
	return steering{record(t, e), e.Kind, e.By, e.Text, refs(t, e.Seq, provenance.RoleAbout)}
}

type status struct {
	Record
	Target string `parquet:"target"`
	Status string `parquet:"status,dict"`
	By     string `parquet:"by,optional"`
	Reason string `parquet:"reason,optional"`
	Result
}

func statusRow(t *provenance.Trace, e *provenance.Event) status {
	return status{record(t, e), ref(t, e.Seq, provenance.RoleStatus), string(e.Status), e.By, e.Reason, result(e.Result)}
}

type report struct {
	Record
	Kind   string `parquet:"kind,dict"`
	Text   string `parquet:"text,optional"`
	Target string `parquet:"target,optional"`
}

func reportRow(t *provenance.Trace, e *provenance.Event) report {
	return report{record(t, e), e.Kind, e.Text, ref(t, e.Seq, provenance.RoleAbout)}
}

type redaction struct {
	Record
	SHA256 string `parquet:"sha256"`
	By     string `parquet:"by,optional"`
	Reason string `parquet:"reason"`
}

func redactionRow(t *provenance.Trace, e *provenance.Event) redaction {
	return redaction{record(t, e), e.SHA256, e.By, e.Reason}
}
