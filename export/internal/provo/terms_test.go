package provo_test

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/piprate/json-gold/ld"

	"github.com/claimwalk/claimwalk/export"
)

func TestOntologyDefinesWhatIsWritten(t *testing.T) {
	defined := map[string]string{}
	ontology, _, _ := strings.Cut(export.Ontology(), "# Only in a crate's metadata")
	for _, m := range regexp.MustCompile(`(?m)^cw:(\w+) a owl:(\w+) .*rdfs:comment ".+" \.$`).FindAllStringSubmatch(ontology, -1) {
		defined[m[1]] = m[2]
	}
	written := map[string]string{}
	for seed := range uint64(30) {
		for line := range strings.Lines(exported(t, "nquads", randomTrace(t, seed, 100))) {
			parts := strings.SplitN(line, " ", 3)
			if class, ok := strings.CutPrefix(parts[2], "<"+export.Terms); ok {
				written[strings.TrimSuffix(class, "> .\n")] = "Class"
			} else if property, ok := strings.CutPrefix(parts[1], "<"+export.Terms); ok {
				written[strings.TrimSuffix(property, ">")] = map[byte]string{'<': "ObjectProperty", '"': "DatatypeProperty"}[parts[2][0]]
			}
		}
	}
	all := maps.Clone(defined)
	maps.Copy(all, written)
	for term := range all {
		if written[term] != defined[term] {
			t.Errorf("cw:%s is written as %q, and defined as %q", term, written[term], defined[term])
		}
	}
}

// TestSyntaxesAgree has json-gold turn our JSON-LD into RDF, and parse our N-Quads.
func TestSyntaxesAgree(t *testing.T) {
	set := func(dataset *ld.RDFDataset) []string {
		if len(dataset.Graphs) != 1 {
			t.Errorf("%d graphs", len(dataset.Graphs))
		}
		var statements []string
		for _, q := range dataset.Graphs["@default"] {
			object := q.Object.GetValue()
			if literal, ok := q.Object.(ld.Literal); ok {
				object += "^^" + literal.Datatype
				if literal.Datatype == ld.XSDDouble {
					object = "a double" // which json-gold spells in its own way
				}
			}
			statements = append(statements, q.Subject.GetValue()+" "+q.Predicate.GetValue()+" "+object)
		}
		slices.Sort(statements)
		return slices.Compact(statements)
	}
	for seed := range uint64(5) {
		b := randomTrace(t, seed, 50)
		var document any
		if err := json.Unmarshal([]byte(exported(t, "prov", b)), &document); err != nil {
			t.Fatal(err)
		}
		options := ld.NewJsonLdOptions("")
		options.SafeMode, options.DocumentLoader = true, nil
		got, want := set(must(ld.NewJsonLdProcessor().ToRDF(document, options)).(*ld.RDFDataset)), set(must(ld.ParseNQuads(exported(t, "nquads", b))))
		if len(got) != len(want) || len(got) < b.Len() {
			t.Fatalf("seed %d: %d statements in JSON-LD, %d in N-Quads", seed, len(got), len(want))
		}
		for i := range got {
			if got[i] != want[i] {
				t.Fatalf("seed %d: JSON-LD has %q, N-Quads %q", seed, got[i], want[i])
			}
		}
	}
}
