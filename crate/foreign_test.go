package crate_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/claimwalk/claimwalk/crate"
	"github.com/claimwalk/claimwalk/provenance"
)

// crateOf returns the metadata of a crate that has a.txt and these entities.
func crateOf(entities string) string {
	return `{"@context": "https://w3id.org/ro/crate/1.2/context", "@graph": [
{"@id": "ro-crate-metadata.json", "@type": "CreativeWork", "about": {"@id": "./"}, "conformsTo": {"@id": "https://w3id.org/ro/crate/1.2"}},
{"@id": "./", "@type": "Dataset", "name": "Sample", "description": "A sample.", "datePublished": "2026-03-01", "license": "MIT", "hasPart": {"@id": "a.txt"}},
` + entities + "]}"
}

const pipeline = `
{"@id": "a.txt", "@type": "File"}, {"@id": "./out/b%20c.txt", "@type": "File"}, {"@id": "gone.txt", "@type": "File"},
{"@id": "#set", "@type": "Collection", "hasPart": [{"@id": "a.txt"}]},
{"@id": "#sort", "@type": "SoftwareApplication", "name": "sort", "softwareVersion": "9.4"},
{"@id": "#plan", "@type": "OrganizeAction"},
{"@id": "#one", "@type": "CreateAction", "instrument": {"@id": "#sort"}, "agent": {"@type": "Person", "name": "Ann"},
 "object": [{"@id": "#set"}, {"@id": "#n", "@type": "PropertyValue", "name": "n", "value": 2.50}], "result": {"@id": "out/b c.txt"},
 "startTime": "2026-03-01T10:00:00+01:00", "endTime": "2026-03-01T11:00:00"},
{"@id": "#two", "@type": "http://schema.org/CreateAction", "object": {"@id": "out/b%20c.txt"}, "result": [{"@id": "gone.txt"}, {"@id": "out/b%20c.txt"}],
 "actionStatus": "https://schema.org/FailedActionStatus", "error": "disk full"}`

func pipelineFiles(prefix, metadata string) map[string]string {
	return map[string]string{prefix + "ro-crate-metadata.json": metadata, prefix + "a.txt": "b\na\n", prefix + "out/b c.txt": "a\nb\n"}
}

func TestAnotherToolsCrate(t *testing.T) {
	c := open(t, folder(t, pipelineFiles("", crateOf(pipeline))))
	one, sorted := c.Event(c.Lookup("%23one")), c.Event(c.Lookup("./out/b%20c.txt"))
	if one.Tool.Version != "9.4" || string(one.Params) != `{"n":2.50}` || one.Time != "2026-03-01T10:00:00+01:00" || one.Ended != "" ||
		c.Event(c.Lookup(one.Stream)).Agent.Kind != "human" || !strings.Contains(string(one.Attrs), "11:00:00") {
		t.Errorf("the first action is %+v", one)
	}
	if sorted.Operator != one.ID || string(must(c.ReadPayload(*sorted.Payload))) != "a\nb\n" || c.Status(c.Lookup("%23two")) != provenance.StatusFailed {
		t.Errorf("its result is %+v", sorted)
	}
	var ancestors, reports []string
	for _, r := range c.Ancestors(c.Lookup("gone.txt")) {
		ancestors = append(ancestors, c.ID(r.Seq))
	}
	if slices.Sort(ancestors); !slices.Equal(ancestors, []string{"%23set", "./out/b%20c.txt", "a.txt"}) {
		t.Errorf("the ancestors are %v", ancestors)
	}
	for s := range c.All(provenance.TypeReport) {
		reports = append(reports, c.Event(s).Text)
	}
	has(t, strings.Join(reports, "\n"), "RO-Crate 1.2: 2 actions, 2 files", "no bytes: gone.txt", "left out: #plan", "out of actions: #two")

	path, _ := write(t, "ours.zip", c.Bundle, crate.Options{From: c})
	files := contents(t, path)
	g := graphOf(t, files)
	g.expect(t, "./", "license", "#;license;stated", "name", "Sample")
	g.expect(t, "#;license;stated", "name", `"MIT"`)
	has(t, files["data/out/b c.txt"], "a\nb\n")
}

