//go:build unix

package core

import (
	"os"
	"path/filepath"
	"testing"
)

// shell is the definition that runs one line, and returns what it printed.
func shell(line string, inputs, outputs []string) func(*Replay) {
	return func(r *Replay) {
		if ran, err := r.Run(Command{Argv: []string{"sh", "-c", line}, Inputs: inputs, Outputs: outputs}); err == nil {
			returns(r)(ran.Stdout)
		}
	}
}

func TestWhatLayAtAnOutputsPathIsKeptButNotTakenForTheOutput(t *testing.T) {
	g := newRig(t, Definition{}, shell("true", nil, []string{"out"}))
	g.ok(os.Mkdir(g.file("out"), 0o777))
	g.write(g.file("out/notes"), "by hand")
	o := g.step(Blocked)
	g.contains(o.Blocks[0].Message, `did not make "out"`)
	kept, _ := filepath.Glob(g.dir + "/jobs/replaced/*/out")
	if len(kept) != 1 || len(o.Warnings) != 1 {
		t.Fatalf("kept %q, and warned %q", kept, o.Warnings)
	}
	g.contains(o.Warnings[0], kept[0])
	g.contains(g.read(kept[0]+"/notes"), "by hand")
}

func TestAnOutputFolderCannotHoldAnInput(t *testing.T) {
	for want, definition := range map[string]func(*Replay){
		"as an input and as an output": shell("true", []string{"data/x"}, []string{"data"}),
		`used "data" before`: func(r *Replay) {
			ask(r, Job{Name: "a", Inputs: []string{"data/x"}}, returns(r))
			shell("true", nil, []string{"data"})(r)
		},
	} {
		t.Run(want, func(t *testing.T) {
			g := newRig(t, Definition{}, definition)
			g.ok(os.Mkdir(g.file("data"), 0o777))
			g.write(g.file("data/x"), "by hand")
			g.contains(g.blocked("definition-error", "repair").Message, want)
			g.contains(g.read(g.file("data/x")), "by hand")
		})
	}
}

func TestWhatAFailedCommandLeftInItsInputFolderDoesNotStopItsRerun(t *testing.T) {
	g := newRig(t, Definition{}, shell("echo > out; cat mended", []string{"."}, []string{"out"}))
	g.blocked("command-failed", "repair")
	g.write(g.file("mended"), "yes")
	g.done("yes")
}
