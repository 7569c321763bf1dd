package page

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/claimwalk/claimwalk/provenance"
)

// markup is text that would act if it were ever read as HTML.
const markup = `</script><img src=x onerror=alert(1)><!--`

var studyFiles = map[string]string{
	"metrics.json": "{\n  \"seed\": 7,\n  \"note\": \"" + markup + "\",\n  \"loss\": 0.434,\n  \"accuracy\": 0.91\n}\n",
	"old.csv":      "model,score\na,1\nb,2\nc,3\nd,4\ne,5\nf,66\n",
	"private.json": `{"patient": "a line that must stay private", "dose": 12.3456}`,
	"paper.md":     "# Results\n\nThe **loss** falls to 0.434.\nAccuracy is 0.95.\n\n| model | score |\n|---|---|\n| f | 66 |\n",
}

const study = `{"type":"run","id":"study","name":"Study ` + markup + `"}
{"type":"stream","id":"writer","role":"author","agent":{"kind":"model","name":"m"}}
{"type":"steering","id":"order","by":"pi","text":"Try a wider net ` + markup + `"}
{"type":"operator","id":"train","kind":"train","stream":"writer","steering":["order"],"params":{"x":"` + markup + `"}}
{"type":"individual","id":"data","kind":"table"}
{"type":"individual","id":"metrics","kind":"results","operator":"train","file":"metrics.json"}
{"type":"individual","id":"old","kind":"results","operator":"train","file":"old.csv","parents":["data"]}
{"type":"individual","id":"private","kind":"results","file":"private.json"}
{"type":"individual","id":"paper","kind":"draft","operator":"train","file":"paper.md"}
{"type":"claim","id":"loss","operator":"train","text":"The loss falls to 0.434.","stated":"0.434","source":{"individual":"paper","line":3},"values":{"v":{"individual":"metrics","pointer":"/loss"}}}
{"type":"claim","id":"a&b #1+é","operator":"train","text":"Accuracy is 0.95.","stated":"0.95","source":{"individual":"paper","line":4},"values":{"v":{"individual":"metrics","pointer":"/accuracy"}}}
{"type":"claim","id":"table","text":"f scores 66.","stated":"66","source":{"individual":"paper","line":8},"values":{"v":{"individual":"old","column":"score","where":{"model":"f"}}}}
{"type":"claim","id":"dose","text":"The dose is 12.","stated":"12","values":{"v":{"individual":"private","pointer":"/dose"}}}
{"type":"claim","id":"novel","text":"It is new. ` + markup + `","values":{"v":{"individual":"metrics"}}}
{"type":"status","target":"data","status":"invalidated","reason":"the test set leaked"}
`

const search = `{"type":"run","id":"search"}
{"type":"operator","id":"op","kind":"mutate"}
{"type":"individual","id":"root","kind":"program"}
{"type":"individual","id":"better","kind":"program","operator":"op","parents":["root"]}
{"type":"individual","id":"broken","kind":"program","operator":"op","parents":["root"]}
{"type":"individual","id":"top","kind":"program","operator":"op","parents":["better"]}
{"type":"fitness","target":"root","evaluator":{"name":"e","version":"1"},"scores":{"s":1},"objective":{"name":"s","goal":"max"}}
{"type":"fitness","target":"better","evaluator":{"name":"e","version":"1"},"scores":{"s":2},"objective":{"name":"s","goal":"max"}}
{"type":"fitness","target":"broken","evaluator":{"name":"e","version":"1"},"verdict":"fail"}
{"type":"fitness","target":"top","evaluator":{"name":"e","version":"1"},"scores":{"s":9007199254740993},"objective":{"name":"s","goal":"max"}}
{"type":"archive","id":"choice","archive":"best","action":"select","members":["top"]}
`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// record makes a run of events that may name the study's files.
func record(t testing.TB, events string) *provenance.Run {
	t.Helper()
	dir := t.TempDir()
	for name, content := range studyFiles {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run := provenance.NewRun(filepath.Join(dir, "run"))
	if _, err := run.RecordJSON(strings.NewReader(events), provenance.RecordOptions{Base: dir}); err != nil {
		t.Fatal(err)
	}
	return run
}

func gathered(t testing.TB, run *provenance.Run, most limits) *data {
	b := must(provenance.Open(run.Dir()))
	return must(gather(t.Context(), b, b.Verify(provenance.VerifyOptions{}), most))
}

func rendered(t testing.TB, d *data, about About) string {
	t.Helper()
	var page bytes.Buffer
	if err := render(&page, d, about); err != nil {
		t.Fatal(err)
	}
	return page.String()
}
