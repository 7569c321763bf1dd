//go:build interop

package openlineage

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The core schema passes any facet, so each is also held to the schema that it names.
const validate = `
import json, pathlib, sys, jsonschema, referencing
schemas = [json.loads(p.read_text()) for p in [*pathlib.Path(sys.argv[1]).rglob("*.json"), pathlib.Path("facets.json")]]
registry = referencing.Registry().with_resources((s["$id"], referencing.Resource.from_contents(s)) for s in schemas)
def check(value, url):
    jsonschema.Draft202012Validator({"$ref": url}, registry=registry, format_checker=jsonschema.FormatChecker()).validate(value)
seen = set()
for event in map(json.loads, sys.stdin):
    check(event, event["schemaURL"])
    for owner in [event["run"], *event.get("inputs", []), *event.get("outputs", [])]:
        for name, facet in owner.get("facets", {}).items():
            check(facet, facet["_schemaURL"])
            if not name.startswith("claimwalk_"):
                assert name in registry.contents(facet["_schemaURL"].split("#")[0])["properties"], name
            seen.add(name)
print(len(seen))
`

func TestInteropTheOfficialSchemasPassEachEventAndFacet(t *testing.T) {
	const schemas = "../../../../shared/standards/openlineage"
	if _, err := os.Stat(schemas); err != nil {
		t.Skip("the official schemas are not at", schemas)
	}
	judge := func(events string) (string, error) {
		cmd := exec.CommandContext(t.Context(), filepath.Join(cmp.Or(os.Getenv("JUDGES"), "/tmp/judges"), "bin", "python"), "-c", validate, schemas)
		cmd.Stdin = strings.NewReader(events)
		out, err := cmd.CombinedOutput()
		return strings.TrimSpace(string(out)), err
	}
	if facets, err := judge(written(t)); err != nil || facets != "10" {
		t.Errorf("want 10 kinds of facet to pass, got %v\n%s", err, facets)
	}
	if _, err := judge(strings.ReplaceAll(written(t), "datasetVersion", "other")); err == nil {
		t.Error("a broken facet passes too")
	}
}
