package orchestrator

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/claimwalk/claimwalk/export"
	"github.com/claimwalk/claimwalk/orchestrator/internal/core"
	"github.com/claimwalk/claimwalk/orchestrator/internal/process"
)

// DriveOptions say how to launch workers.
type DriveOptions struct {
	// Worker is a shell line. It gets a job's prompt on stdin, and in its
	// environment CLAIMWALK_PROMPT, CLAIMWALK_OUTPUT, CLAIMWALK_PROBLEM,
	// CLAIMWALK_JOB, CLAIMWALK_MODEL, CLAIMWALK_LAUNCH, CLAIMWALK_RUN and TRACEPARENT.
	Worker   string
	Stdout   bool          // what the worker prints is its output
	Parallel int           // the most workers at once; 0 means 4
	Timeout  time.Duration // for each worker; 0 means none

	// Progress, if set, is called when a worker starts or ends, from Drive's goroutine.
	Progress func(Progress)
}

// Progress is the state of a Drive, as one worker starts or ends.
type Progress struct {
	Job     Job
	Ended   bool
	Failure string // why it has left no output

	// Jobs that have an output, that are with a worker, and that are known and still to go out.
	Finished, Running, Waiting int
}

// ErrWorkersFailing means that Drive stopped launching workers, because several
// in a row failed. The jobs that it never launched keep their attempts.
var ErrWorkersFailing = errors.New("five workers in a row failed")

const maxFailures = 5

// Drive steps the run and launches its workers until the outcome is not Launch.
// When ctx ends it stops the workers, whose attempts are then not counted.
func (r *Run) Drive(ctx context.Context, o DriveOptions) (s Step, err error) {
	if strings.TrimSpace(o.Worker) == "" || o.Parallel < 0 || o.Timeout < 0 {
		return s, errors.New("drive needs a worker, and no limit below 0\nhint: give a shell line, as in --worker 'claude -p' --stdout")
	}
	o.Parallel = cmp.Or(o.Parallel, 4)
	d := &driver{run: r, DriveOptions: o}
	err = r.holding(func() error {
		for {
			outcome, err := r.core.Step(ctx)
			if err != nil || outcome.Outcome != core.Launch {
				s = r.step(outcome)
				return err
			}
			if err := d.round(ctx, outcome); err != nil {
				return err
			}
		}
	})
	return s, err
}

type driver struct {
	DriveOptions
	run      *Run
	progress Progress
	failures int // in a row
	last     error
}

// An ending is a worker's.
type ending struct {
	handout core.Handout
	exit    process.Exit
}

// round runs a step's jobs. Each is handed out only as its worker starts, so
// that whatever stops the driver costs the others nothing.
func (d *driver) round(parent context.Context, o core.Outcome) error {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	d.progress = Progress{Finished: o.Accepted, Waiting: len(o.Tickets) + o.Held}
	endings := make(chan ending)
	// Retries go last, so that driving again too soon after a usage limit blocks no job.
	retries := slices.DeleteFunc(slices.Clone(o.Tickets), func(t core.Ticket) bool { return !t.Retry() })
	for tickets := append(slices.DeleteFunc(o.Tickets, core.Ticket.Retry), retries...); ; {
		if len(tickets) > 0 && d.progress.Running < d.Parallel && d.failures < maxFailures && ctx.Err() == nil {
			handouts, err := core.HandOut(d.Stdout, tickets[0])
			if tickets = tickets[1:]; err != nil {
				stop(err)
				continue
			}
			d.progress.Running++
			d.progress.Waiting--
			d.tell(handouts[0], false, "")
			go func() { endings <- ending{handouts[0], d.work(ctx, handouts[0])} }()
		} else if d.progress.Running == 0 {
			break
		} else if err := d.ended(ctx, <-endings); err != nil {
			stop(err)
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if d.failures >= maxFailures {
		return fmt.Errorf("%w, so no more were launched\n%w\nhint: when the cause is mended, or a usage limit has passed, run the same command again", ErrWorkersFailing, d.last)
	}
	return nil
}

func (d *driver) work(ctx context.Context, h core.Handout) process.Exit {
	prompt, err := os.Open(h.Prompt)
	if err != nil {
		return process.Exit{Code: 127, StartErr: err}
	}
	defer prompt.Close()
	var launch struct {
		Model string `json:"model"`
	}
	_ = json.Unmarshal(h.Launch, &launch) // no launch options, or a model that is no string, name no model
	return process.Run(ctx, process.Command{
		Argv: process.Shell(d.Worker), Dir: h.Workdir, Stdin: prompt, Timeout: d.Timeout,
		Env: []string{
			"CLAIMWALK_PROMPT=" + h.Prompt, "CLAIMWALK_OUTPUT=" + h.Output, "CLAIMWALK_PROBLEM=" + h.Problem,
			"CLAIMWALK_JOB=" + h.Job, "CLAIMWALK_MODEL=" + launch.Model, "CLAIMWALK_LAUNCH=" + cmp.Or(string(h.Launch), "{}"),
			"CLAIMWALK_RUN=" + d.run.Dir(), "TRACEPARENT=" + export.Traceparent(h.Run, h.Operator),
		},
	})
}

func (d *driver) ended(ctx context.Context, e ending) error {
	d.progress.Running--
	if ctx.Err() != nil && e.exit.Failure() != "" {
		return e.handout.Recall()
	}
	var answer []byte
	if d.Stdout {
		if answer = append([]byte{}, e.exit.Stdout...); e.handout.Structured {
			answer = unfence(answer)
		}
	}
	failure, err := e.handout.Exited(e.exit, answer)
	if err != nil {
		return err
	}
	if failure == "" {
		d.progress.Finished++
		d.failures = 0
	} else {
		d.failures++
		d.last = fmt.Errorf("the last was for the job %q: %s%s", e.handout.Job, failure, lastWords(e.exit))
	}
	d.tell(e.handout, true, failure)
	return nil
}

func (d *driver) tell(h core.Handout, ended bool, failure string) {
	if p := d.progress; d.Progress != nil {
		p.Job, p.Ended, p.Failure = jobs(h)[0], ended, failure
		d.Progress(p)
	}
}

// lastWords quotes the last line that a worker printed.
func lastWords(exit process.Exit) string {
	for _, stream := range [][]byte{exit.Stderr, exit.Stdout} {
		if text := bytes.TrimSpace(stream); len(text) > 0 {
			return fmt.Sprintf(", saying %.300q", text[bytes.LastIndexByte(text, '\n')+1:])
		}
	}
	return ""
}

// unfence takes JSON out of the Markdown fence that models put around a whole reply.
func unfence(reply []byte) []byte {
	first, rest, _ := bytes.Cut(bytes.TrimSpace(reply), []byte("\n"))
	if inner, closed := bytes.CutSuffix(rest, []byte("```")); closed && bytes.HasPrefix(first, []byte("```")) {
		return inner
	}
	return reply
}
