package export

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/claimwalk/claimwalk/export/internal/foreign"
	"github.com/claimwalk/claimwalk/export/internal/provo"
	"github.com/claimwalk/claimwalk/export/internal/rdf"
	"github.com/claimwalk/claimwalk/provenance"
)

// Ontology returns the definitions of the classes and properties under [Terms], in Turtle. They extend PROV-O.
func Ontology() string { return provo.Ontology }

// IsPROV reports whether the file at path begins like a graph: one that
// [ReadPROV] takes, or one that it can say how to convert.
func IsPROV(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	return rdf.Document{Bytes: f}.IsGraph()
}

// ReadPROV reads a file of PROV-O, as JSON-LD or N-Quads. A graph that the
// formats prov and nquads wrote gives back the events that it was written from,
// also after another tool has rewritten it. In any other, agents become streams,
// activities operators and entities individuals.
//
// Either way the bundle is unchained, since a graph cannot show that it is unedited.
//
// Nothing is fetched. contexts gives the file that holds each remote JSON-LD context, by its URL.
func ReadPROV(path string, contexts map[string]string) (*provenance.Bundle, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	g, err := rdf.Document{Name: path, Bytes: f, Contexts: contexts}.Read()
	if err != nil {
		return nil, err
	}
	if provo.IsOurs(g) {
		return provo.Restore(g, path)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	events, err := foreign.Events(g, filepath.Base(path), content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return provenance.Build(events, provenance.RecordOptions{Name: path})
}
