package crate_test

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/claimwalk/claimwalk/crate"
	"github.com/claimwalk/claimwalk/provenance"
)

const secret = "patient-zq7731,61,positive"

// studyEvents has one of everything: a claim that holds, one that does not, one
// with no evidence, a failed operator, a skipped one, and an output that never came.
const studyEvents = `
{"type":"run","id":"study","format":1,"name":"Warm-up study","producer":{"name":"lab-loop","version":"3"},"params":{"seed":7}}
{"type":"stream","id":"coder","role":"coder","agent":{"kind":"model","name":"m","version":"1"}}
{"type":"steering","id":"hint","by":"pi","text":"Try warm-up."}
{"type":"individual","id":"data","kind":"table","file":"cohort.csv"}
{"type":"operator","id":"train","kind":"train","stream":"coder","steering":["hint"],"time":"2026-03-01T10:00:00Z","ended":"2026-03-01T11:00:00Z","tool":{"name":"trainer","version":"2"},"attrs":{"tool_url":"https://example.org/trainer"},"params":{"lr":0.30000000000000004,"layers":[1,2]},"expects":[{"path":"out/new.json"},{"path":"out/plot.png","optional":true},{"path":"out/model.bin"}]}
{"type":"individual","id":"log-a","kind":"log","operator":"train","file":"base.json","parents":["data"]}
{"type":"individual","id":"log-b","kind":"log","operator":"train","file":"out/new.json","parents":["data"]}
{"type":"fitness","target":"log-b","evaluator":{"name":"val","version":"3"},"scores":{"accuracy":0.836,"loss":"NaN"},"objective":{"name":"accuracy","goal":"max"}}
{"type":"archive","archive":"best","action":"select","members":["log-b"]}
{"type":"operator","id":"ablate","kind":"train","status":"running","tool":{"name":"trainer","version":"2"}}
{"type":"individual","id":"stderr","kind":"stderr","operator":"ablate","file":"stderr.txt"}
{"type":"lineage","operator":"ablate","parents":["data"],"children":["stderr"],"inferred":true}
{"type":"status","target":"ablate","status":"failed","reason":"out of memory","result":{"exit":137}}
{"type":"operator","id":"replicate","kind":"train","status":"skipped"}
{"type":"operator","id":"draft","kind":"write"}
{"type":"claim","id":"right","operator":"draft","text":"Accuracy improves by 2.4 points.","stated":"2.4","unit":"points","expr":"(new - old) * 100","values":{"new":{"individual":"log-b","pointer":"/accuracy"},"old":{"individual":"log-a","pointer":"/accuracy"}}}
{"type":"claim","id":"wrong","operator":"draft","text":"Accuracy improves by 4.2 points.","stated":"4.2","expr":"(new - old) * 100","values":{"new":{"individual":"log-b","pointer":"/accuracy"},"old":{"individual":"log-a","pointer":"/accuracy"}}}
{"type":"individual","id":"bare","kind":"claim","operator":"draft","text":"The method is novel.","status":"unsupported"}
`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folder makes a folder of files.
func folder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

// contents reads every file of a folder or a zip.
func contents(t testing.TB, path string) map[string]string {
	t.Helper()
	fsys := os.DirFS(path)
	if filepath.Ext(path) == ".zip" {
		z := must(zip.OpenReader(path))
		defer z.Close()
		fsys = z
	}
	files := map[string]string{}
	check(t, fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files[name] = string(must(fs.ReadFile(fsys, name)))
		}
		return err
	}))
	return files
}

// zipped makes a zip of files.
func zipped(t testing.TB, files map[string]string) string {
	t.Helper()
	f := must(os.Create(filepath.Join(t.TempDir(), "made.zip")))
	z := zip.NewWriter(f)
	for name, text := range files {
		must(must(z.CreateHeader(&zip.FileHeader{Name: name})).Write([]byte(text)))
	}
	check(t, z.Close())
	check(t, f.Close())
	return f.Name()
}

// studyRun records the study in a run folder.
func studyRun(t testing.TB) *provenance.Run {
	t.Helper()
	base := folder(t, map[string]string{"cohort.csv": "patient,age,result\n" + secret + "\n",
		"base.json": `{"accuracy": 0.812}`, "out/new.json": `{"accuracy": 0.836}`, "stderr.txt": "Killed\n"})
	run := provenance.NewRun(filepath.Join(t.TempDir(), "run"))
	must(run.Record(must(provenance.ReadEvents(strings.NewReader(studyEvents), "study")), provenance.RecordOptions{Base: base}))
	return run
}

func study(t testing.TB) *provenance.Bundle { return must(studyRun(t).Bundle()) }

// file is an external individual with these bytes at this path.
func file(id, path, text string) provenance.Event {
	return provenance.Event{Type: provenance.TypeIndividual, ID: id, Kind: "log", Content: []byte(text), Payload: &provenance.Payload{Path: path}}
}

// write writes a crate under this name in a new folder, and demands that it verifies.
func write(t testing.TB, name string, b *provenance.Bundle, o crate.Options) (string, crate.Result) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	result, err := crate.Write(t.Context(), path, b, o)
	check(t, err)
	if report := verify(t, path); !report.OK {
		t.Fatalf("the crate does not verify: %v", report.Problems)
	}
	return path, result
}

func open(t testing.TB, path string) *crate.Crate {
	t.Helper()
	c, err := crate.Open(path)
	check(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func verify(t testing.TB, path string, trust ...string) provenance.Report {
	t.Helper()
	if !crate.Is(path) {
		t.Fatalf("%s is not recognised as a crate", path)
	}
	c, err := crate.OpenDamaged(path)
	check(t, err)
	defer c.Close()
	return c.Verify(provenance.VerifyOptions{Trust: trust})
}

// names reports whether some problem has the rule, and the text in its message.
func names(problems []provenance.Problem, rule, text string) bool {
	return slices.ContainsFunc(problems, func(p provenance.Problem) bool { return p.Rule == rule && strings.Contains(p.Message, text) })
}

// A graph is a crate's entities by id, with each property as JSON.
type graph map[string]map[string]provenance.JSON

func graphOf(t testing.TB, files map[string]string) graph {
	t.Helper()
	var doc struct {
		Graph []map[string]provenance.JSON `json:"@graph"`
	}
	check(t, json.Unmarshal([]byte(files["ro-crate-metadata.json"]), &doc))
	g := graph{}
	for _, entity := range doc.Graph {
		g[entity["@id"].Text()] = entity
	}
	return g
}

// expect demands that each of an entity's properties, given in pairs, has some text in it.
func (g graph) expect(t testing.TB, id string, pairs ...string) {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := string(g[id][pair[0]]); !strings.Contains(got, pair[1]) {
			t.Errorf("%s has the %s %s, which lacks %s", id, pair[0], got, pair[1])
		}
	}
}

// has demands that text has each of the parts.
func has(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
