package core

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/claimwalk/claimwalk/provenance"
)

// What a driver may do about a block.
const (
	permitRepair = "repair"
	permitStop   = "stop"
)

const defaultScope = "Change conditions only: the environment, a missing input, a misnamed file. Do not write or edit the content of a job's output."

// A Block is a reason why code cannot go on.
type Block struct {
	Subject   string `json:"subject"`
	Reason    string `json:"reason"`
	Message   string `json:"message"`
	Permitted string `json:"permitted"`
	Scope     string `json:"scope,omitzero"`
	Record    string `json:"record"`          // the failure record, inside the run
	Inputs    string `json:"inputs,omitzero"` // what an effect would stand for

	detail string
}

// spent is the block of a job whose attempts have all failed.
func (r *Replay) spent(c *call, last *operator) Block {
	b := Block{
		Subject: c.Name, Reason: "attempts-spent", Permitted: permitRepair,
		Message: fmt.Sprintf("%s failed %d times", c.owner.name, last.params.Attempt),
	}
	var d strings.Builder
	for _, h := range c.record.handouts {
		if h.status == provenance.StatusFailed {
			fmt.Fprintf(&d, "## Attempt %d, in %s\n\n%s\n\n%s", h.params.Attempt, r.run.Path(h.folder), h.reason, r.execution(h))
		}
	}
	if last.params.Attempt > attempts {
		b.Permitted = permitStop
		fmt.Fprintf(&d, "The person in charge can give it fresh attempts, or with --skip go on without it: `%s`.", r.run.Command("release", c.Name))
	} else {
		fmt.Fprintf(&d, "The next step looks at %s again, unless a problem file lies beside it. If that fails, one more attempt goes out.", r.run.Path(last.outputFile()))
	}
	b.detail = d.String()
	return b
}

// execution quotes what an operator's program or worker had to say.
func (j *journal) execution(o *operator) string {
	var b strings.Builder
	for _, name := range []string{"argv", partProblem, "stdout", "stderr"} {
		if content, err := j.bytes(o.part(name)); err == nil && len(content) > 0 {
			fmt.Fprintf(&b, "%s:\n\n    %s\n\n", name, strings.ReplaceAll(tail(content), "\n", "\n    "))
		}
	}
	return b.String()
}

// tail returns the end of a stream, where programs say what went wrong.
func tail(content []byte) string {
	const most = 4000
	if len(content) > most {
		return "…" + strings.TrimSpace(strings.ToValidUTF8(string(content[len(content)-most:]), ""))
	}
	return strings.TrimSpace(text(content))
}

// publish writes each block's failure record. The block itself only points there.
func (j *journal) publish(blocks []Block) ([]Block, error) {
	for i := range blocks {
		b := &blocks[i]
		b.Record = "jobs/blocked/" + key(b.Subject) + "." + b.Reason + ".md"
		record := fmt.Appendf(nil, "# Blocked: %s\n\n%s\n\n%s\n\n## Permitted: %s\n\n", b.Reason, b.Message, b.detail, b.Permitted)
		if b.Permitted == permitRepair {
			b.Scope = cmp.Or(j.start.params.Repair, defaultScope)
			record = fmt.Appendf(record, "%s\n", b.Scope)
		} else {
			record = append(record, "Only the person in charge can go on from here.\n"...)
		}
		reports := j.reports
		if job := j.jobs[b.Subject]; job != nil {
			reports = append(job.reports[:len(job.reports):len(job.reports)], reports...)
		}
		heading := "\n## Reported so far\n\n"
		for _, n := range reports {
			if n.kind != reportExited {
				record, heading = fmt.Appendf(record, "%s- %s %s: %s\n", heading, n.time, n.kind, n.text), ""
			}
		}
		if err := j.refresh(b.Record, record); err != nil {
			return nil, err
		}
		line, _, _ := strings.Cut(b.Message, "\n")
		b.Message = clip(line, 300)
	}
	return blocks, nil
}