func TestACollectionsMakerDidNotMakeWhatItWasGiven(t *testing.T) {
	c := open(t, folder(t, pipelineFiles("", crateOf(`{"@id": "#all", "@type": "Collection", "hasPart": [{"@id": "old"}, {"@id": "new"}, {"@id": "other"}]},
		{"@id": "pack", "@type": "CreateAction", "object": {"@id": "old"}, "result": {"@id": "#all"}},
		{"@id": "make", "@type": "CreateAction", "result": {"@id": "other"}}`))))
	for id, want := range map[string]string{"old": "", "new": "pack", "other": "make"} {
		if got := c.Event(c.Lookup(id)).Operator; got != want {
			t.Errorf("%s was made by %q, want %q", id, got, want)
		}
	}
}

func TestEachFormOfACrateGivesTheSameTrace(t *testing.T) {
	metadata := crateOf(pipeline)
	dir := folder(t, pipelineFiles("", metadata))
	want := open(t, dir).Head()
	for _, path := range []string{filepath.Join(dir, "ro-crate-metadata.json"), zipped(t, pipelineFiles("", metadata)), zipped(t, pipelineFiles("notebook/", metadata))} {
		if !crate.Is(path) || open(t, path).Head() != want {
			t.Errorf("%s gives another trace", path)
		}
	}
	saved := open(t, folder(t, pipelineFiles("", "\ufeff"+strings.ReplaceAll(metadata, "\n", "\r\n"))))
	if saved.Lookup("%23two") == 0 {
		t.Error("a byte-order mark and CRLF lose an action")
	}
}

func TestImportingAGrownCrateAddsOnlyWhatIsNew(t *testing.T) {
	run := provenance.NewRun(filepath.Join(t.TempDir(), "run"))
	first := open(t, zipped(t, pipelineFiles("", crateOf(pipeline))))
	must(run.Import(first.Bundle))
	if again := must(run.Import(first.Bundle)); again.Appended != 0 {
		t.Errorf("a second import added %d events", again.Appended)
	}
	grown := open(t, zipped(t, pipelineFiles("", crateOf(pipeline+`, {"@id": "#three", "@type": "CreateAction", "object": {"@id": "a.txt"}}`))))
	// The action, its lineage, the new metadata file and the new description.
	if more := must(run.Import(grown.Bundle)); more.Appended != 4 {
		t.Errorf("the grown crate added %v", more.IDs)
	}
}

func TestAnUnrelatedTraceFileIsJustAFile(t *testing.T) {
	c := open(t, folder(t, map[string]string{"ro-crate-metadata.json": crateOf(`{"@id": "trace.jsonl", "@type": "File"}`), "trace.jsonl": `{"seq":1,"step":"go"}`}))
	if c.AtPath("trace.jsonl") == 0 {
		t.Error("the file is not an individual")
	}
}

func TestAWideActionStaysLinear(t *testing.T) {
	refs := func(prefix string) string {
		var list []string
		for i := range 3000 {
			list = append(list, fmt.Sprintf(`{"@id": "#%s%d"}`, prefix, i))
		}
		return strings.Join(list, ",")
	}
	c := open(t, folder(t, map[string]string{"ro-crate-metadata.json": crateOf(`{"@id": "#a", "@type": "CreateAction", "object": [` + refs("in") + `], "result": [` + refs("out") + `]}`)}))
	if ancestors, links := len(c.Ancestors(c.Lookup("%23out2999"))), len(slices.Collect(c.All(provenance.TypeLineage))); ancestors != 3001 || links != 6 {
		t.Errorf("%d ancestors by %d lineage events", ancestors, links)
	}
}

func TestUnreadableMetadata(t *testing.T) {
	for metadata, want := range map[string]string{
		"":                                  "json:1: the file is empty",
		"[]":                                "an object is expected",
		`{"name": "x"}`:                     "no @graph",
		crateOf("{\"@id\": \"a\",\n oops}"): "json:5: not valid JSON",
		crateOf(`{"a":` + strings.Repeat("[", 300)): "limit of 200",
	} {
		_, err := crate.Open(folder(t, map[string]string{"ro-crate-metadata.json": metadata}))
		has(t, fmt.Sprint(err), want, "\nhint: ")
	}
}

