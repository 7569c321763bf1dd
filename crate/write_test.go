package crate_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/claimwalk/claimwalk/crate"
	"github.com/claimwalk/claimwalk/provenance"
)

func TestTheSameSourceGivesTheSameBytes(t *testing.T) {
	b, o := study(t), crate.Options{License: "MIT", Withhold: []string{"data"}}
	first, result := write(t, "a.zip", b, o)
	second, _ := write(t, "b.zip", b, o)
	unzipped, _ := write(t, "c", b, o)
	if !bytes.Equal(must(os.ReadFile(first)), must(os.ReadFile(second))) || !maps.Equal(contents(t, first), contents(t, unzipped)) {
		t.Error("the crates differ")
	}
	o.DryRun = true
	if dry := must(crate.Write(t.Context(), "", b, o)); !slices.Equal(dry.Files, result.Files) {
		t.Errorf("a dry run lists %v, not %v", dry.Files, result.Files)
	}
}

func TestACrateOfACrateIsTheSameCrate(t *testing.T) {
	first, _ := write(t, "a.zip", study(t), crate.Options{Name: "Title", License: "MIT OR Apache-2.0", Authors: []string{"A <0000-0002-1825-0097>", "B"}})
	c := open(t, first)
	second, _ := write(t, "b.zip", c.Bundle, crate.Options{From: c})
	if !bytes.Equal(must(os.ReadFile(first)), must(os.ReadFile(second))) {
		t.Error("the crates differ")
	}
}

func TestTheRoot(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "1700000000")
	undated := must(provenance.Build([]provenance.Event{file("a", "a", "x")}, provenance.RecordOptions{}))
	path, result := write(t, "c.zip", undated, crate.Options{Spec: "1.3", Identifier: "doi:10.5281/x.1", Authors: []string{"A <orcid.org/0000-0002-1825-0097>"}})
	g := graphOf(t, contents(t, path))
	g.expect(t, "./", "datePublished", "2023-11-14T22:13:20Z", "identifier", "https://doi.org/10.5281/x.1", "conformsTo", "process/0.6",
		"author", "https://orcid.org/0000-0002-1825-0097", "license", "unstated")
	g.expect(t, "https://w3id.org/ro/wfrun/process/0.6", "@type", "Profile")
	has(t, strings.Join(result.Warnings, "\n"), "no licence")
}

func TestThePreviewRepeatsTheMetadataWhereTheSpecDemandsIt(t *testing.T) {
	for spec, want := range map[string]bool{"1.1": true, "1.3": false} {
		path, _ := write(t, "crate.zip", study(t), crate.Options{Spec: spec, Name: "</head></script><!-- x"})
		files := contents(t, path)
		before, script, found := strings.Cut(files["ro-crate-preview.html"], `<script type="application/ld+json">`)
		script, after, _ := strings.Cut(script, "</script>")
		if found != want {
			t.Errorf("%s: has a copy: %v", spec, found)
		} else if found && (strings.Contains(before, "</head>") || !strings.HasPrefix(after, "\n</head>\n<body>") ||
			strings.ReplaceAll(script, `\u003c`, "<") != "\n"+files["ro-crate-metadata.json"]) {
			t.Errorf("%s: the head has no true copy:\n%s", spec, script)
		}
	}
}

// described returns the metadata of a crate of these events.
func described(t *testing.T, events string) graph {
	b := must(provenance.Build(must(provenance.ReadEvents(strings.NewReader(events), "events")), provenance.RecordOptions{}))
	path, _ := write(t, "crate.zip", b, crate.Options{})
	return graphOf(t, contents(t, path))
}

func TestOnlyAPersonIsAnAgent(t *testing.T) {
	g := described(t, `{"type":"stream","id":"ann","agent":{"kind":"human"}}
{"type":"stream","id":"bot","agent":{"kind":"model"}}
{"type":"operator","id":"hers","kind":"edit","stream":"ann"}
{"type":"operator","id":"its","kind":"edit","stream":"bot"}`)
	g.expect(t, "#hers", "agent", "#ann", "stream", "#ann")
	if g.expect(t, "#its", "stream", "#bot"); g["#its"]["agent"] != nil {
		t.Error("a model is an agent")
	}
}

func TestADescriptionEndsItsSentenceOnce(t *testing.T) {
	described(t, `{"type":"report","kind":"about","text":"Does it help?"}`).expect(t, "./", "description", "help? It has")
	described(t, `{"type":"report","kind":"about","text":"Five runs"}`).expect(t, "./", "description", "runs. It has")
}

