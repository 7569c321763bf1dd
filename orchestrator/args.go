package orchestrator

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/claimwalk/claimwalk/orchestrator/internal/core"
	"github.com/claimwalk/claimwalk/orchestrator/internal/script"
	"github.com/claimwalk/claimwalk/provenance"
)

func checkArgs(workflow string, meta script.Meta, args provenance.JSON) error {
	if args != nil && (core.TooDeep(string(args)) || !jsontext.Value(args).IsValid()) {
		return fmt.Errorf("the arguments are not JSON within %d levels\nhint: put text in double quotes, or use --arg NAME=TEXT", core.MaxDepth)
	}
	if meta.Args == nil {
		return nil
	}
	schema, err := core.CompileSchema(meta.Args)
	if err != nil {
		return fmt.Errorf("%s: meta.args is not a JSON Schema: %w\nhint: write it as {type: 'object', properties: {…}, required: […]}", workflow, err)
	}
	// No arguments at all are fine where none is required.
	if refusal := schema.Refusal(cmp.Or(string(args), "{}")); refusal != "" {
		return fmt.Errorf("%s: the arguments are refused: %s", workflow, explainArgs(refusal, meta.Args))
	}
	return nil
}

// explainArgs words a refusal for a person. Where the schema describes each
// argument, the descriptions stand in for its regular expressions and its JSON.
func explainArgs(refusal string, schema provenance.JSON) string {
	var s struct {
		Required   []string `json:"required"`
		Properties map[string]struct {
			Description string `json:"description"`
		} `json:"properties"`
	}
	described := json.Unmarshal(schema, &s) == nil && len(s.Properties) > 0
	cause, list := strings.TrimPrefix(refusal, "the JSON does not fit the schema: "), ""
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		description := s.Properties[name].Description
		described = described && description != ""
		if rule, is := strings.CutPrefix(cause, "validating /properties/"+name+": "); is {
			if description != "" && (strings.HasPrefix(rule, "pattern: ") || strings.HasPrefix(rule, "not: ")) {
				rule = "expected " + description
			}
			cause = name + ": " + rule
		}
		if slices.Contains(s.Required, name) {
			name += " (required)"
		}
		list += "\n  " + name + ": " + description
	}
	const hint = "\nhint: --arg values are strings, and --args takes JSON; "
	if !described {
		return cause + hint + "the schema is " + string(schema)
	}
	return cause + hint + "the arguments are" + list
}
