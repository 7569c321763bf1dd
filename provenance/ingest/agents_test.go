package ingest_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/claimwalk/claimwalk/provenance"
	"github.com/claimwalk/claimwalk/provenance/ingest"
)

func eachSample(t *testing.T, test func(t *testing.T, s sample, dir string)) {
	t.Helper()
	for _, name := range []string{"autoresearch", "pi-autoresearch", "openevolve", "openevolve-trace", "aide", "ai-scientist-v1", "ai-scientist-v2", "ara"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := loadSample(t, name)
			test(t, s, writeFiles(t, filepath.Join(t.TempDir(), name), s.source))
		})
	}
}

func TestAgentsStories(t *testing.T) {
	eachSample(t, func(t *testing.T, s sample, dir string) {
		b := mustRead(t, dir, ingest.Options{})
		if got := story(b, 0); got != s.want {
			t.Errorf("got:\n%s\nwant:\n%s", got, s.want)
		}
		if again := mustRead(t, dir, ingest.Options{}); again.Head() != b.Head() {
			t.Error("the same files gave another trace")
		}
		if report := b.Verify(provenance.VerifyOptions{}); !report.OK {
			t.Errorf("the bundle does not verify: %v", report.Problems)
		}
		for name, text := range s.source {
			if filepath.Ext(name) == ".log" {
				continue // of a run that has no results
			}
			if at := b.AtPath(name); at == 0 {
				t.Errorf("%s was not kept", name)
			} else if data, err := b.ReadPayload(*b.Event(at).Payload); err != nil || string(data) != text {
				t.Errorf("%s was kept as %q, %v", name, data, err)
			}
		}
	})
}

func TestAgentsGrowAndChange(t *testing.T) {
	eachSample(t, func(t *testing.T, s sample, dir string) {
		run := provenance.NewRun(filepath.Join(t.TempDir(), "run"))
		first, err := run.Import(mustRead(t, dir, ingest.Options{}))
		if err != nil {
			t.Fatal(err)
		}
		writeFiles(t, dir, s.grown)
		grown, err := run.Import(mustRead(t, dir, ingest.Options{}))
		if err != nil {
			t.Fatal(err)
		}
		b, err := run.Bundle()
		if err != nil {
			t.Fatal(err)
		}
		if got := story(b, first.Appended); got != s.wantAdded {
			t.Errorf("growth added:\n%s\nwant:\n%s", got, s.wantAdded)
		}
		if again, err := run.Import(mustRead(t, dir, ingest.Options{})); err != nil || again.Appended != 0 {
			t.Errorf("the same source again: %d events, %v", again.Appended, err)
		}

		files, change := maps.Clone(s.source), strings.Fields(s.change)
		maps.Copy(files, s.grown)
		writeFiles(t, dir, map[string]string{change[0]: strings.Replace(files[change[0]], change[1], change[2], 1)})
		if _, err := run.Import(mustRead(t, dir, ingest.Options{})); err == nil {
			t.Error("a changed record was imported")
		}
		if b, err = run.Bundle(); err != nil || b.Head() != grown.Head {
			t.Errorf("a refused import changed the run: %v", err)
		}
	})
}

func TestAgentsSavedOnWindows(t *testing.T) {
	eachSample(t, func(t *testing.T, s sample, dir string) {
		for name, encode := range map[string]func(string) (string, error){
			"UTF-8":  unicode.UTF8BOM.NewEncoder().String,
			"UTF-16": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
		} {
			for file, text := range s.source {
				saved, err := encode(strings.ReplaceAll(text, "\n", "\r\n"))
				if err != nil {
					t.Fatal(err)
				}
				writeFiles(t, dir, map[string]string{file: saved})
			}
			if got := story(mustRead(t, dir, ingest.Options{}), 0); got != s.want {
				t.Errorf("as %s:\n%s\nwant:\n%s", name, got, s.want)
			}
		}
	})
}

