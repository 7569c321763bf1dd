package orchestrator

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/claimwalk/claimwalk/orchestrator/internal/core"
	"github.com/claimwalk/claimwalk/orchestrator/internal/process"
	"github.com/claimwalk/claimwalk/provenance"
)

// ExecOptions describe a command to record. Its paths are files or folders under the current folder.
type ExecOptions struct {
	Argv            []string
	Inputs, Outputs []string
	Scores          string // a JSON output whose top-level numbers become a fitness record on it
	Stdin           io.Reader
	Stdout, Stderr  io.Writer
}

// An Execution is how a recorded command ended.
type Execution struct {
	Operator string // its id
	Code     int    // its exit status, or 1 if that was 0 and an output is missing
	Failure  string // what went wrong, if anything did
	Warnings []string
}

// execParams are those of an operator of kind exec.
type execParams struct {
	Command    string             `json:"command"` // a digest of the argv
	Executable process.Executable `json:"executable"`
	Claimwalk  string             `json:"claimwalk"`
}

// An execution is the record of one command, as it is put together.
type execution struct {
	ExecOptions
	store  *provenance.Run
	id     string
	params execParams
	events []provenance.Event
	Execution
}

// Exec runs a command in the current folder, and records it with its inputs and
// outputs in the run at dir, which it creates if need be. It is for agents that
// have a loop of their own. The command's failure is in the Execution, not the error.
func Exec(ctx context.Context, dir string, o ExecOptions) (Execution, error) {
	if len(o.Argv) == 0 {
		return Execution{}, errors.New("there is no command\nhint: put it after --, as in `claimwalk exec RUN -- python train.py`")
	}
	if o.Scores != "" {
		o.Outputs = append(slices.Clone(o.Outputs), o.Scores)
	}
	x := &execution{ExecOptions: o, store: provenance.NewRun(dir), id: "claimwalk/exec/" + strings.ToLower(rand.Text()[:12])}
	x.Operator = x.id
	argv := process.Argv(x.id, o.Argv)
	x.params = execParams{Executable: process.Find(o.Argv[0], "."), Claimwalk: provenance.Version}
	x.params.Command, _ = process.Digest(strings.NewReader(string(argv.Content))) // a string reads without error
	inputs, err := x.begin(ctx, argv)
	if err != nil {
		return Execution{}, err
	}
	before := x.stamps()
	exit := process.Run(ctx, process.Command{Argv: o.Argv, Stdin: o.Stdin, Stdout: o.Stdout, Stderr: o.Stderr, Foreground: true})
	err = x.end(exit, inputs, before)
	return x.Execution, err
}

func (x *execution) flush() error {
	receipt, err := x.store.Record(x.events, provenance.RecordOptions{Name: "exec", Reserved: true})
	x.events, x.Warnings = nil, append(x.Warnings, receipt.Warnings...)
	return err
}

// begin records the command before it runs, with its inputs as they are then.
func (x *execution) begin(ctx context.Context, argv provenance.Event) (inputs []string, err error) {
	op := provenance.Event{
		Type: provenance.TypeOperator, ID: x.id, Kind: "exec", Status: provenance.StatusRunning,
		Tool: process.Tool(ctx, x.Argv, nil, "."),
	}
	if op.Params, err = json.Marshal(x.params); err != nil {
		return nil, err
	}
	if x.Outputs, err = localPaths(x.Outputs); err != nil {
		return nil, err
	}
	for _, path := range x.Outputs {
		op.Expects = append(op.Expects, provenance.Expected{Path: path})
	}
	x.events = append(x.events, op, argv)

	paths, err := localPaths(x.Inputs)
	if err != nil {
		return nil, err
	}
	files, missing, err := x.scan(paths)
	if err != nil {
		return nil, err
	}
	if missing != "" {
		return nil, fmt.Errorf("%s: the input is missing\nhint: --in names a file or a folder that is there before the command runs", missing)
	}
	var b *provenance.Bundle
	if provenance.IsTrace(filepath.Join(x.store.Dir(), "trace.jsonl")) {
		if b, err = x.store.Bundle(); err != nil {
			return nil, err
		}
	}
	for i, f := range files {
		if b != nil {
			if s := b.AtPath(f.Path); s != 0 && b.Event(s).Payload.SHA256 == f.SHA256 {
				inputs = append(inputs, b.ID(s))
				continue
			}
		}
		inputs = append(inputs, fmt.Sprintf("%s/input.%d", x.id, i+1))
		x.events = append(x.events, provenance.Event{Type: provenance.TypeIndividual, ID: inputs[i], Kind: "input", External: true, File: f.Path})
	}
	for some := range slices.Chunk(inputs, core.MaxParents) {
		x.events = append(x.events, provenance.Event{Type: provenance.TypeLineage, Operator: x.id, Parents: some, Children: []string{}})
	}
	return inputs, x.flush()
}

