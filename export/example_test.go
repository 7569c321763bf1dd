package export_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/claimwalk/claimwalk/export"
	"github.com/claimwalk/claimwalk/provenance"
)

func ExampleWrite() {
	b, err := provenance.Build([]provenance.Event{
		{Type: provenance.TypeRun, ID: "study", Format: provenance.Format},
		{Type: provenance.TypeIndividual, ID: "c1", Kind: provenance.KindClaim, Text: "The method is novel."},
	}, provenance.RecordOptions{})
	if err != nil {
		log.Fatal(err)
	}
	var graph strings.Builder
	if err := export.Write(context.Background(), &graph, "nquads", b, export.Options{}); err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(graph.String()) {
		if strings.Contains(line, export.Terms+"standing") {
			fmt.Print(line)
		}
	}
	// Output: <urn:claimwalk:run:study:c1> <urn:claimwalk:terms:standing> "unsupported" .
}

func ExampleIRI() {
	fmt.Println(export.IRI("study", "out/loss: 50%"))
	fmt.Println(export.IRI("study", "#7"))
	// Output:
	// urn:claimwalk:run:study:out%2Floss%3A%2050%25
	// urn:claimwalk:run:study:%237
}
