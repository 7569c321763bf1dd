package crate_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/claimwalk/claimwalk/crate"
	"github.com/claimwalk/claimwalk/provenance"
)

// These tests are the criteria that a bundle must meet to be published. Each reads a crate's files as a stranger would.

type published struct {
	files    map[string]string
	graph    graph
	manifest map[string]provenance.JSON
	head     string
}

func publish(t *testing.T, o crate.Options) published {
	t.Helper()
	path, result := write(t, "crate.zip", study(t), o)
	p := published{files: contents(t, path), head: result.Head}
	p.graph = graphOf(t, p.files)
	text := p.files[fmt.Sprintf("manifests/%d.json", strings.Count(p.files["trace.jsonl"], "\n"))]
	check(t, json.Unmarshal([]byte(text), &p.manifest))
	return p
}

// lists demands parts of one member of the manifest, with its layout removed.
func (p published) lists(t *testing.T, member string, parts ...string) {
	t.Helper()
	has(t, string(must(json.Marshal(p.manifest[member]))), parts...)
}

func TestIdentitySchemaInputsMethodProducerAndOutputsAreExplicit(t *testing.T) {
	p := publish(t, crate.Options{})
	p.lists(t, "run", "study")
	p.lists(t, "schema", "1")
	p.lists(t, "producer", provenance.Version)
	p.lists(t, "models", `"name":"m","version":"1"`)
	p.lists(t, "params", `"seed":7`)
	p.lists(t, "payloads", `"id":"data","role":"table","path":"cohort.csv"`)
	p.graph.expect(t, "#train", "object", "data/cohort.csv", "object", "#train;param;lr", "result", "data/out/new.json", "instrument", "trainer;2", "stream", "#coder")
}

func TestPathsAreContainedAndInputsAreNotSilentlyOverwritten(t *testing.T) {
	run := studyRun(t)
	if _, err := run.Record([]provenance.Event{file("up", "../up.txt", "x")}, provenance.RecordOptions{}); err == nil {
		t.Error("a path out of the bundle was recorded")
	}
	must(run.Record([]provenance.Event{file("cleaned", "cohort.csv", "overwritten in place")}, provenance.RecordOptions{}))
	b := must(run.Bundle())
	path, _ := write(t, "crate", b, crate.Options{})
	files := contents(t, path)
	input := "data/cohort-" + b.Event(b.Lookup("data")).Payload.SHA256[:8] + ".csv"
	has(t, files[input], secret)
	graphOf(t, files).expect(t, "#train", "object", input)
	for _, taken := range []string{path, run.Dir()} {
		if _, err := crate.Write(t.Context(), taken, b, crate.Options{Force: taken == run.Dir()}); err == nil {
			t.Errorf("%s was replaced", taken)
		}
	}
}

func TestExpectedProducedFailedSkippedMissingAndOptionalComponentsReconcile(t *testing.T) {
	p := publish(t, crate.Options{})
	p.lists(t, "operators", `"completed":["train","draft"]`, `"failed":["ablate"]`, `"skipped":["replicate"]`)
	p.lists(t, "outputs", `"out/new.json","state":"produced"`, `"out/plot.png","optional":true,"state":"missing"`, `"out/model.bin","state":"missing"`)
	p.graph.expect(t, "#train", "actionStatus", "CompletedActionStatus")
	p.graph.expect(t, "#ablate", "actionStatus", "FailedActionStatus")
	p.graph.expect(t, "#replicate", "actionStatus", "PotentialActionStatus", "currentStatus", "skipped")
	if p.graph["#train"]["error"] != nil {
		t.Error("an operator that completed has an error")
	}
}

