package ingest_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/claimwalk/claimwalk/provenance"
	"github.com/claimwalk/claimwalk/provenance/ingest"
)

// A sample is a file of testdata/agents: a source, what it grows into, a change
// to an old record ("FILE OLD NEW"), and the story of each of the first two.
type sample struct {
	source, grown           map[string]string
	change, want, wantAdded string
}

func loadSample(t testing.TB, name string) sample {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "agents", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	s := sample{source: map[string]string{}, grown: map[string]string{}}
	texts := map[string]*string{"change": &s.change, "want": &s.want, "want-added": &s.wantAdded}
	for _, f := range archive.Files {
		if dir, file, ok := strings.Cut(f.Name, "/"); ok {
			map[string]map[string]string{"source": s.source, "grown": s.grown}[dir][file] = string(f.Data)
		} else {
			*texts[f.Name] = string(f.Data)
		}
	}
	return s
}

func writeFiles(t testing.TB, dir string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func mustRead(t testing.TB, path string, o ingest.Options) *provenance.Bundle {
	t.Helper()
	b, err := ingest.Read(path, o)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// story tells the events after a position, a line each, leaving out the files that are only kept.
func story(b *provenance.Bundle, after int) string {
	var lines strings.Builder
	for s := range b.All() {
		if line := tell(b, s); int(s) > after && line != "" {
			lines.WriteString(line + "\n")
		}
	}
	return lines.String()
}

func tell(b *provenance.Bundle, s provenance.Seq) string {
	switch e := b.Event(s); {
	case e.Type == provenance.TypeStream && e.Agent != nil:
		return fmt.Sprintf("stream %s is %s", e.ID, e.Agent.Name)
	case e.Type == provenance.TypeIndividual:
		return tellIndividual(b, e)
	case e.Type == provenance.TypeLineage:
		return fmt.Sprintf("  %s %s %s", e.Parents[0], map[bool]string{false: "->", true: "~>"}[e.Inferred], e.Children[0])
	case e.Type == provenance.TypeEvidence:
		cited, _, _ := strings.Cut(e.Values["cited"].Individual, "@")
		return fmt.Sprintf("  %s cites %s", e.Claim, cited)
	case e.Type == provenance.TypeFitness:
		line := fmt.Sprintf("  %s%s", e.Verdict, prefixed(" ", e.Reason))
		for _, name := range slices.Sorted(maps.Keys(e.Scores)) {
			line += fmt.Sprintf(" %s=%s", name, e.Scores[name])
		}
		if e.Objective != nil {
			line += fmt.Sprintf(" (%s %s)", e.Objective.Goal, e.Objective.Name)
		}
		return line
	case e.Type == provenance.TypeArchive:
		return fmt.Sprintf("%s %s: %s", e.Action, e.Archive, strings.Join(e.Members, " "))
	case e.Type == provenance.TypeReport && e.Text != "":
		return e.Kind + ": " + e.Text
	}
	return ""
}

func tellIndividual(b *provenance.Bundle, e provenance.Event) string {
	maker := "external"
	if !e.External {
		maker = "by " + b.Kind(b.Lookup(e.Operator))
	}
	switch {
	case e.Kind == provenance.KindClaim:
		return fmt.Sprintf("%s %s at line %d: %s", e.ID, b.Claim(b.Lookup(e.ID)).Standing, e.Source.Line, e.Text)
	case e.Kind == "results":
		return "results " + e.Payload.Path + " " + maker
	case e.Kind == "program" || !e.External:
		return e.ID + " " + maker + prefixed(" in ", e.Stream) + prefixed(" at ", e.Time)
	}
	return ""
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}
