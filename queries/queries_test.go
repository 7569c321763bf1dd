package queries

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/claimwalk/claimwalk/provenance"
)

// story builds a run from lines of plain events, or of these short forms:
//
//	program ID [PARENT...]    score ID NUMBER    crash ID    add|remove|select ID...    status ID STATUS
//
// Higher scores are better. The run has the operator "op", and the file "log", which holds {"a":4.2,"b":5}.
func story(t testing.TB, text string) *provenance.Bundle {
	t.Helper()
	lines := []string{`{"type":"operator","id":"op","kind":"work"}`}
	list := func(ids []string) string { return strings.ReplaceAll(fmt.Sprintf("%q", ids), " ", ",") }
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == ';' }) {
		switch w := strings.Fields(line); w[0] {
		case "program", "plan":
			parents := ""
			if len(w) > 2 {
				parents = `,"parents":` + list(w[2:])
			}
			line = fmt.Sprintf(`{"type":"individual","kind":%q,"id":%q,"operator":"op"%s}`, w[0], w[1], parents)
		case "score":
			line = fmt.Sprintf(`{"type":"fitness","target":%q,"evaluator":{"name":"e","version":"1"},"scores":{"s":%s},"objective":{"name":"s","goal":"max"}}`, w[1], w[2])
		case "crash":
			line = fmt.Sprintf(`{"type":"fitness","target":%q,"evaluator":{"name":"tests","version":"1"},"verdict":"fail"}`, w[1])
		case "add", "remove", "select":
			line = fmt.Sprintf(`{"type":"archive","archive":"kept","action":%q,"members":%s}`, w[0], list(w[1:]))
		case "status":
			line = fmt.Sprintf(`{"type":"status","target":%q,"status":%q}`, w[1], w[2])
		}
		lines = append(lines, line)
	}
	events, err := provenance.ReadEvents(strings.NewReader(strings.Join(lines, "\n")), "story")
	if err != nil {
		t.Fatal(err)
	}
	log := provenance.Event{Type: provenance.TypeIndividual, ID: "log", Kind: "results", Content: []byte(`{"a":4.2,"b":5}`), Payload: &provenance.Payload{Path: "log.json"}}
	b, err := provenance.Build(append([]provenance.Event{log}, events...), provenance.RecordOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func aimless(id string) string {
	return fmt.Sprintf(`{"type":"fitness","target":%q,"evaluator":{"name":"e","version":"1"},"scores":{"s":0.5}};`, id)
}

func TestBestSaysWhyItIsEmpty(t *testing.T) {
	q, _ := Find("best")
	for text, want := range map[string]string{"": "no individual has a score", aimless("a"): `"objective"`, "score a 1; crash a": "failed"} {
		table, err := q.Run(story(t, "program a;"+text).Trace, Options{})
		if err != nil || table.Len() > 0 || !strings.Contains(table.Remark, want) {
			t.Errorf("%s: %d rows, %q, %v", text, table.Len(), table.Remark, err)
		}
	}
}

func TestRows(t *testing.T) {
	const (
		abc      = "program a; program b a; program c b;"
		workflow = `{"type":"individual","kind":"workflow","id":"flow"};`
		prompt   = `{"type":"individual","kind":"prompt","id":"ask","operator":"op","parents":["flow"]};`
	)
	for _, c := range []struct{ name, story, question, columns, want string }{
		{"ties share a rank", abc + "score a 2; score b 2.0; score c 1", "best", "id rank score", "a 1 2; b 1 2.0; c 3 1"},
		{"the latest score counts", abc + `score a 9; score a 1; score b 5; score c 7; score c "NaN"`, "best", "id", "b; a"},
		{"failed and tainted ones do not rank", abc + "score a 1; score b 2; score c 3; crash a; status c invalidated", "best", "id", "b"},
		{"a selection replaces the last", abc + "score a 2; score b 1; select a; select b", "best", "id selected", "a false; b true"},

		{"a later score is not held against a selection", abc + "score a 1; select a; score b 2", "selections", "id flags", "a"},
		{"nor does it excuse one", abc + "select a; score a 1", "selections", "flags", "unscored"},
		{"a failed or tainted one kept", abc + "score b 1; crash a; add a; status b invalidated; add b", "selections", "flags", "failed; tainted"},
		{"an invalidation that came later", abc + "score a 1; add a; status a invalidated", "selections --flagged", "id", ""},
		{"a better one discarded", abc + "score a 1; add a; score b 2; remove b; score c 1; remove c", "selections --flagged", "id flags rival", "b better a"},
		{"a member makes way for a better one", abc + "score a 1; add a; score b 2; add b; score c 3; remove b; add c", "selections --flagged", "id", ""},
		{"the best does not excuse its company", abc + "score a 3; score b 2; score c 1; select a c; select a b; select b", "selections", "id flags rival",
			"a; c passed-over b; a; b; b passed-over a"},
		{"a failed rival is none", abc + "score a 1; score b 2; crash b; select a", "selections --flagged", "id", ""},
		{"a removed rival is none", abc + "score a 1; score b 2; add a b; remove b; select a", "selections", "id flags", "a; b; b better; a"},
		{"an unscored one in between hides nothing", abc + "score a 5; add a; add b; score c 1; add c", "selections --flagged", "id flags rival", "b unscored; c worse a"},
		{"a new root starts afresh", abc + "program d; score a 1; add a; score b 5; add b; score d 2; add d", "selections --flagged", "id", ""},
		{"a population keeps worse ones", "program a; program b a; program c a; program d a; program e a; score a 5; score b 4; score c 3; score d 2; score e 1;" +
			"add a; add b; add c; add d; add e", "selections --flagged", "id", ""},

		{"a second invalidation excuses no reuse", "program a; program b a; status a invalidated; program c a; status a invalidated", "tainted", "id after", "b false; c true"},
		{"nor a selection", "program a; score a 1; status a invalidated; add a; status a invalidated", "selections", "flags", "tainted"},
		{"one that was lifted does", "program a; status a invalidated; status a active; program b a; status a invalidated", "tainted", "id after", "b false"},

		{"reuse needs a child made while out", "program a; program z; add a; add z; remove a z; add z; program b a z", "churn", "added removed readded reused", "3 2 1 a"},
		{"late lineage is no reuse", `program a; program b; remove a; {"type":"lineage","operator":"op","parents":["a"],"children":["b"]}`, "churn", "reused_after_removal", "0"},
		{"a selection's turnover", abc + "select a b; select b c", "churn", "size replaced", "2 1"},

		{"generations follow the longest path", abc + "program d a c", "collapse", "generation size effective_parents", "0 1 0; 1 1 1; 2 1 1; 3 1 2"},
		{"depth follows the shortest", abc + "program d a c", "lineage d", "id depth", "a 1; c 1; b 2"},
		{"a guessed step and a name show", abc + `{"type":"lineage","operator":"op","parents":["log"],"children":["a"],"inferred":true}`, "lineage b", "id inferred name", "a; log true log.json"},
		{"so does taint", abc + "program d c; status b invalidated", "lineage d", "id tainted", "c true; b true; a"},
		{"one revision does not explain another", "plan p; plan q; plan p2 p; plan q2 q", "plans", "id flags", "p2 untriggered; q2 untriggered"},
		{"nor does a job's own prompt", workflow + "plan p;" + prompt + "plan p2 p ask", "plans", "id flags", "p2 untriggered"},
		{"a changed workflow does", "plan p;" + workflow + prompt + "plan p2 p ask", "plans", "triggers", "flow"},
		{"an input of the operator does", `plan p; plan p2 p; {"type":"lineage","operator":"op","parents":["log"],"children":[]}`, "plans", "triggers", "log"},
		{"a repeat that agrees", abc + "score a 1; score a 1.0", "disagreement", "id", ""},
		{"a withdrawn record", abc + "score a 1; score a 2; status #10 withdrawn", "disagreement", "id", ""},
		{"why shows it all the same", abc + "score a 1; score a 2; score a 3; status #11 withdrawn", "why a", "evaluations",
			`[{"id":"#9","evaluator":"e","version":"1","state":"replaced","scores":{"s":1}},{"id":"#10","evaluator":"e","version":"1","state":"current","scores":{"s":2}},` +
				`{"id":"#11","evaluator":"e","version":"1","state":"withdrawn","scores":{"s":3}}]`},
		{"a sole score repeats without an objective", abc + aimless("a") + aimless("b"), "evaluators", "most_repeated repeated_score", "2 0.5"},
		{"and is a score, though it does not rank", abc + aimless("a") + "add a", "selections", "id flags", "a"},
		{"a coarse score may repeat", "program a; program b; program c; program d; program e; program f; program g;" +
			"score a 3; score b 3; score c 3; score d 3; score e 3; score f 4; score g 5", "evaluators", "most_repeated flags", "5"},
		{"time and tokens come from the closing status", `{"type":"stream","id":"s"}
			{"type":"operator","id":"job","kind":"job","stream":"s","status":"running","time":"2026-01-01T10:00:00Z"}
			{"type":"status","target":"job","status":"failed","time":"2026-01-01T11:01:30+01:00","result":{"tokens":70}}`, "streams", "failed busy_seconds tokens", "1 90 70"},
	} {
		t.Run(c.name, func(t *testing.T) { checkAnswers(t, story(t, c.story), []answer{{c.question, c.columns, c.want}}) })
	}
}

func TestFindings(t *testing.T) {
	claim := func(id, stated, more string) string {
		return fmt.Sprintf(`{"type":"claim","id":%q,"operator":"op","text":"It is %s.","stated":%[2]q,"values":{"v":{"individual":"log","pointer":"/a"}}%s};`, id, stated, more)
	}
	const revise = `{"type":"lineage","operator":"op","parents":["c"],"children":["d"],"relation":"revised"}`
	for _, c := range []struct{ name, story, want string }{
		{"set aside with no successor", claim("c", "5", "") + "status c superseded", "hidden-contradiction c"},
		{"set aside as a draft", claim("c", "5", "") + "status c draft", "hidden-contradiction c"},
		{"revised", claim("c", "5", "") + claim("d", "4.2", "") + revise, ""},
		{"revised, but still in its source", "plan s;" + claim("c", "5", `,"source":{"individual":"s"}`) + claim("d", "4.2", "") + revise, "hidden-contradiction c"},
		{"its source was replaced", "plan s;" + claim("c", "5", `,"source":{"individual":"s"}`) + "status s superseded", ""},
		{"rebound", claim("c", "5", "") + `status c/evidence withdrawn
			{"type":"evidence","id":"e2","claim":"c","stated":"5","values":{"v":{"individual":"log","pointer":"/b"}}}`, "rebound c"},
		{"a tolerance that is needed", claim("c", "4.0", `,"tolerance":{"abs":0.5}`), "tolerance c"},
		{"one that is not", claim("c", "4", `,"tolerance":{"abs":0.5}`), ""},
		{"a superseded parent", `plan data; {"type":"lineage","operator":"op","parents":["data"],"children":["log"]};` + claim("c", "4.2", "") + "status data superseded", "newer-evidence c"},
		{"the version before is no such parent", `program old; {"type":"lineage","operator":"op","parents":["old"],"children":["log"],"relation":"revised"};` + claim("c", "4.2", ""), ""},
		{"uncited results", `{"type":"claim","id":"c","text":"It works."}`, "uncited-results log"},
		{"unreadable ones are not also uncited", `{"type":"claim","id":"c","text":"It works."}; {"type":"report","kind":"unreadable-results","target":"log"}`, "unreadable-results log"},
		{"noise between repeats", "program a; score a 100; score a 101", ""},
		{"a population that takes in everything", "program a; program b; score a 1; crash b; add a b", ""},
		{"one that chooses", "program a; program b; program c; score a 1; crash b; add a b", "selections b"},
		{"the best, and another for variety", "program a; program b; program c; score a 3; score b 2; score c 1; select a c", ""},
		{"an archive that nobody scores", "program a; add a", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := findings(story(t, c.story)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestUncitedFolders(t *testing.T) {
	var text string
	for _, file := range []string{"top", "a/x/read", "a/x/seed", "a/notes", "b/one", "b/two"} {
		text += fmt.Sprintf(`{"type":"individual","kind":"results","id":%q};`, file)
	}
	r := audit(story(t, text+`{"type":"claim","id":"c","text":"It works.","values":{"v":{"individual":"a/x/read"}}}`))
	if !slices.Equal(r.UncitedFolders, []string{"b"}) || len(r.Findings) != 6 {
		t.Errorf("folders %q, findings %v", r.UncitedFolders, r.Findings)
	}
}

// The heaps behind selections must find the rival that a search of the whole history finds.
func TestPassedOverAgainstAPlainSearch(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		const n = 5
		lines := []string{"program p0; program p1; program p2; program p3; program p4"}
		var score [n]int // 0 is none
		var crashed, member [n]bool
		var want []bool
		for range rapid.IntRange(1, 30).Draw(rt, "steps") {
			p := rapid.IntRange(0, n-1).Draw(rt, "program")
			step := rapid.SampledFrom([]string{"score", "score", "score", "add", "remove", "select", "select", "crash"}).Draw(rt, "step")
			line := step + " " + program(p)
			switch step {
			case "score":
				score[p] = rapid.IntRange(1, 4).Draw(rt, "score")
				line += fmt.Sprint(" ", score[p])
			case "crash":
				crashed[p] = true
			case "add", "remove":
				member[p] = step == "add"
			case "select":
				var inArchive, anywhere int
				for q := range n {
					if !crashed[q] {
						anywhere = max(anywhere, score[q])
					}
					if !crashed[q] && member[q] {
						inArchive = max(inArchive, score[q])
					}
				}
				want = append(want, score[p] > 0 && !crashed[p] && (inArchive > score[p] || inArchive == 0 && anywhere > score[p]))
			}
			lines = append(lines, line)
		}
		var got []bool
		for _, row := range Selections(story(t, strings.Join(lines, "\n")).Trace) {
			if row.Action == provenance.Select {
				got = append(got, slices.Contains(row.Flags, "passed-over"))
			}
		}
		if !slices.Equal(got, want) {
			rt.Fatalf("%s\ngot %v, want %v", strings.Join(lines, "; "), got, want)
		}
	})
}

func TestBriefColumnsExist(t *testing.T) {
	b := story(t, "program a")
	for _, q := range Catalogue() {
		table, err := q.Run(b.Trace, Options{ID: "a"})
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range append(q.Brief, "run") {
			if !slices.Contains(table.Columns(), name) {
				t.Errorf("%s has no column %s", q.Name, name)
			}
		}
	}
}

func TestCellsAreInert(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", " @SUM(A1)": "' @SUM(A1)", "\t=1": `'\t=1`, "-2+3": "'-2+3", "+1": "'+1",
		"-4.2e-3": "-4.2e-3", "a=b": "a=b", "a\x1b[2J\nb": `a\x1b[2J\nb`, "": "",
	} {
		if got := inert(text); got != want {
			t.Errorf("inert(%q) = %q, want %q", text, got, want)
		}
	}
}
