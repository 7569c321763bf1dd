package orchestrator

import (
	_ "embed"

	"github.com/claimwalk/claimwalk/orchestrator/internal/script"
)

//go:embed SKILL.md
var skill string

// Skill returns the instruction by which an agent drives a run, as an Agent Skills SKILL.md.
func Skill() string { return skill }

// Types returns TypeScript declarations of the globals that a workflow script can use.
func Types() string { return script.Types }
