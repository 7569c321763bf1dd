package orchestrator

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// started returns a new run of a script with this body.
func started(t testing.TB, body string, o StartOptions) *Run {
	t.Helper()
	workflow := filepath.Join(t.TempDir(), "flow.js")
	ok(t, os.WriteFile(workflow, []byte("export const meta = {name: 'flow'}\n"+body), 0o666))
	dir := filepath.Join(t.TempDir(), "run")
	_, err := Start(workflow, dir, o)
	ok(t, err)
	run, err := Open(dir, "")
	ok(t, err)
	return run
}

// BenchmarkStep times a whole step, from opening the run, once all of its jobs
// have finished. Half of them have a schema, and quote another's result.
func BenchmarkStep(b *testing.B) {
	for _, jobs := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(jobs), func(b *testing.B) {
			dir := started(b, fmt.Sprintf(`
				const schema = {type: 'object', required: ['finding'], properties: {finding: {type: 'string'}}}
				const results = await pipeline([...Array(%d).keys()],
					i => agent('Study item ' + i, {label: 'study', schema}),
					(r, i) => agent('Check this: ' + r.finding, {output: 'checks/' + i + '.md'}))
				return results.length`, jobs/2), StartOptions{Round: jobs, MaxJobs: jobs}).Dir()
			step := func() Step {
				run, err := Open(dir, "")
				ok(b, err)
				s, err := run.Step(b.Context())
				ok(b, err)
				return s
			}
			for s := step(); s.Outcome == Launch; s = step() {
				for _, job := range s.Jobs {
					ok(b, os.WriteFile(job.Output, fmt.Appendf(nil, `{"finding": "the finding of the job %s"}`, job.Name), 0o666))
				}
			}
			for b.Loop() {
				if s := step(); s.Outcome != Done {
					b.Fatalf("%+v", s)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*jobs), "µs/job")
		})
	}
}
