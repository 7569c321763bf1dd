package ingest_test

import (
	"strings"
	"testing"

	"github.com/claimwalk/claimwalk/provenance"
	"github.com/claimwalk/claimwalk/provenance/ingest"
)

// fuzzFile replaces one file of a sample. Whatever it holds, the reader gives a sound bundle or says what to do.
func fuzzFile(f *testing.F, name, file string) {
	f.Helper()
	s := loadSample(f, name)
	for _, seed := range []string{s.source[file], s.grown[file], s.source[file][:len(s.source[file])/2], "\xff\xfe\x00", `{"id":NaN}`} {
		f.Add(seed)
	}
	dir := writeFiles(f, f.TempDir(), s.source)
	f.Fuzz(func(t *testing.T, text string) {
		b, err := ingest.Read(writeFiles(t, dir, map[string]string{file: text}), ingest.Options{From: strings.TrimSuffix(name, "-trace")})
		if err != nil {
			if !strings.Contains(err.Error(), "\nhint: ") {
				t.Fatalf("an error with no hint: %v", err)
			}
		} else if report := b.Verify(provenance.VerifyOptions{}); !report.OK {
			t.Fatalf("the bundle does not verify: %v", report.Problems)
		}
	})
}

func FuzzAutoresearch(f *testing.F) { fuzzFile(f, "autoresearch", "results.tsv") }
func FuzzPi(f *testing.F)           { fuzzFile(f, "pi-autoresearch", ".auto/log.jsonl") }
func FuzzAIDE(f *testing.F)         { fuzzFile(f, "aide", "journal.json") }
func FuzzScientist1(f *testing.F)   { fuzzFile(f, "ai-scientist-v1", "notes.txt") }
func FuzzARAClaims(f *testing.F)    { fuzzFile(f, "ara", "logic/claims.md") }
func FuzzARATree(f *testing.F)      { fuzzFile(f, "ara", "trace/exploration_tree.yaml") }

func FuzzScientist2(f *testing.F) {
	fuzzFile(f, "ai-scientist-v2", "logs/0-run/stage_1_first/journal.json")
}

func FuzzOpenEvolveProgram(f *testing.F) {
	fuzzFile(f, "openevolve", "checkpoints/checkpoint_9/programs/kid.json")
}

func FuzzOpenEvolveTrace(f *testing.F) { fuzzFile(f, "openevolve-trace", "evolution_trace.jsonl") }
