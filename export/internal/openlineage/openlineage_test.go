package openlineage

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/claimwalk/claimwalk/provenance"
)

// study has every facet, and an operator of each status.
const study = `
{"type":"run","id":"study","format":1,"producer":{"name":"loop","version":"1"},"params":{"seed":7}}
{"type":"steering","id":"hint","by":"pi","text":"Try warm-up."}
{"type":"individual","id":"data","kind":"table","payload":{"sha256":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","uri":"s3://b/k"}}
{"type":"operator","id":"train","kind":"train","steering":["hint"],"time":"2026-03-01T10:00:00+01:00","ended":"2026-03-01T11:00:00Z","tool":{"name":"t"},"params":{"lr":0.10}}
{"type":"individual","id":"log","kind":"log","operator":"train","parents":["data"]}
{"type":"fitness","target":"log","evaluator":{"name":"val","version":"1"},"scores":{"loss":"NaN"}}
{"type":"archive","id":"pick","archive":"best","action":"select","members":["log"]}
{"type":"claim","id":"c","text":"It works.","values":{"v":{"individual":"log"}}}
{"type":"operator","id":"crash","kind":"train","status":"running"}
{"type":"lineage","operator":"crash","parents":["log"],"children":[],"inferred":true}
{"type":"status","target":"crash","status":"failed","reason":"out of memory"}
{"type":"operator","id":"skip","kind":"train","status":"skipped"}
{"type":"operator","id":"live","kind":"train","status":"running"}
{"type":"fitness","target":"log","evaluator":{"name":"val","version":"2"},"scores":{"loss":0.5}}
{"type":"fitness","target":"c","evaluator":{"name":"ann","version":"1"},"verdict":"fail"}
{"type":"status","target":"study","status":"done"}
`

func written(t *testing.T) string {
	t.Helper()
	events, err := provenance.ReadEvents(strings.NewReader(study), "study")
	if err != nil {
		t.Fatal(err)
	}
	b, err := provenance.Build(events, provenance.RecordOptions{})
	var out strings.Builder
	if err == nil {
		err = Write(&out, b)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEvents(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "86400")
	var events []event
	var got []string
	for line := range strings.Lines(written(t)) {
		var e event
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			t.Fatal(err)
		}
		events, got = append(events, e), append(got, fmt.Sprint(e.Job.Name, " ", e.EventType, " ", e.EventTime, " ", len(e.Inputs), len(e.Outputs)))
	}
	if want := []string{
		"study START 2026-03-01T10:00:00+01:00 0 0", "study RUNNING 2026-03-01T10:00:00+01:00 2 0",
		"train START 2026-03-01T10:00:00+01:00 1 0", "train COMPLETE 2026-03-01T11:00:00Z 1 1",
		"crash START 1970-01-02T00:00:00Z 1 0", "crash FAIL 1970-01-02T00:00:00Z 1 0",
		"skip START 1970-01-02T00:00:00Z 0 0", "skip ABORT 1970-01-02T00:00:00Z 0 0",
		"live START 1970-01-02T00:00:00Z 0 0", "live RUNNING 1970-01-02T00:00:00Z 0 0",
		"study COMPLETE 2026-03-01T11:00:00Z 0 0",
	}; !slices.Equal(got, want) {
		t.Fatalf("got\n%s", strings.Join(got, "\n"))
	}
	train, crash := events[3], events[5].Run.Facets
	for what, ok := range map[string]bool{
		"one runId an operator":                    events[2].Run.RunID == train.Run.RunID && train.Run.RunID != events[5].Run.RunID,
		"the run as parent":                        crash.Parent.Run.RunID == events[0].Run.RunID,
		"a facet's schema is named by the pattern": strings.HasSuffix(crash.Operator.SchemaURL, "/ClaimwalkOperatorRunFacet"),
		"an archive's decision":                    slices.Equal(train.Outputs[0].Facets.Individual.Decisions, []decision{{"pick", "best", provenance.Select}}),
		"the error":                                crash.Error.Message == "out of memory",
		"a stand-in time is marked":                crash.Operator.TimeAssumed && !train.Run.Facets.Operator.TimeAssumed,
		"a guessed link is marked":                 crash.Operator.Lineage[0].Inferred,
		"a number's spelling":                      train.Run.Facets.Parameters.Parameters[0].Value == "0.10",
		"later evaluations too":                    len(train.Outputs[0].Facets.Fitness.Evaluations) == 2,
		"the digest as version":                    strings.HasPrefix(train.Inputs[0].Facets.Version.Version, "sha256:aaaa"),
		"the final standing":                       events[1].Inputs[1].Facets.Claim.Standing == provenance.Contradicted,
		"the count and the head":                   events[10].Run.Facets.Run.Claims[provenance.Contradicted] == 1 && len(events[10].Run.Facets.Run.Head) == 64,
	} {
		if !ok {
			t.Errorf("the events lack %s", what)
		}
	}
}
