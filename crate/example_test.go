package crate_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/claimwalk/claimwalk/crate"
	"github.com/claimwalk/claimwalk/provenance"
)

func Example() {
	b, err := provenance.Build([]provenance.Event{
		{Type: provenance.TypeIndividual, ID: "log", Kind: "log", Content: []byte(`{"loss": 0.434}`)},
		{Type: provenance.TypeClaim, ID: "loss", Text: "Loss falls to 0.434.", Stated: "0.434",
			Values: map[string]provenance.Value{"v": {Individual: "log", Pointer: new("/loss")}}},
	}, provenance.RecordOptions{})
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	path := filepath.Join(dir, "study.zip")
	if _, err := crate.Write(context.Background(), path, b, crate.Options{License: "CC-BY-4.0"}); err != nil {
		log.Fatal(err)
	}

	c, err := crate.Open(path)
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	defer c.Close()
	fmt.Println(c.Verify(provenance.VerifyOptions{}).OK, c.Claim(c.Lookup("loss")).Standing)
	// Output: true supported
}