func TestAgentsByFileOrFolder(t *testing.T) {
	for _, c := range []struct{ sample, path, want string }{
		{"autoresearch", "results.tsv", "4 experiments"},
		{"pi-autoresearch", ".auto", "3 experiments"},
		{"pi-autoresearch", ".auto/log.jsonl", "3 experiments"},
		{"openevolve", "checkpoints", "3 programs"},
		{"openevolve", "checkpoints/checkpoint_9", "3 programs"},
		{"openevolve", "checkpoints/checkpoint_9/metadata.json", "3 programs"},
		{"openevolve-trace", "evolution_trace.jsonl", "1 program"},
		{"aide", "journal.json", "3 nodes"},
		{"ai-scientist-v1", "run_1/final_info.json", "2 runs"},
		{"ai-scientist-v2", "logs", "1 stage"},
		{"ai-scientist-v2", "logs/0-run", "1 stage"},
		{"ai-scientist-v2", "logs/0-run/stage_1_first", "2 nodes"},
		{"ara", "logic/claims.md", "2 claims"},
	} {
		path := filepath.Join(writeFiles(t, t.TempDir(), loadSample(t, c.sample).source), c.path)
		if got := story(mustRead(t, path, ingest.Options{}), 0); !ingest.Recognises(path) || !strings.Contains(got, c.want) {
			t.Errorf("%s of %s: want %q in\n%s", c.path, c.sample, c.want, got)
		}
	}
}

func TestNearlyASource(t *testing.T) {
	const log = "commit\tloss\tstatus\n1a\t2.0\tkeep\n"
	for _, c := range []struct {
		files   map[string]string
		options ingest.Options
		want    string
	}{
		{map[string]string{"results.tsv": "model\tscore\na\t1\n"}, ingest.Options{}, "results.tsv:1: found no header with a column called status"},
		{map[string]string{"results.tsv": "commit\tloss\tstatus\n"}, ingest.Options{}, "no experiment under the header"},
		{map[string]string{"results.tsv": "commit\tspeed\tstatus\na\tfast\tkeep\n"}, ingest.Options{}, "results.tsv:2: no column holds a plain number"},
		{map[string]string{"results.tsv": "commit\tspeed\tstatus\na\t1.2s\tkeep\nb\t900ms\tkeep\n"}, ingest.Options{}, `results.tsv:3: speed is "900ms", but earlier rows have the unit "s"`},
		{map[string]string{"results.tsv": "commit\tsteps\tstatus\na\t1,234\tkeep\n"}, ingest.Options{}, "could mark decimals or thousands"},
		{map[string]string{"results.tsv": log}, ingest.Options{Metric: "los"}, `no score is called "los"`},
		{map[string]string{"results.tsv": log}, ingest.Options{Goal: "low"}, "min or max"},
		{map[string]string{"results.tsv": log}, ingest.Options{From: "aide"}, "found no journal.json"},
		{map[string]string{"a/results.tsv": log, "b/results.tsv": log}, ingest.Options{}, "holds 2 sources"},
		{map[string]string{"autoresearch.jsonl": `{"type":"config","metricName":"ms"}`}, ingest.Options{}, "no experiment in the log"},
		{map[string]string{"autoresearch.jsonl": "{'run': 1}\n"}, ingest.Options{}, "autoresearch.jsonl:1: not valid JSON"},
		{map[string]string{"journal.json": "{\"nodes\": [\n{\"code\": \"x"}, ingest.Options{}, "journal.json:2: the JSON ends too early"},
		{map[string]string{"journal.json": `{"nodes": {}}`}, ingest.Options{}, "/nodes does not have the type"},
		{map[string]string{"journal.json": `{"nodes":[{"id":"a"}],"node2parent":{"a":"a"}}`}, ingest.Options{}, "make no valid trace"},
		{map[string]string{"evolution_trace.jsonl": `{"iteration": 1}`}, ingest.Options{}, `no record has a "child_id"`},
		{map[string]string{"checkpoints/checkpoint_1/programs/a.json": "{}"}, ingest.Options{}, `a.json: the program has no "id"`},
		{map[string]string{"logic/claims.md": "# Claims\n"}, ingest.Options{}, "found no claim"},
		{map[string]string{"trace/exploration_tree.yaml": "tree: a: b"}, ingest.Options{}, "not valid YAML"},
	} {
		dir := writeFiles(t, t.TempDir(), c.files)
		_, err := ingest.Read(dir, c.options)
		if !ingest.Recognises(dir) || err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "\nhint: ") {
			t.Errorf("%v: got %v, want %q and a hint", c.files, err, c.want)
		}
	}
}