func TestStructuredValuesRetainUnitsIdentifiersDenominatorsAndDiagnostics(t *testing.T) {
	p := publish(t, crate.Options{})
	p.graph.expect(t, "#right/evidence", "unitText", "points", "stated", "2.4", "about", "#right", "isBasedOn", "data/base.json")
	p.graph.expect(t, "#train;param;lr", "value", "0.30000000000000004")
	p.graph.expect(t, "#;event;23", "@type", "ClaimReview", "itemReviewed", "#wrong", "found", "2.4", "reviewBody", "4.2")
	p.lists(t, "warnings", "1 of 4 operators failed", "1 of 3 final claims contradicted")
}

func TestHumanProjectionsLinkToMachineReadableOwners(t *testing.T) {
	p := publish(t, crate.Options{})
	has(t, p.files["README.md"], p.head, "`trace.jsonl`", "`claims.csv`")
	has(t, p.files["claims.csv"], "wrong,contradicted")
	has(t, p.files["provenance.jsonld"], p.head)
	p.graph.expect(t, "claims.csv", "about", "./")
	p.graph.expect(t, "./", "traceHead", p.head, "runId", "study")
}

func TestExternalComputationRetainsDualProvenanceAndNativeDiagnostics(t *testing.T) {
	p := publish(t, crate.Options{})
	p.lists(t, "recorded_by", `"name":"lab-loop","version":"3"`)
	p.lists(t, "executables", `"name":"trainer","version":"2"`)
	p.graph.expect(t, "#;software;trainer;2", "version", "2", "url", "https://example.org/trainer")
	p.graph.expect(t, "#ablate", "error", "out of memory", "result", "data/stderr.txt")
	has(t, p.files["data/stderr.txt"], "Killed")
	has(t, p.files["trace.jsonl"], `"exit":137`)
}

func TestIntegrityChecksPassForEveryGovernedEntry(t *testing.T) {
	p := publish(t, crate.Options{})
	for name := range p.files {
		if name != "SHA256SUMS" {
			has(t, p.files["SHA256SUMS"], "  "+name+"\n")
		}
	}
	// Nor is a run packed whose entry fails, even to withhold it.
	run := studyRun(t)
	b := must(run.Bundle())
	digest := b.Event(b.Lookup("data")).Payload.SHA256
	check(t, os.WriteFile(filepath.Join(run.Dir(), "payloads", digest[:2], digest), []byte("other"), 0o600))
	for _, withhold := range [][]string{nil, {"data"}} {
		_, err := crate.Write(t.Context(), "", b, crate.Options{DryRun: true, Withhold: withhold})
		has(t, fmt.Sprint(err), "payload-damaged")
	}
}

func TestIncompatibleChangesHaveAnExplicitVersionDecision(t *testing.T) {
	p := publish(t, crate.Options{})
	p.graph.expect(t, "ro-crate-metadata.json", "conformsTo", "ro/crate/1.1")
	with := func(run string) (*crate.Crate, error) {
		files := maps.Clone(p.files)
		files["trace.jsonl"] = fmt.Sprintf("%s,\"sum\":\"%x\"}\n", run, sha256.Sum256([]byte(run)))
		return crate.Open(zipped(t, files))
	}
	_, err := with(`{"seq":1,"type":"run","id":"study","format":2`)
	has(t, fmt.Sprint(err), "format 2")
	c, err := with(`{"seq":1,"type":"run","id":"study","format":1,"added":"later"`)
	check(t, err)
	check(t, c.Close())
}

func TestPartialStateAndLimitationsRemainVisible(t *testing.T) {
	p := publish(t, crate.Options{Withhold: []string{"data"}})
	p.lists(t, "warnings", "the run is open, not done")
	p.lists(t, "omissions", `"id":"data"`, "withheld")
	p.graph.expect(t, "./", "currentStatus", "open", "description", "1 contradicted, 1 unsupported, 1 supported")
	p.graph.expect(t, "#data", "conditionsOfAccess", "withheld")
	p.graph.expect(t, "data/stderr.txt", "inferredParent", "#data")
	has(t, p.files["README.md"], "study (open)", "The bytes of 1 ", "does not mean that the science is right")
}
