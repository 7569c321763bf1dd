//go:build interop

package ingest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/claimwalk/claimwalk/provenance"
	"github.com/claimwalk/claimwalk/provenance/ingest"
)

// counts are what the corpus lists for each sample, taken from its files.
type counts struct {
	Programs int `json:"programs"`
	External int `json:"external"`
	Edges    int `json:"edges"`
	Runs     int `json:"runs"`
	Claims   int `json:"claims"`
}

func TestInteropAgentsCorpus(t *testing.T) {
	const corpus = "../../../shared/corpus"
	data, err := os.ReadFile(filepath.Join(corpus, "expected.json"))
	if os.IsNotExist(err) {
		t.Skip("the corpus of real runs is not beside the project")
	}
	var samples map[string]struct {
		Counts counts `json:",embed"`
		Note   string `json:"note"`
	}
	if err := json.Unmarshal(data, &samples); err != nil {
		t.Fatal(err)
	}
	for name, want := range samples {
		t.Run(name, func(t *testing.T) {
			b := mustRead(t, filepath.Join(corpus, name), ingest.Options{})
			if report := b.Verify(provenance.VerifyOptions{}); !report.OK {
				t.Errorf("the bundle does not verify: %v", report.Problems)
			}
			if got := countEvents(b); got != want.Counts && want.Note == "" {
				t.Errorf("got %+v, want %+v", got, want.Counts)
			}
		})
	}
}

func countEvents(b *provenance.Bundle) (c counts) {
	for s := range b.All(provenance.TypeIndividual) {
		switch e := b.Event(s); {
		case e.Kind == "program" && e.External:
			c.External++
		case e.Kind == "program":
			c.Programs++
			for range b.Parents(s) {
				c.Edges++
			}
		case e.Kind == provenance.KindClaim && e.Source.Individual == "logic/claims.md":
			c.Claims++
		case e.Kind == "results" && strings.HasSuffix(e.Payload.Path, "/final_info.json"):
			c.Runs++
		}
	}
	return c
}