// awkward has the names that other exporters are reported to get wrong.
func awkward() *provenance.Bundle {
	var events []provenance.Event
	var ids []string
	for i, path := range []string{"with space.txt", "100%.txt", "a%20b.txt", "a b.txt", "café.txt", "cafe\u0301.txt", "Log.txt", "log.txt", "a/same.txt",
		"b/same.txt", "A/same.txt", "a", "q?#;[1].txt", "aux.txt", "ro-crate-metadata.json", "trace.jsonl", "log.txt", "", `back\slash.txt`} {
		ids = append(ids, fmt.Sprint("id #", i, " %/é"))
		events = append(events, file(ids[i], path, fmt.Sprint("bytes ", i)))
	}
	events = append(events, file("again", "with space.txt", "bytes 0"), file("empty", "empty", ""),
		provenance.Event{Type: provenance.TypeIndividual, ID: "far", Kind: "log", Payload: &provenance.Payload{SHA256: strings.Repeat("a", 64), URI: "s3://b/k"}})
	for _, op := range []string{"first", "second"} {
		events = append(events, provenance.Event{Type: provenance.TypeOperator, ID: op, Kind: "read"},
			provenance.Event{Type: provenance.TypeLineage, Operator: op, Parents: append(ids, "again", "far"), Children: []string{}})
	}
	return must(provenance.Build(events, provenance.RecordOptions{}))
}

func TestAwkwardNames(t *testing.T) {
	b := awkward()
	for _, name := range []string{"crate", "crate.zip"} {
		path, _ := write(t, name, b, crate.Options{})
		files := contents(t, path)
		folded := map[string]bool{}
		for name := range files {
			if folded[strings.ToLower(name)] || strings.ContainsAny(name, `\?`) {
				t.Errorf("%q is not portable", name)
			}
			folded[strings.ToLower(name)] = true
		}
		if files["data/log.txt"] != "bytes 16" || files["data/100%.txt"] != "bytes 1" {
			t.Error("the newest file at a path does not have its name")
		}
		g := graphOf(t, files)
		g.expect(t, "data/a%2520b.txt", "alternateName", "a%20b.txt")
		g.expect(t, "data/_aux.txt", "alternateName", `"aux.txt"`)
		g.expect(t, "#far", "contentUrl", "s3://b/k")
		g.expect(t, "#second", "object", "data/with%20space.txt")
		if n := strings.Count(string(g["./"]["hasPart"]), "with%20space"); n != 1 {
			t.Errorf("one file is listed %d times", n)
		}
	}
}

func TestALargePayloadIsStreamed(t *testing.T) {
	text := strings.Repeat("0123456789", 100_000)
	path, _ := write(t, "crate.zip", must(provenance.Build([]provenance.Event{file("big", "big.txt", text)}, provenance.RecordOptions{})), crate.Options{})
	if contents(t, path)["data/big.txt"] != text {
		t.Error("the bytes differ")
	}
}

// counting is a store that counts how often each payload is opened.
type counting struct {
	texts map[string]string
	opens atomic.Int64
}

func (c *counting) Open(sha256 string) (io.ReadCloser, error) {
	c.opens.Add(1)
	return io.NopCloser(strings.NewReader(c.texts[sha256])), nil
}

func TestASmallPayloadIsReadOnce(t *testing.T) {
	const files = 50
	store := &counting{texts: map[string]string{}}
	var events []provenance.Event
	for i := range files {
		text := fmt.Sprint("bytes ", i)
		p := &provenance.Payload{SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(text))), Size: new(int64(len(text)))}
		store.texts[p.SHA256] = text
		events = append(events, provenance.Event{Type: provenance.TypeIndividual, ID: fmt.Sprint("f", i), Kind: "log", Payload: p})
	}
	b := must(provenance.Build(events, provenance.RecordOptions{Payloads: store}))
	store.opens.Store(0)
	write(t, "crate.zip", b, crate.Options{})
	if n := store.opens.Load(); n > files+1 { // one more shows that the source holds payloads at all
		t.Errorf("%d payloads were opened %d times", files, n)
	}
}

func TestWithhold(t *testing.T) {
	run := studyRun(t)
	must(run.Seal(provenance.SealOptions{}))
	cohort := "patient,age,result\n" + secret + "\nanother-patient-0042,40,negative\n"
	must(run.Record([]provenance.Event{file("newer", "cohort.csv", cohort), file("copy", "copy.csv", cohort),
		file("prompt", "prompt.md", "Analyse:\n"+cohort), file("note", "note.md", "See another-patient-0042,40,negative\n")}, provenance.RecordOptions{}))
	before := contents(t, run.Dir())
	path, result := write(t, "crate.zip", must(run.Bundle()), crate.Options{Withhold: []string{"cohort.csv"}})
	whole, _ := write(t, "open.zip", must(run.Bundle()), crate.Options{})
	has(t, contents(t, whole)["ro-crate-preview.html"], "zq7731") // so the search below can fail there
	for name, text := range contents(t, path) {
		if strings.Contains(text, "zq7731") {
			t.Errorf("%s has the withheld bytes", name)
		}
	}
	if want := []string{"data", "newer", "copy", "prompt"}; !slices.Equal(result.Withheld, want) {
		t.Errorf("withheld %v, want %v", result.Withheld, want)
	}
	has(t, strings.Join(result.Warnings, "\n"), "still in the payload of note")
	if !maps.Equal(before, contents(t, run.Dir())) || !strings.HasPrefix(contents(t, path)["trace.jsonl"], before["trace.jsonl"]) {
		t.Error("the run changed, or the crate's trace does not extend it")
	}
}

