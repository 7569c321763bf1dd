package queries_test

import (
	"fmt"
	"log"

	"github.com/claimwalk/claimwalk/provenance"
	"github.com/claimwalk/claimwalk/queries"
)

func ExampleUnsupported() {
	b, err := provenance.Open("../testdata/shapes/worked-example/flawed.jsonl")
	if err != nil {
		log.Fatal(err)
	}
	for _, claim := range queries.Unsupported(b.Trace) {
		fmt.Println(claim.ID, claim.Standing, claim.Stated, claim.Found)
	}
	// Output: gain contradicted 4.2 2.4
}

func ExampleAudit() {
	b, err := provenance.Open("../testdata/shapes/self-modifying-artifact/flawed.jsonl")
	if err != nil {
		log.Fatal(err)
	}
	review := queries.Audit(b, b.Verify(provenance.VerifyOptions{}))
	fmt.Println(review.OK)
	review.Gate([]string{"attested", "plans", "stale"})
	fmt.Println(review.OK, review.Failures)
	// Output:
	// true
	// false [attested plans]
}
