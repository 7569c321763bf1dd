package foreign_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/claimwalk/claimwalk/export"
	"github.com/claimwalk/claimwalk/provenance"
)

// nquads expands statements such as "a used x; x a Entity" to N-Quads.
func nquads(statements string) string {
	var out strings.Builder
	for statement := range strings.SplitSeq(statements, ";") {
		words := strings.Fields(statement)
		for i, word := range words {
			switch {
			case i == 1 && word == "a":
				word = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
			case i == 1 || words[1] == "a" && i == 2:
				word = "<http://www.w3.org/ns/prov#" + word + ">"
			case word[0] != '"' && word[0] != '_':
				word = "<x:" + word + ">"
			}
			out.WriteString(word + " ")
		}
		out.WriteString(".\n")
	}
	return out.String()
}

func read(t testing.TB, graph string) *provenance.Bundle {
	t.Helper()
	path := filepath.Join(t.TempDir(), "graph")
	if err := os.WriteFile(path, []byte(graph), 0o600); err != nil {
		t.Fatal(err)
	}
	b, err := export.ReadPROV(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// story tells a trace in a few words an event, leaving out the file itself and reports.
func story(b *provenance.Bundle) string {
	var told []string
	for s := range b.All() {
		switch e := b.Event(s); {
		case e.Type == provenance.TypeStream:
			told = append(told, "stream "+e.ID+" "+e.Agent.Kind)
		case e.Type == provenance.TypeOperator:
			told = append(told, strings.Join([]string{"operator", e.ID, e.Stream, e.Time}, " "))
		case e.Type == provenance.TypeIndividual && e.Operator != "":
			told = append(told, e.Operator+" makes "+e.ID)
		case e.Type == provenance.TypeLineage:
			arrow := map[bool]string{false: "->", true: "~>"}[e.Inferred]
			told = append(told, fmt.Sprintf("%v %s %v by %s %s", e.Parents, arrow, e.Children, e.Operator, e.Relation))
		}
	}
	for i, line := range told {
		told[i] = strings.Join(strings.Fields(strings.ReplaceAll(line, "x:", "")), " ")
	}
	return strings.Join(told, "; ")
}

func reports(b *provenance.Bundle) (text string) {
	for s := range b.All(provenance.TypeReport) {
		text += b.Kind(s) + ": " + b.Event(s).Text + "\n"
	}
	return text
}

func TestMeaning(t *testing.T) {
	const guess = "operator run; run makes out; [in] ~> [out] by run"
	for name, c := range map[string]struct{ graph, story, said string }{
		"plain forms":     {"run used in; out wasGeneratedBy run", guess, "inferred: Where the graph states no derivation"},
		"inverse form":    {"run used in; run generated out", guess, "about: PROV-O: 1 activity, 2 entities, 0 agents"},
		"qualified forms": {"run qualifiedUsage _:u; _:u entity in; out qualifiedGeneration _:g; _:g activity run", guess, ""},
		"both forms":      {"run used in; run qualifiedUsage _:u; _:u entity in; out wasGeneratedBy run", guess, ""},
		"blank nodes":     {"_:r used _:i; _:o wasGeneratedBy _:r", "operator _:r; _:r makes _:o; [_:i] ~> [_:o] by _:r", ""},
		"a stated derivation replaces the guess": {
			"run used in; run used other; out wasGeneratedBy run; out wasDerivedFrom in",
			"operator run; run makes out; [in] -> [out] by run; [in other] -> [] by run", "",
		},
		"revision": {
			"v2 wasDerivedFrom v1; v2 qualifiedDerivation _:d; _:d a Revision; _:d entity v1; _:d hadActivity edit",
			"operator edit; [v1] -> [v2] by edit revised", "",
		},
		"invalidation is not ours": {"e a Entity; e wasInvalidatedBy end", "", "note: Other PROV relations"},
		"stated cycle": {
			"p wasDerivedFrom q; q wasDerivedFrom p; q wasDerivedFrom q",
			"operator (unstated activity); [q] -> [p] by (unstated activity)", "close a cycle were skipped (2 in all",
		},
		"a guess gives way to what is stated": {
			"run used p; q wasGeneratedBy run; p wasDerivedFrom q",
			"operator run; run makes q; operator (unstated activity); [q] -> [p] by (unstated activity); [p] -> [] by run", "close a cycle",
		},
		"the earlier of two generations": {
			`out qualifiedGeneration _:1; _:1 activity flow; _:1 atTime "2020-01-01T10:00:00"; out qualifiedGeneration _:2; _:2 activity step; _:2 atTime "2020-01-01T09:00:00"`,
			"operator flow; operator step; step makes out", "note: Times that",
		},
		"times": {
			`p a Activity; p startedAtTime "2020-01-02T00:00:00"; q a Activity; q startedAtTime "2020-01-01T00:00:00.50+02:00"`,
			"operator q 2020-01-01T00:00:00.50+02:00; operator p", "kept in attrs only (x:p).",
		},
		"an agent that is also used": {
			"bot a SoftwareAgent; run used bot; run wasAssociatedWith bot",
			"stream bot (agent) tool; operator run bot (agent); [bot] -> [] by run", "",
		},
		"a time that is not RFC 3339": {`p a Activity; p startedAtTime "2020-01-02T1:00:00Z"`, "operator p", "attrs only"},
		"entity and activity":         {"z a Entity; z a Activity; run a Activity; run used z", "operator run; operator z", "skipped: Relations that take an activity for an entity"},
		"text for a node":             {`run a Activity; run used "in"`, "operator run", "skipped: Relations that point to text"},
	} {
		t.Run(name, func(t *testing.T) {
			b := read(t, nquads(c.graph))
			if got := story(b); got != c.story {
				t.Errorf("got  %s\nwant %s", got, c.story)
			}
			if said := reports(b); !strings.Contains(said, c.said) {
				t.Errorf("said %s\nwant %s", said, c.said)
			}
		})
	}
}

func TestSpellingsOfOneGraph(t *testing.T) {
	const p = "http://www.w3.org/ns/prov#"
	plain := nquads("run used in; out wasGeneratedBy run")
	utf16 := "\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00"
	for name, graph := range map[string]string{
		"named graph, comments, CRLF": "\ufeff# made by hand\r\n\r\n" + strings.ReplaceAll(plain, ".\n", "<x:g> .\r\n"),
		"UTF-16":                      utf16,
		"a cut last line":             plain + "<x:out> <x:no",
		"bare NaN":                    `{"@context":{"@vocab":"` + p + `"},"@id":"x:run","value":[` + strings.Repeat(`NaN,-Infinity,-1,"\"NaN",`, 999) + `Infinity],"used":{"@id":"x:in"},"generated":{"@id":"x:out"}}`,
		"expanded":                    `[{"@id":"x:run","` + p + `used":[{"@id":"x:in"}]},{"@id":"x:out","` + p + `wasGeneratedBy":[{"@id":"x:run"}]}]`,
		"nested":                      `{"@context":{"@vocab":"` + p + `"},"@id":"x:out","wasGeneratedBy":{"@id":"x:run","used":{"@id":"x:in"}}}`,
		"reversed, in a named graph":  `{"@id":"x:g","@graph":[{"@id":"x:run","used":{"@id":"x:in"},"@reverse":{"wasGeneratedBy":{"@id":"x:out"}}}],"@context":{"@vocab":"` + p + `"}}`,
		"aliases":                     `{"@context":{"@version":1.1,"id":"@id","g":"@graph","u":{"@id":"` + p + `used","@type":"@id"},"made":{"@reverse":"` + p + `wasGeneratedBy","@type":"@id"}},"g":[{"id":"x:run","u":"x:in","made":"x:out"}]}`,
	} {
		if got, want := story(read(t, graph)), story(read(t, plain)); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestUndefinedKeyIsSaid(t *testing.T) {
	b := read(t, `{"@context":{"prov":"http://www.w3.org/ns/prov#"},"@graph":[{"@id":"x:run","@type":"prov:Activity","used":{"@id":"x:in"}}]}`)
	if said := reports(b); !strings.Contains(said, "context does not define") {
		t.Error(said)
	}
}

func TestNamesBecomeIDs(t *testing.T) {
	long := "x:" + strings.Repeat("é", 600)
	b := read(t, `{"@context":{"@vocab":"http://www.w3.org/ns/prov#"},"@type":"Activity","used":[{"@id":"#1"},{"@id":"claimwalk/x"},{"@id":"x:a\tb"},{"@id":"`+long+`1"},{"@id":"`+long+`2"}]}`)
	for _, id := range []string{"%231", "claimwalk%2Fx", "x:a%09b"} {
		if b.Lookup(id) == 0 {
			t.Errorf("no %s in %s", id, story(b))
		}
	}
}

// TestAnyGraphGivesASoundTrace also demands that the order of statements does not matter.
func TestAnyGraphGivesASoundTrace(t *testing.T) {
	verbs := []string{"used", "used", "wasGeneratedBy", "wasGeneratedBy", "wasDerivedFrom", "wasRevisionOf", "wasAssociatedWith", "wasAttributedTo"}
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 0))
		var statements []string
		for range 25 {
			statements = append(statements, fmt.Sprint(r.IntN(10), " ", verbs[r.IntN(len(verbs))], " ", r.IntN(10)))
		}
		first := story(read(t, nquads(strings.Join(statements, ";"))))
		slices.Reverse(statements)
		if second := story(read(t, nquads(strings.Join(statements, ";")))); first != second {
			t.Fatalf("seed %d:\n%s\n%s", seed, first, second)
		}
	}
}

func TestWideActivity(t *testing.T) {
	for _, c := range []struct{ inputs, outputs, parents int }{{2500, 2, 2500}, {1001, 1000, 0}} {
		var statements []string
		for i := range c.inputs {
			statements = append(statements, fmt.Sprint("run used in", i))
		}
		for i := range c.outputs {
			statements = append(statements, fmt.Sprint("run generated out", i))
		}
		b := read(t, nquads(strings.Join(statements, ";")))
		if got := len(b.Ancestors(b.Lookup("x:out1"))); got != c.parents || strings.Contains(reports(b), "exceed a million") != (got == 0) {
			t.Errorf("%+v: %d parents; said %s", c, got, reports(b))
		}
	}
}

func TestGraphWithoutTimesGrows(t *testing.T) {
	const start = "train used data; model wasGeneratedBy train"
	run := provenance.NewRun(filepath.Join(t.TempDir(), "run"))
	for _, statements := range []string{start, start + "; assess used model; score wasGeneratedBy assess"} {
		if receipt, err := run.Import(read(t, nquads(statements))); err != nil || receipt.Appended == 0 {
			t.Fatalf("%s: %d events, %v", statements, receipt.Appended, err)
		}
	}
}