// Whatever is JSON with a graph must become a sound trace.
func FuzzForeign(f *testing.F) {
	f.Add(crateOf(pipeline))
	f.Add(crateOf(`{"@id": "claimwalk/x\u0007", "@type": ["File", "CreateAction"], "object": {"@list": [{"@id": "./"}, "a.txt"]}, "result": {"@id": "./"}, "startTime": "2026-03-01T1:00:00Z"}`))
	f.Add(crateOf(`{"@id": "#a", "@type": "UpdateAction", "object": {"@id": "#x"}, "result": {"@id": "%23x"}, "agent": {"@id": "#x"}},
		{"@id": "#b", "@type": "CreateAction", "object": {"@id": "%23x"}, "result": {"@id": "#x"}, "instrument": {"@value": 1e999}}`))
	dir := folder(f, pipelineFiles("", ""))
	f.Fuzz(func(t *testing.T, metadata string) {
		check(t, os.WriteFile(filepath.Join(dir, "ro-crate-metadata.json"), []byte(metadata), 0o600))
		c, err := crate.OpenDamaged(dir)
		if err != nil {
			has(t, err.Error(), "one JSON object with a @graph")
			return
		}
		defer c.Close()
		c.Verify(provenance.VerifyOptions{})
		if report := c.Bundle.Verify(provenance.VerifyOptions{}); !report.OK && !c.Damaged() {
			t.Error(report.Problems)
		}
	})
}

// repacked returns the metadata of our crate of someone else's.
func repacked(t *testing.T, metadata string) graph {
	c := open(t, folder(t, map[string]string{"ro-crate-metadata.json": metadata, "a.txt": "x"}))
	path, _ := write(t, "ours.zip", c.Bundle, crate.Options{From: c})
	return graphOf(t, contents(t, path))
}

func TestAToolKeepsItsURL(t *testing.T) {
	repacked(t, crateOf(`{"@id": "#do", "@type": "CreateAction", "instrument": {"@id": "#t"}},
{"@id": "#t", "@type": "SoftwareApplication", "name": "t", "version": "1", "url": {"@id": "https://example.org/t"}}`)).
		expect(t, "#;software;t;1", "url", "https://example.org/t")
}

func TestALicenceIsCarriedOverAsItWasStated(t *testing.T) {
	for stated, want := range map[string][2]string{
		`"Proprietary"`:    {"#;license;stated", "Proprietary"},
		`{"@id": "a.txt"}`: {"#;license;stated", "Our terms"},
		`{"@id": "https://spdx.org/licenses/MIT.html"}`: {"https://spdx.org/licenses/MIT", "MIT"},
		`["MIT", {"@id": "https://example.org/terms"}]`: {"#;license;stated", "MIT; https://example.org/terms"},
	} {
		g := repacked(t, strings.Replace(crateOf(`{"@id": "a.txt", "@type": "File", "name": "Our terms"}`), `"MIT"`, stated, 1))
		g.expect(t, "./", "license", `"`+want[0]+`"`)
		g.expect(t, want[0], "name", `"`+want[1]+`"`)
	}
}

func TestAHandWrittenFileEntityHasItsBytes(t *testing.T) {
	for _, entity := range []string{`"@type": ["File", "Dataset"]`, `"@type": "File", "name": "A", "name": "B"`} {
		c := open(t, folder(t, map[string]string{"ro-crate-metadata.json": crateOf(`{"@id": "a.txt", ` + entity + `}`), "a.txt": "x"}))
		if p := c.Event(c.Lookup("a.txt")).Payload; p == nil || string(must(c.ReadPayload(*p))) != "x" {
			t.Errorf("with %s, the payload is %v", entity, p)
		}
	}
}

func TestADetachedCrateIgnoresItsNeighbours(t *testing.T) {
	const name = "sample-ro-crate-metadata.json"
	text := strings.ReplaceAll(crateOf(`{"@id": "a.txt", "@type": "File"}`), "a.txt", "https://example.org/a.txt")
	path := filepath.Join(folder(t, map[string]string{name: text, "other.txt": "x"}), name)
	if report := verify(t, path); !report.OK || open(t, path).Lookup("https://example.org/a.txt") == 0 {
		t.Errorf("got %v", report.Problems)
	}
}
