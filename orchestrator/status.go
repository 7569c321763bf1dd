package orchestrator

// A Status is a run's progress, as its trace has it.
type Status struct {
	Run      string         `json:"run"`
	Workflow string         `json:"workflow"`
	Outcome  string         `json:"outcome"` // of the last step, or "new"
	Phase    string         `json:"phase,omitzero"`
	Handouts int            `json:"handouts"`
	MaxJobs  int            `json:"max_jobs"`
	Jobs     []JobStatus    `json:"jobs"`
	Open     []Job          `json:"open"`
	Blocks   []Block        `json:"blocks"`
	Effects  []EffectStatus `json:"effects"`
	Notes    []Note         `json:"notes"`
}

// A JobStatus is where one job stands.
type JobStatus struct {
	Job      string `json:"job"`
	State    string `json:"state"` // open, waiting, blocked, accepted, skipped or superseded
	Attempt  int    `json:"attempt"`
	Reopened string `json:"reopened,omitzero"` // why, the last time that it was
}

// An EffectStatus is where one effect stands.
type EffectStatus struct {
	Effect string `json:"effect"`
	State  string `json:"state"` // started, failed, completed, absent, stands or withdrawn
}

// A Note is a driver's report, a line that the workflow logged, or an error that it went past.
type Note struct {
	Time string `json:"time"`
	Kind string `json:"kind"`
	Job  string `json:"job,omitzero"`
	Text string `json:"text"`
}

// Status reads a run's progress. It takes no lock, and does not execute the workflow.
func (r *Run) Status() (Status, error) {
	c, err := r.core.Status()
	s := Status{
		Run: c.Run, Workflow: c.Workflow, Outcome: c.Outcome, Phase: c.Phase, Handouts: c.Handouts, MaxJobs: c.MaxJobs,
		Open: jobs(c.Open...), Blocks: r.blocks(c.Blocks),
	}
	for _, j := range c.Jobs {
		s.Jobs = append(s.Jobs, JobStatus(j))
	}
	for _, e := range c.Effects {
		s.Effects = append(s.Effects, EffectStatus(e))
	}
	for _, n := range c.Notes {
		s.Notes = append(s.Notes, Note(n))
	}
	return s, err
}
