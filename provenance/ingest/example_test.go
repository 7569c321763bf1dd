package ingest_test

import (
	"fmt"
	"log"

	"github.com/claimwalk/claimwalk/provenance"
	"github.com/claimwalk/claimwalk/provenance/ingest"
)

// This reads an agent's log of experiments, and prints each one's score and parent.
func ExampleRead() {
	b, err := ingest.Read("testdata/results.tsv", ingest.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for s := range b.All(provenance.TypeFitness) {
		e := b.Event(s)
		fmt.Print(e.Target, " scores ", e.Scores[e.Objective.Name])
		for edge := range b.Parents(b.Lookup(e.Target)) {
			fmt.Print(", from ", b.ID(edge.Parent))
		}
		fmt.Println()
	}
	// Output:
	// row-1 scores 2.500
	// row-2 scores 2.610, from row-1
	// row-3 scores 2.250, from row-1
}
