package metadata

import (
	"regexp"
	"testing"

	"github.com/claimwalk/claimwalk/export"
)

func TestOntologyDefinesEachTerm(t *testing.T) {
	for _, term := range terms {
		if !regexp.MustCompile(`(?m)^cw:` + term.local + ` a owl:\w+Property `).MatchString(export.Ontology()) {
			t.Errorf("%s is cw:%s, which the ontology lacks", term.name, term.local)
		}
	}
}
