package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/claimwalk/claimwalk/orchestrator"
)

// The files under testdata/released were stored by a release, and are never
// regenerated: if one of these tests fails, the product has broken its promise.

// released returns a scratch copy of what release 0.1.0 stored.
func released(t *testing.T, name string) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../testdata/released/0.1.0")); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, name)
}

// reply runs a command that must succeed, and decodes its JSON.
func reply[T any](t *testing.T, args ...string) (v T) {
	t.Helper()
	var out bytes.Buffer
	root := newRoot()
	root.SetArgs(append(args, "--json"))
	root.SetOut(&out)
	root.SetErr(&out)
	if err := root.Execute(); err != nil {
		t.Fatalf("%q: %v\n%s", args, err, &out)
	}
	if err := json.Unmarshal(out.Bytes(), &v); err != nil {
		t.Fatalf("%q: %v\n%s", args, err, &out)
	}
	return v
}

type verified struct {
	Events int    `json:"events"`
	Head   string `json:"head"`
}

func wantStandings(t *testing.T, source, want string) {
	t.Helper()
	type row struct {
		Standing string `json:"standing"`
		Found    string `json:"found"`
	}
	var got []string
	for _, r := range reply[struct {
		Rows []row `json:"rows"`
	}](t, "query", "claims", source).Rows {
		got = append(got, strings.TrimSpace(r.Standing+" "+r.Found))
	}
	if strings.Join(got, ", ") != want {
		t.Errorf("the claims stand as %q, want %q", got, want)
	}
}

const demoStandings = "contradicted 2.4, unsupported, supported 91.8, supported 94.2"

func TestReleasedRunOpensVerifiesAndStaysDone(t *testing.T) {
	run := released(t, "finished")
	want := verified{55, "d8199c70cb1eed06b6ed9f63236f4cc45d587f473fce507f742445bebf4dc74f"}
	if got := reply[verified](t, "verify", run, "--trust", released(t, "lab.key.pub")); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	wantStandings(t, run, demoStandings)
	if step := reply[orchestrator.Step](t, "step", run); step.Outcome != orchestrator.Done || reply[verified](t, "verify", run) != want {
		t.Errorf("another step gives %+v, or appends", step)
	}
}

// The run has one job accepted, an effect and a write behind it, and one job out.
func TestReleasedRunResumes(t *testing.T) {
	run := released(t, "half-finished")
	step := reply[orchestrator.Step](t, "step", run)
	if len(step.Jobs) != 1 || step.Jobs[0].Name != "review" || step.Jobs[0].Attempt != 2 {
		t.Fatalf("got %+v, want only the open job again", step)
	}
	if err := os.WriteFile(step.Jobs[0].Output, []byte("Sound."), 0o666); err != nil {
		t.Fatal(err)
	}
	result, err := os.ReadFile(reply[orchestrator.Step](t, "step", run).Result)
	if want := `[1798218067020,"2.4","Sound."]`; err != nil || strings.Join(strings.Fields(string(result)), "") != want {
		t.Errorf("the result is %s (%v), want %s: the effect's value from when it ran", result, err, want)
	}
	reply[verified](t, "verify", run)
	wantStandings(t, run, "supported 2.4")
}

func TestReleasedCrateOpensAndVerifies(t *testing.T) {
	crate, key := released(t, "signed.zip"), released(t, "lab.key.pub")
	want := verified{56, "32b700eba6d94e884f0e509457e7158555f16ffa700b28d7b3d49d3793a25a9f"}
	if got := reply[verified](t, "verify", crate, "--trust", key); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	wantStandings(t, crate, demoStandings)
	run := filepath.Join(t.TempDir(), "run")
	if reply[verified](t, "import", crate, run); reply[verified](t, "verify", run, "--trust", key) != want {
		t.Error("the imported run is not the crate's")
	}
}