func TestLinksOutOfTheSourceAreNotFollowed(t *testing.T) {
	outside := writeFiles(t, t.TempDir(), loadSample(t, "autoresearch").source)
	link := func(dir, name string) string {
		if err := os.Symlink(filepath.Join(outside, "results.tsv"), filepath.Join(dir, name)); err != nil {
			t.Skip("cannot make a link:", err)
		}
		return dir
	}
	if _, err := ingest.Read(link(t.TempDir(), "results.tsv"), ingest.Options{}); err == nil || !strings.Contains(err.Error(), "leads out of the source") {
		t.Errorf("a needed file: got %v", err)
	}
	b := mustRead(t, link(writeFiles(t, t.TempDir(), loadSample(t, "ara").source), "evidence/leak.md"), ingest.Options{})
	if b.AtPath("evidence/leak.md") != 0 || !strings.Contains(story(b, 0), "skipped: evidence/leak.md was not read: a link") {
		t.Errorf("an optional file:\n%s", story(b, 0))
	}
}

func TestOversizedFileIsRefused(t *testing.T) {
	dir := writeFiles(t, t.TempDir(), loadSample(t, "autoresearch").source)
	if err := os.Truncate(filepath.Join(dir, "results.tsv"), 256<<20+1); err != nil {
		t.Fatal(err)
	}
	if _, err := ingest.Read(dir, ingest.Options{}); err == nil || !strings.Contains(err.Error(), "limit of 256 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestForbiddenIDsAreEncoded(t *testing.T) {
	journal := `{"nodes":[{"id":"#1"},{"id":"a\tb"},{"id":"claimwalk/x"},{"id":"` + strings.Repeat("é", 400) + `"}],"node2parent":{"a\tb":"#1"}}`
	b := mustRead(t, writeFiles(t, t.TempDir(), map[string]string{"journal.json": journal}), ingest.Options{})
	for _, want := range []string{"%231 -> a%09b", "%63laimwalk/x by draft", "é~"} {
		if got := story(b, 0); !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}

// A checkpoint that is half written, or was copied in part, still has programs.
func TestCheckpointWithoutMetadata(t *testing.T) {
	s, run := loadSample(t, "openevolve"), provenance.NewRun(filepath.Join(t.TempDir(), "run"))
	const program = "checkpoints/checkpoint_10/programs/copy.json"
	dir := writeFiles(t, writeFiles(t, t.TempDir(), s.source), map[string]string{program: s.grown[program]})
	b := mustRead(t, dir, ingest.Options{})
	if got := story(b, 0); !strings.Contains(got, "kid -> copy") || strings.Contains(got, "remove") || len(b.Warnings) != 1 {
		t.Errorf("warnings %q, and\n%s", b.Warnings, got)
	}
	if !ingest.Recognises(filepath.Join(dir, "checkpoints/checkpoint_10")) {
		t.Error("the checkpoint alone is no source")
	}
	for _, b := range []*provenance.Bundle{b, mustRead(t, writeFiles(t, dir, s.grown), ingest.Options{})} {
		if _, err := run.Import(b); err != nil {
			t.Error(err)
		}
	}
}

func TestFirstNodeThatSlipsIsOutvoted(t *testing.T) {
	b := readLog(t, "journal.json", `{"node2parent":{},"nodes":[{"id":"a","metric":{"value":9,"maximize":true}},
{"id":"b","metric":{"value":2,"maximize":false}},{"id":"c","metric":{"value":1,"maximize":false}}]}`, ingest.Options{})
	if got := story(b, 0); strings.Count(got, "(min metric)") != 3 || !strings.Contains(got, "a stated the opposite") {
		t.Error(got)
	}
}
