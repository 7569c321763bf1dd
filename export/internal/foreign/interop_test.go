//go:build interop

package foreign_test

import (
	"os"
	"slices"
	"testing"

	"github.com/claimwalk/claimwalk/provenance"
)

func TestInteropCWLProv(t *testing.T) {
	graph, err := os.ReadFile("../../../../shared/standards/samples/prov/cwlprov-revsort.jsonld")
	if err != nil {
		t.Skip("no sample from cwltool:", err)
	}
	b := read(t, string(graph))
	if operators := len(slices.Collect(b.All(provenance.TypeOperator))); operators != 3 {
		t.Errorf("%d operators", operators)
	}
	// The workflow and its last step both claim the result. It comes from the file that the first step read.
	result, input := b.Lookup("urn:uuid:071d1b5c-1b2b-4995-a6e0-80821af85abd"), b.Lookup("urn:uuid:6e84364f-faa9-4a27-aaba-5e4b80d9564b")
	if creator := b.ID(b.Ref(result, provenance.RoleOperator)); creator != "urn:uuid:d7e8b17e-2d80-4c42-a797-bc3628f52c44" {
		t.Errorf("made by %s", creator)
	}
	if !slices.ContainsFunc(b.Ancestors(result), func(r provenance.Relative) bool { return r.Seq == input && r.Depth == 2 }) {
		t.Error(story(b))
	}
}
