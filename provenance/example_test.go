package provenance_test

import (
	"fmt"
	"log"
	"os"

	"github.com/claimwalk/claimwalk/provenance"
)

// A claim is checked against its evidence as it is recorded, and goes stale with it.
func Example() {
	dir, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	run := provenance.NewRun(dir)
	record := func(events ...provenance.Event) {
		if _, err := run.Record(events, provenance.RecordOptions{}); err != nil {
			log.Fatal(err)
		}
		bundle, err := provenance.Open(dir)
		if err != nil {
			log.Fatal(err)
		}
		for claim := range bundle.Claims() {
			fmt.Println(bundle.ID(claim.Seq), claim.Standing)
		}
	}
	record(
		provenance.Event{Type: provenance.TypeIndividual, ID: "log", Kind: "log", Content: []byte(`{"loss": 0.4341}`)},
		provenance.Event{Type: provenance.TypeClaim, ID: "loss", Text: "The loss falls to 0.434.", Stated: "0.434",
			Values: map[string]provenance.Value{"v": {Individual: "log", Pointer: new("/loss")}}},
	)
	record(provenance.Event{Type: provenance.TypeStatus, Target: "log", Status: provenance.StatusInvalidated, Reason: "the test set leaked"})
	// Output:
	// loss supported
	// loss stale
}
