//go:build unix

package orchestrator

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/claimwalk/claimwalk/export"
	"github.com/claimwalk/claimwalk/provenance"
)

const fanOut = "return (await parallel([...Array(30).keys()].map(i => () => agent('Item ' + i)))).length"

func result(t *testing.T, s Step, err error) string {
	t.Helper()
	if ok(t, err); s.Outcome != Done {
		t.Fatalf("the run ended with %+v", s)
	}
	text, err := os.ReadFile(s.Result)
	ok(t, err)
	return strings.TrimSpace(string(text))
}

func TestAUsageLimitStopsLaunchesAndTheRunResumes(t *testing.T) {
	t.Parallel()
	run := started(t, fanOut, StartOptions{})
	for range 3 { // someone tries again too soon
		launched := 0
		_, err := run.Drive(t.Context(), DriveOptions{
			Worker: "echo 'usage limit reached'; exit 1", Stdout: true, Parallel: 2,
			Progress: func(p Progress) {
				if !p.Ended {
					launched++
				}
			},
		})
		if !errors.Is(err, ErrWorkersFailing) || !strings.Contains(err.Error(), "usage limit reached") || launched > 6 {
			t.Fatalf("after %d launches: %v", launched, err)
		}
	}
	s, err := run.Drive(t.Context(), DriveOptions{Worker: "head -1", Stdout: true})
	if got := result(t, s, err); got != "30" {
		t.Errorf("the result is %s", got)
	}
}

func TestAWorkersEnvironment(t *testing.T) {
	t.Parallel()
	run := started(t, "return agent('Go.', {name: '$(exit 1) a', model: 'small'})", StartOptions{})
	s, err := run.Drive(t.Context(), DriveOptions{
		Worker: `cmp - "$CLAIMWALK_PROMPT" && printf '%s|' "$CLAIMWALK_JOB" "$CLAIMWALK_MODEL" "$CLAIMWALK_LAUNCH" "$PWD" "$TRACEPARENT" > "$CLAIMWALK_OUTPUT"`,
	})
	got := provenance.JSON(result(t, s, err)).Text()
	b, err := provenance.Open(run.Dir())
	ok(t, err)
	here, err := os.Getwd()
	ok(t, err)
	for op := range b.All(provenance.TypeOperator) {
		want := `$(exit 1) a|small|{"model":"small"}|` + here + "|" + export.Traceparent(b.RunID(), b.ID(op)) + "|"
		if b.Kind(op) == "job" && got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAFencedReplyIsTakenAsItsJSON(t *testing.T) {
	t.Parallel()
	run := started(t, "return agent('Go.', {schema: {type: 'array'}})", StartOptions{})
	s, err := run.Drive(t.Context(), DriveOptions{Worker: "printf '```json\\n[1]\\n```\\n'", Stdout: true})
	if got := result(t, s, err); got != "[1]" {
		t.Errorf("the result is %s", got)
	}
}

func TestHalfAnAnswerFromAWorkerThatTimedOutIsNeverAccepted(t *testing.T) {
	t.Parallel()
	run := started(t, "return agent('Go.')", StartOptions{})
	for _, permitted := range []string{"repair", "stop"} {
		s, err := run.Drive(t.Context(), DriveOptions{Worker: `echo half > "$CLAIMWALK_OUTPUT"; sleep 60`, Timeout: 100 * time.Millisecond})
		if ok(t, err); s.Outcome != Blocked || s.Blocks[0].Permitted != permitted {
			t.Fatalf("the run ended with %+v", s)
		}
		if record, _ := os.ReadFile(s.Blocks[0].Record); !strings.Contains(string(record), "time limit") {
			t.Errorf("the record does not give the cause:\n%s", record)
		}
	}
}

func TestAnInterruptStopsWorkersAndCostsNoAttempt(t *testing.T) {
	t.Parallel()
	run := started(t, "return agent('Go.')", StartOptions{})
	// Reading the pipe ends only when the worker's own child, which holds it open, has ended.
	pipe := filepath.Join(t.TempDir(), "pipe")
	ok(t, syscall.Mkfifo(pipe, 0o666))
	ctx, interrupt := context.WithCancel(t.Context())
	gone := make(chan error)
	go func() {
		f, err := os.Open(pipe)
		if err == nil {
			defer f.Close()
			other, _ := Open(run.Dir(), "")
			if _, err := other.Step(ctx); !errors.Is(err, provenance.ErrBusy) {
				t.Errorf("a step beside drive gave %v", err)
			}
			interrupt()
			_, err = io.ReadAll(f)
		}
		gone <- err
	}()
	if _, err := run.Drive(ctx, DriveOptions{Worker: "sleep 600 > '" + pipe + "' & wait"}); !errors.Is(err, context.Canceled) {
		t.Fatalf("drive gave %v", err)
	}
	ok(t, <-gone)
	s, err := run.Step(t.Context())
	if ok(t, err); len(s.Jobs) != 1 || s.Jobs[0].Attempt != 1 {
		t.Errorf("the run resumes with %+v", s)
	}
}
