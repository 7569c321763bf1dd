package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/claimwalk/claimwalk/orchestrator"
)

func init() { register(groupDrive, statusCommand) }

func statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status RUN",
		Short: "Show a run's progress, open jobs and blocks",
		Long: `Show a run's progress: its open jobs, its blocks, its effects, why each job was
reopened, and the latest reports and log lines. --json lists every job and note.

It reads only the trace, so it is safe at any time, and spends no attempt.`,
		Example:           "  claimwalk status run",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeRun(0),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = onRun(func(cmd *cobra.Command, run *orchestrator.Run, _ []string) error {
		s, err := run.Status()
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, s)
		}
		printStatus(cmd, s)
		return nil
	})
	return cmd
}

func printStatus(cmd *cobra.Command, s orchestrator.Status) {
	printLine(cmd, "%s: %s (run %s)", s.Workflow, s.Outcome, s.Run)
	if s.Phase != "" {
		printLine(cmd, "phase: %s", s.Phase)
	}
	counts := map[string]int{}
	var reopened, effects, notes []string
	for _, j := range s.Jobs {
		if counts[j.State]++; j.Reopened != "" {
			reopened = append(reopened, j.Job+": "+j.Reopened)
		}
	}
	tally := []string{fmt.Sprintf("%d accepted", counts["accepted"])}
	for _, state := range []string{"open", "waiting", "blocked", "skipped", "superseded"} {
		if counts[state] > 0 {
			tally = append(tally, fmt.Sprintf("%d %s", counts[state], state))
		}
	}
	printLine(cmd, "jobs: %s; %d of %d hand-outs used", strings.Join(tally, ", "), s.Handouts, s.MaxJobs)
	for _, e := range s.Effects {
		effects = append(effects, e.Effect+": "+e.State)
	}
	const latest = 10
	for _, n := range s.Notes[max(0, len(s.Notes)-latest):] {
		notes = append(notes, strings.TrimSpace(n.Kind+" "+n.Job)+": "+n.Text)
	}
	section := func(title string, n int) {
		if n > 0 {
			fmt.Fprintf(cmd.OutOrStdout(), "\n%s\n", title)
		}
	}
	list := func(title string, lines []string) {
		section(title, len(lines))
		for _, line := range lines {
			printLine(cmd, "  %s", line)
		}
	}
	section("Open", len(s.Open))
	printJobs(cmd, s.Open)
	section("Blocks, at the last step", len(s.Blocks))
	printBlocks(cmd, s.Blocks)
	list("Effects", effects)
	list("Reopened", reopened)
	list("Latest notes", notes)
}
