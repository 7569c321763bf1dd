//go:build interop

package page

import (
	"strings"
	"testing"

	"github.com/claimwalk/claimwalk/provenance"
)

func TestInteropInChromium(t *testing.T) {
	b := launch(t)
	for _, step := range []struct {
		name string
		run  func(*testing.T, *browser)
	}{
		{"from a claim to its evidence", followEvidence}, {"deep links", followLinks}, {"filters", filter},
		{"verdicts", giveVerdicts}, {"a search", readSearch}, {"at phone width", fitPhone}, {"without scripts", readStatic},
	} {
		t.Run(step.name, func(t *testing.T) { b.t = t; step.run(t, b) })
	}
}

func pageOf(t *testing.T, run *provenance.Run) string {
	return rendered(t, gathered(t, run, standard), About{Description: "What the crate is about."})
}

func followEvidence(t *testing.T, b *browser) {
	b.open(pageOf(t, record(t, study)), "")
	b.click("#claims tbody a")
	b.see("#detail .sentence, #detail .figures b", "Accuracy is 0.95.|0.95|0.91")
	if panel := b.text("#detail"); strings.Contains(panel, "but found") {
		t.Errorf("the two figures are said again in words: %s", panel)
	}
	b.see("#detail .cited", `5  "accuracy": 0.91`)
	b.see("#detail dd", "author (model m)")
	b.click("#detail .value a")
	b.see("#detail h2", "metrics.json")
	b.see("#detail .quote", markup)
	b.click("#detail .graph a:last-of-type")
	b.see("#detail .sentence", markup)
	b.press("2")
	b.see(".paper .mark.contradicted, .paper td .mark.stale", "0.95|66")
	b.click(".paper .mark.stale")
	b.see("#detail .taint p", "Tainted. data was invalidated: the test set leaked|data → old.csv")
	b.see(".verdict p", "It cannot be passed")
	if n := b.eval(`document.querySelectorAll(".edge.tainted").length`); n != "2" {
		t.Errorf("the path of the taint is drawn with %s edges, want 2", n)
	}
	b.click("#detail .taint a")
	b.see("#detail h2", "data")
	if n := b.eval(`document.querySelectorAll(".edge.tainted").length`); n != "2" {
		t.Errorf("from its source, the taint is drawn with %s edges, want 2", n)
	}
}

func followLinks(t *testing.T, b *browser) {
	run := record(t, study)
	must(run.Redact("private", "no consent", "pi"))
	must(run.RecordJSON(strings.NewReader(`{"type":"lineage","id":"guess","operator":"train","parents":["data"],"children":["metrics"],"inferred":true}
{"type":"status","id":"undo","target":"guess","status":"withdrawn","by":"pi","reason":"it was other data"}
{"type":"report","id":"remark","kind":"note","target":"train","text":"It ran twice."}
{"type":"status","target":"novel/evidence","status":"withdrawn","reason":"the wrong file"}`), provenance.RecordOptions{}))
	b.open(pageOf(t, run), "#view=paper&id=a%26b+%231%2B%C3%A9")
	b.see(".mark.open, #detail .sentence", "0.95|Accuracy is 0.95.")
	trace := must(run.Bundle())
	verdict := trace.ID(trace.Claim(trace.Lookup("loss")).Cause)
	for _, c := range [][3]string{
		{"id=dose", "#detail .absent", "Redacted by pi: no consent"},
		{"id=train", "#detail dd", markup},
		{"id=order", "#detail h2", "Try a wider net"},
		{"id=writer", "#detail h2", "author"},
		{"id=" + strings.ReplaceAll(verdict, "#", "%23"), "#detail .evaluation.open", "pass"},
		{"id=guess", "#detail .tag, #detail dd", "inferred|withdrawn|data|metrics.json|train"},
		{"id=undo", "#detail h2, #detail dd", "it was other data|guess|pi"},
		{"id=remark", "#detail h2, #detail dd", "It ran twice.|train"},
		{"id=novel", "#detail td", "the wrong file"},
		{"id=__proto__", "#detail", "no entry"},
		{"view=history", "#views td", "Try a wider net " + markup},
		{"view=items", "#views td", "old.csvtainted"},
		{"view=integrity", "#views td", "passed|chain"},
	} {
		b.eval(`location.hash = "` + c[0] + `"`)
		b.see(c[1], c[2])
	}
}