// end records how the command ended, and what it made.
func (x *execution) end(exit process.Exit, inputs []string, before map[string]os.FileInfo) error {
	x.Code, x.Failure, x.events = exit.Code, exit.Failure(), exit.Streams(x.id)
	files, missing, err := x.scan(x.Outputs)
	if x.Failure == "" && err != nil {
		x.Code, x.Failure = 1, "left an output that cannot be read: "+err.Error()
	} else if x.Failure == "" && missing != "" {
		x.Code, x.Failure = 1, fmt.Sprintf("exited with status 0, but did not make %q", missing)
	}
	status := provenance.StatusFailed
	if x.Failure == "" {
		status = provenance.StatusCompleted
		if err := x.outputs(files, inputs, before); err != nil {
			return err
		}
	}
	x.events = append(x.events, provenance.Event{
		Type: provenance.TypeStatus, ID: x.id + "/status", Target: x.id, Status: status, Reason: x.Failure, Result: exit.Result(),
	})
	return x.flush()
}

func (x *execution) outputs(files []provenance.Payload, inputs []string, before map[string]os.FileInfo) error {
	b, err := x.store.Bundle()
	if err != nil {
		return err
	}
	earlier := x.earlierOutputs(b)
	var made []string
	for i, f := range files {
		id := fmt.Sprintf("%s/output.%d", x.id, i+1)
		made = append(made, id)
		x.events = append(x.events, provenance.Event{Type: provenance.TypeIndividual, ID: id, Kind: "file", Operator: x.id, File: f.Path})
		for _, old := range earlier[f.Path] {
			if old.Payload.SHA256 != f.SHA256 {
				x.events = append(x.events, provenance.Event{
					Type: provenance.TypeStatus, Target: old.ID, Status: provenance.StatusSuperseded, Reason: "the same command has made other bytes",
				})
			}
		}
		if now, err := os.Stat(f.Path); err == nil && before[f.Path] != nil && now.ModTime().Equal(before[f.Path].ModTime()) {
			x.Warnings = append(x.Warnings, f.Path+" was there before the command ran, and seems not to have been written")
		}
		if scores, _ := localPaths([]string{x.Scores}); x.Scores != "" && f.Path == scores[0] {
			x.score(id, f.Path)
		}
	}
	x.events = append(x.events, core.Lineage(x.id, inputs, made)...)
	return nil
}

// earlierOutputs returns, by path, the current outputs of commands with the same argv.
func (x *execution) earlierOutputs(b *provenance.Bundle) map[string][]provenance.Event {
	earlier := map[string][]provenance.Event{}
	for op := range b.All(provenance.TypeOperator) {
		var p execParams
		if b.Kind(op) != "exec" || json.Unmarshal(b.Event(op).Params, &p) != nil || p.Command != x.params.Command {
			continue
		}
		for s := range b.Referrers(op, provenance.RoleOperator) {
			if b.Kind(s) == "file" && b.Status(s) == provenance.StatusActive {
				if e := b.Event(s); e.Payload != nil {
					earlier[e.Payload.Path] = append(earlier[e.Payload.Path], e)
				}
			}
		}
	}
	return earlier
}