func TestWithheldEvidenceKeepsItsStanding(t *testing.T) {
	path, result := write(t, "crate", study(t), crate.Options{Withhold: []string{"log-b"}})
	files := contents(t, path)
	for name, text := range files {
		if strings.Contains(text, `accuracy": 0.836`) || strings.Contains(text, `accuracy\": 0.836`) {
			t.Errorf("%s has the withheld bytes", name)
		}
	}
	graphOf(t, files).expect(t, "#right", "standing", `"supported"`)
	has(t, strings.Join(result.Warnings, "\n"), "still in the trace")
}

func TestASourceWithNoPayloads(t *testing.T) {
	b := study(t)
	var events []provenance.Event
	for s := range b.All() {
		events = append(events, b.Event(s))
	}
	path, result := write(t, "crate.zip", must(provenance.Restore(events, "graph")), crate.Options{})
	files := contents(t, path)
	graphOf(t, files).expect(t, "#log-a", "conditionsOfAccess", "did not hold these bytes")
	has(t, files["README.md"], "not a chained trace", "The bytes of 4 ")
	has(t, strings.Join(result.Warnings, "\n"), "holds no payloads")
}

func TestWarningsNameThePlaceAndNotTheSecret(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1", 18)
	b := must(provenance.Build([]provenance.Event{file("env", "env.txt", "A=1\nB="+token), {Type: provenance.TypeReport, Kind: "note", Text: "in /home/ann/x"}}, provenance.RecordOptions{}))
	warnings := strings.Join(must(crate.Write(t.Context(), "", b, crate.Options{DryRun: true})).Warnings, "\n")
	has(t, warnings, "data/env.txt:2 has what looks like a GitHub token", "trace.jsonl:3 has what looks like a home path")
	if strings.Contains(warnings, token) {
		t.Error("the warning repeats the token")
	}
}

// stopping is a context that is cancelled once it has been asked a number of times.
type stopping struct {
	context.Context
	left atomic.Int64
}

func (s *stopping) Err() error {
	if s.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptionAtAnyWriteLeavesNothing(t *testing.T) {
	b := study(t)
	for _, name := range []string{"crate", "crate.zip"} {
		for writes, dir := 0, t.TempDir(); ; writes++ {
			ctx := &stopping{Context: t.Context()}
			ctx.left.Store(int64(writes))
			_, err := crate.Write(ctx, filepath.Join(dir, name), b, crate.Options{})
			if err == nil && writes > 10 {
				break
			}
			if left := must(os.ReadDir(dir)); !errors.Is(err, context.Canceled) || len(left) > 0 {
				t.Fatalf("%s after %d writes: %v, and %v is left", name, writes, err, left)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	b := study(t)
	unaccounted := must(b.Extend([]provenance.Event{{Type: provenance.TypeIndividual, ID: "c", Kind: "claim", Text: "So."}}, provenance.RecordOptions{}))
	for _, c := range []struct {
		b    *provenance.Bundle
		o    crate.Options
		want string
	}{
		{b, crate.Options{Spec: "1.2"}, "1.1 and 1.3"},
		{b, crate.Options{Authors: []string{"A <a@example.org>"}}, "not a name"},
		{b, crate.Options{Authors: []string{"A <0000-0002-1825-0098>"}}, "check digit"},
		{b, crate.Options{Withhold: []string{"dta"}}, "dta"},
		{b, crate.Options{Withhold: []string{"right"}}, "no stored bytes"},
		{unaccounted, crate.Options{}, "--mark-unsupported"},
	} {
		dir := t.TempDir()
		_, err := crate.Write(t.Context(), filepath.Join(dir, "crate"), c.b, c.o)
		if err == nil || !strings.Contains(err.Error(), c.want) || len(must(os.ReadDir(dir))) > 0 {
			t.Errorf("%+v: got %v, want %q and no output", c.o, err, c.want)
		}
	}
	write(t, "crate.zip", unaccounted, crate.Options{MarkUnsupported: true})
}

func BenchmarkWrite(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		var events []provenance.Event
		for i := range n {
			made := file(fmt.Sprint("f", i), fmt.Sprintf("files/%d.txt", i), strings.Repeat(fmt.Sprintf("%8d", i), 128))
			made.Operator = fmt.Sprint("op", i)
			events = append(events, provenance.Event{Type: provenance.TypeOperator, ID: made.Operator, Kind: "make"}, made)
		}
		bundle, path := must(provenance.Build(events, provenance.RecordOptions{})), filepath.Join(b.TempDir(), "crate.zip")
		b.Run(fmt.Sprint(n, " files"), func(b *testing.B) {
			for b.Loop() {
				must(crate.Write(b.Context(), path, bundle, crate.Options{Force: true}))
			}
		})
	}
}