func filter(t *testing.T, b *browser) {
	b.open(pageOf(t, record(t, study)), "")
	b.click(`.chip[data-standing="supported"]`)
	b.see("[role=status]", "Showing 2 of the 5")
	b.press("/DOSE\x1b")
	if got := b.text("#claims tbody a"); got != "The dose is 12." {
		t.Errorf("the table shows %q", got)
	}
	b.press("j")
	b.see("#detail .sentence", "The dose is 12.")
}

func giveVerdicts(t *testing.T, b *browser) {
	run := record(t, study)
	// save records the saved file twice, and checks how a claim then stands.
	save := func(id string, want provenance.Standing) {
		t.Helper()
		b.press("s")
		file := b.download("verdicts.jsonl")
		first := must(run.RecordJSON(strings.NewReader(file), provenance.RecordOptions{}))
		second := must(run.RecordJSON(strings.NewReader(file), provenance.RecordOptions{}))
		trace := must(run.Bundle())
		if got := trace.Claim(trace.Lookup(id)).Standing; got != want || first.Appended == 0 || second.Appended != 0 {
			t.Errorf("%s is %s, want %s, after recording %d and then %d events of:\n%s", id, got, want, first.Appended, second.Appended, file)
		}
	}
	judge := func(keys, shown string) {
		t.Helper()
		b.eval(`location.hash = "id=novel"`)
		b.see("#detail .sentence", "It is new.")
		b.press(keys)
		b.see(".yours", shown)
		b.see("#detail .sentence", "The loss falls") // the next claim
	}
	page := pageOf(t, run)
	b.open(page, "")
	judge("pada\rI searched, and it is.\r", "you: pass")
	save("novel", provenance.Supported)
	judge("f\r", "you: fail")
	save("novel", provenance.Contradicted)

	b.open(page, "") // verdicts outlast the tab
	b.see(".yours", "you: fail")
	judge("p\r", "you: pass")
	must(run.RecordJSON(strings.NewReader(`{"type":"evidence","claim":"novel","values":{"v":{"individual":"private"}}}`), provenance.RecordOptions{}))
	save("novel", provenance.Unverified) // the pass lifts the fail, but does not cover what its author never saw
}

func readSearch(t *testing.T, b *browser) {
	b.open(pageOf(t, record(t, search)), "")
	b.see(".answer", "Best s: 9007199254740993")
	b.see(".columns section:first-child a", "top|better|root")
	b.see(".dots", "|||||||") // four kinds in each of two charts
	b.click("section:nth-of-type(2) .dots.crashed")
	b.see("#detail h2", "broken")
}

func fitPhone(t *testing.T, b *browser) {
	b.call("Emulation.setDeviceMetricsOverride", params{"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": false}, nil)
	defer b.call("Emulation.clearDeviceMetricsOverride", params{}, nil)
	page := pageOf(t, record(t, study))
	for _, fragment := range []string{"#id=table", "#view=paper", "#view=history", "#view=items", "#view=integrity"} {
		b.open(page, fragment)
		if b.eval(`[document.documentElement, document.getElementById("detail")].some(e => e.scrollWidth > e.clientWidth)`) != "false" {
			t.Errorf("%s scrolls sideways", fragment)
		}
	}
}

func readStatic(t *testing.T, b *browser) {
	b.call("Emulation.setScriptExecutionDisabled", params{"value": true}, nil)
	defer b.call("Emulation.setScriptExecutionDisabled", params{"value": false}, nil)
	b.open(pageOf(t, record(t, study)), "")
	b.see(".about, .answer, #claims tbody a", "What the crate is about.|2 of 5 claims supported|Accuracy is 0.95.")
	if tabs := b.text("#tabs a"); tabs != "" {
		t.Errorf("the script ran, and made %q", tabs)
	}
}
