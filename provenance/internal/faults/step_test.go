//go:build unix

package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/claimwalk/claimwalk/orchestrator"
	"github.com/claimwalk/claimwalk/provenance"
	"github.com/claimwalk/claimwalk/provenance/internal/disk"
	"github.com/claimwalk/claimwalk/provenance/internal/disk/simdisk"
)

// stepWorkflow has a command, jobs, a claim, and an effect that adds a line to a file outside the run.
const stepWorkflow = `export const meta = {name: 'faults'}
run(['sh', '-c', 'echo [2.4] > gain.json'], {outputs: ['gain.json']})
const idea = await agent('Propose.', {name: 'idea', inputs: ['gain.json']})
const draft = await agent('Write up ' + idea, {name: 'draft', output: 'paper.md'})
const {verdict} = claim({text: 'It is 2.4.', in: 'paper.md', stated: '2.4', values: {v: {file: 'gain.json', pointer: '/0'}}})
effect('publish', {inputs: ['paper.md'], run: ['sh', '-c', 'cat paper.md >> "$0"', args]})
return [idea, draft, verdict]`

// A stepper drives one run of stepWorkflow, as a new process for each step.
type stepper struct {
	*testing.T
	dir, outside string
	paid         int // for this many jobs
	disk         *simdisk.Disk
}

func (s *stepper) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *stepper) text(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

// drive steps until the run is done, or a step fails.
func (s *stepper) drive() error {
	for range 10 {
		run, err := orchestrator.Open(s.dir, "")
		s.must(err)
		step, err := run.Step(s.Context())
		if err != nil {
			return err
		}
		switch step.Outcome {
		case orchestrator.Done:
			return nil
		case orchestrator.Blocked:
			s.Fatalf("blocked: %+v", step.Blocks)
		case orchestrator.Uncertain: // a person looks
			s.must(run.Resolve("pi", "publish", map[bool]string{true: "absent", false: "completed"}[s.text(s.outside) == ""]))
		}
		for _, job := range step.Jobs {
			s.paid++
			s.must(os.WriteFile(job.Output, []byte("the "+job.Name+"\n"), 0o666))
		}
		s.disk.Settle() // workers take their time
	}
	s.Fatal("the run does not end")
	return nil
}

// ignoreSyncs keeps faults from syncs: a kill there leaves what a kill at the next
// change does. The trace's are the exception, since a command may follow one.
func ignoreSyncs() {
	observe := disk.Observe
	disk.Observe = func(op disk.Op) error {
		if op.Kind == "sync" && filepath.Base(op.Path) != "trace.jsonl" {
			return nil
		}
		return observe(op)
	}
}

func TestStepSurvivesAKillAtEachWrite(t *testing.T) { failEachWriteOfStep(t, simdisk.Kill) }

// failEachWriteOfStep fails each change that step makes to the
// disk in turn. Each resumed run ends alike, pays for each job once, and publishes once.
func failEachWriteOfStep(t *testing.T, faults ...simdisk.Fault) {
	workflow := filepath.Join(t.TempDir(), "flow.js")
	if err := os.WriteFile(workflow, []byte(stepWorkflow), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, fault := range faults {
		for n, struck := 1, true; struck && !t.Failed(); n++ {
			t.Run(fmt.Sprintf("%s at %d", fault, n), func(t *testing.T) {
				root := t.TempDir()
				s := &stepper{T: t, dir: filepath.Join(root, "run"), outside: filepath.Join(t.TempDir(), "published")}
				_, err := orchestrator.Start(workflow, s.dir, orchestrator.StartOptions{Args: provenance.JSONString(s.outside)})
				s.must(err)
				s.disk = simdisk.New(t, root)
				if fault == simdisk.Kill {
					ignoreSyncs()
				}
				s.disk.FailAt(n, fault)
				err = s.drive()
				if struck = s.disk.Recover(); !struck {
					s.must(err)
					if n < 50 {
						t.Fatalf("step made only %d changes that could be failed", n)
					}
				}
				s.must(s.drive())

				got := []string{s.text(s.dir + "/result.json"), s.text(s.dir + "/files/paper.md"), s.text(s.outside), fmt.Sprint(s.paid)}
				if want := `["the idea\n","the draft\n","pass"]` + "\n|the draft\n|the draft\n|2"; strings.Join(got, "|") != want {
					t.Errorf("the result, the paper, what was published and the jobs paid for are %q", got)
				}
				b, err := provenance.Open(s.dir)
				s.must(err)
				if report := b.Verify(provenance.VerifyOptions{}); !report.OK || s.text(fmt.Sprintf("%s/manifests/%d.json", s.dir, b.Len())) == "" {
					t.Errorf("the run is not sealed and sound: %+v", report.Problems)
				}
			})
		}
	}
}
