package openlineage

import "github.com/claimwalk/claimwalk/provenance"

// A facet is what every facet starts with.
type facet struct {
	Producer  string `json:"_producer"`
	SchemaURL string `json:"_schemaURL"`
}

// standard starts one of OpenLineage's own facets.
func standard(version, name string) facet {
	return facet{producer, "https://openlineage.io/spec/facets/" + version + "/" + name + ".json#/$defs/" + name}
}

// ours starts a facet that facets.json describes. OpenLineage asks for the project, a name and the entity in its name.
func ours(name string) facet { return facet{producer, "urn:claimwalk:openlineage:1#/$defs/" + name} }

type runFacets struct {
	Parent     *parentFacet     `json:"parent,omitzero"`
	Engine     *engineFacet     `json:"processing_engine,omitzero"`
	Parameters *parametersFacet `json:"executionParameters,omitzero"`
	Error      *errorFacet      `json:"errorMessage,omitzero"`
	Run        *runFacet        `json:"claimwalk_run,omitzero"`
	Operator   *operatorFacet   `json:"claimwalk_operator,omitzero"`
}

type datasetFacets struct {
	Version    *versionFacet    `json:"version,omitzero"`
	Individual *individualFacet `json:"claimwalk_individual,omitzero"`
	Claim      *claimFacet      `json:"claimwalk_claim,omitzero"`
	Fitness    *fitnessFacet    `json:"claimwalk_fitness,omitzero"`
}

type parentFacet struct {
	facet
	Run run `json:"run"`
	Job job `json:"job"`
}

type engineFacet struct {
	facet
	Name    string `json:"name,omitzero"`
	Version string `json:"version"`
}

type parametersFacet struct {
	facet
	Parameters []parameter `json:"parameters"`
}

type parameter struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

type errorFacet struct {
	facet
	Message  string `json:"message"`
	Language string `json:"programmingLanguage"`
}

type versionFacet struct {
	facet
	Version string `json:"datasetVersion"`
}

type runFacet struct {
	facet
	ID          string                      `json:"id"`
	Name        string                      `json:"name,omitzero"`
	Head        string                      `json:"head"`
	Status      provenance.Status           `json:"status"`
	Claims      map[provenance.Standing]int `json:"claims"`
	Steering    []steering                  `json:"steering,omitzero"`
	TimeAssumed bool                        `json:"timeAssumed,omitzero"`
}

type steering struct {
	ID   string `json:"id"`
	By   string `json:"by"`
	Text string `json:"text"`
}

type operatorFacet struct {
	facet
	ID          string            `json:"id"`
	Kind        string            `json:"kind"`
	Status      provenance.Status `json:"status"`
	Stream      string            `json:"stream,omitzero"`
	Steering    []string          `json:"steering,omitzero"`
	Lineage     []lineage         `json:"lineage,omitzero"`
	TimeAssumed bool              `json:"timeAssumed,omitzero"`
}

type lineage struct {
	ID       string              `json:"id,omitzero"`
	Parents  []string            `json:"parents"`
	Children []string            `json:"children"`
	Relation provenance.Relation `json:"relation"`
	Inferred bool                `json:"inferred,omitzero"`
}

type individualFacet struct {
	facet
	Kind       string            `json:"kind"`
	Name       string            `json:"name,omitzero"`
	Path       string            `json:"path,omitzero"`
	Status     provenance.Status `json:"status"`
	Superseded bool              `json:"superseded,omitzero"`
	TaintedBy  string            `json:"taintedBy,omitzero"`
	Decisions  []decision        `json:"decisions,omitzero"`
}

// A decision is an archive event.
type decision struct {
	ID      string            `json:"id"`
	Archive string            `json:"archive"`
	Action  provenance.Action `json:"action"`
}

type claimFacet struct {
	facet
	Text     string              `json:"text"`
	Final    bool                `json:"final"`
	Standing provenance.Standing `json:"standing,omitzero"`
	Basis    provenance.Basis    `json:"basis,omitzero"`
	Bindings []binding           `json:"bindings"`
}

type binding struct {
	ID        string              `json:"id"`
	Relation  provenance.Relation `json:"relation"`
	Cites     []string            `json:"cites"`
	Stated    string              `json:"stated,omitzero"`
	Expr      string              `json:"expr,omitzero"`
	Unit      string              `json:"unit,omitzero"`
	Inferred  bool                `json:"inferred,omitzero"`
	Withdrawn bool                `json:"withdrawn,omitzero"`
	Stale     bool                `json:"stale,omitzero"`
}

type fitnessFacet struct {
	facet
	Evaluations []evaluation `json:"evaluations"`
}

type evaluation struct {
	ID        string                       `json:"id"`
	Evaluator string                       `json:"evaluator"`
	Version   string                       `json:"version"`
	Verdict   provenance.Verdict           `json:"verdict,omitzero"`
	Scores    map[string]provenance.Number `json:"scores,omitzero"`
	Binding   string                       `json:"binding,omitzero"`
	Found     provenance.JSON              `json:"found,omitzero"`
	Reason    string                       `json:"reason,omitzero"`
	Withdrawn bool                         `json:"withdrawn,omitzero"`
	Lapsed    bool                         `json:"lapsed,omitzero"`
}
