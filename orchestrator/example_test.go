package orchestrator_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/claimwalk/claimwalk/orchestrator"
)

// This driver plays the workers itself. A real one gives each job's prompt file to an agent.
func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	dir, err := os.MkdirTemp("", "example")
	check(err)
	defer os.RemoveAll(dir)
	workflow, folder := filepath.Join(dir, "review.js"), filepath.Join(dir, "run")
	check(os.WriteFile(workflow, []byte(`export const meta = {name: 'review'}
		const idea = await agent('Propose an experiment.', {name: 'propose'})
		return await agent('Criticise this: ' + idea, {name: 'criticise'})`), 0o666))

	_, err = orchestrator.Start(workflow, folder, orchestrator.StartOptions{})
	check(err)
	run, err := orchestrator.Open(folder, "")
	check(err)
	for {
		step, err := run.Step(context.Background())
		check(err)
		if step.Outcome != orchestrator.Launch {
			fmt.Println(step.Outcome)
			return
		}
		for _, job := range step.Jobs {
			fmt.Println(job.Name)
			check(os.WriteFile(job.Output, []byte("An answer."), 0o666))
		}
	}
	// Output:
	// propose
	// criticise
	// done
}
