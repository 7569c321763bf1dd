package core

import (
	"context"
	"fmt"
	"strings"
)

// A check is a replay that only judges one job's output.
type check struct {
	job     string
	judged  bool
	refusal string
}

// Check tries a job's latest output as the next step would, and returns why it
// would be refused, or "". It takes no lock and writes nothing.
func (r *Run) Check(ctx context.Context, name string) (refusal string, err error) {
	j, err := r.load()
	if err != nil {
		return "", err
	}
	if _, err := j.handedOut(name); err != nil {
		return "", err
	}
	j.dry = true
	c := &check{job: name}
	p, err := j.replay(ctx, c)
	switch {
	case err != nil:
		return "", err
	case c.judged:
		return c.refusal, nil
	case p.calls[name] != nil && p.calls[name].changed != "":
		return "this attempt cannot be accepted, since " + p.calls[name].changed, nil
	case p.calls[name] != nil && p.calls[name].record.output != nil:
		return "", nil
	case len(p.blocks) > 0:
		return "", fmt.Errorf("%s\nhint: this is no fault of the output; the next step reports it", p.blocks[0].Message)
	}
	return "", fmt.Errorf("the workflow is not waiting for the job %q now\nhint: see `%s`", name, r.Command("status"))
}

func (r *Replay) check(c *call, h *operator) (err error) {
	if c.Name != r.checking.job {
		return nil
	}
	w := r.collect(h)
	refusal := w.refusal
	if refusal != "" {
		refusal += "; see " + r.run.Path(h.folder)
	} else {
		refusal, err = r.validate(c, w.output)
	}
	r.checking.judged, r.checking.refusal, r.halted = err == nil, refusal, true
	return ErrHalted
}

// handedOut returns the job that a person or a worker names.
func (j *journal) handedOut(name string) (*job, error) {
	if job := j.jobs[name]; job != nil && job.last() != nil {
		return job, nil
	}
	hint := fmt.Sprintf("`%s` lists the jobs", j.run.Command("status", "--json"))
	for _, job := range j.jobOrder {
		if h := job.last(); h != nil && (h.params.Label == name || strings.HasPrefix(strings.ToLower(job.name), strings.ToLower(name))) {
			hint = fmt.Sprintf("did you mean %q?", job.name)
			break
		}
	}
	return nil, fmt.Errorf("no job named %q has been handed out\nhint: %s", name, hint)
}
