package metadata

import "github.com/claimwalk/claimwalk/export"

const termsIRI = export.Terms

// sealedTerm is in the context of every crate that claimwalk has written, and so tells them from others.
const sealedTerm = "traceHead"

// A term is a name of ours, for what schema.org has no word for. Its IRI ends in
// local, which is the PROV-O export's name for it; the RO-Crate context has taken some of those.
type term struct{ name, local, comment string }

var terms = []term{
	{sealedTerm, "head", "The sum of the last line of trace.jsonl, which commits to every line before it."},
	{"runId", "id", "The id of the run."},
	{"kind", "kind", "What sort of operator, individual or steering this is, in its producer's word."},
	{"currentStatus", "status", "The status that the trace last gave to this, in the trace's own vocabulary."},
	{"standing", "standing", "How a final claim stands: contradicted, disputed, stale, unsupported, unverified or supported."},
	{"basis", "basis", "Whether a supported claim was recomputed from its evidence, or is attested by an evaluator."},
	{"tainted", "tainted", "Whether this is invalidated, or derives from something that is."},
	{"superseded", "superseded", "Whether this has been replaced, revised or corrected."},
	{"inferredParent", "inferredParent", "Something that this was derived from by a link that was guessed, not recorded."},
	{"inferred", "inferred", "Whether this binding was guessed, not recorded."},
	{"bearing", "relation", "Whether a binding supports or weakens its claim."},
	{"stated", "stated", "The value that the claim states, as it was printed."},
	{"expr", "expr", "The arithmetic that gives the stated value from the cited ones."},
	{"compare", "compare", "How the found value must compare with the stated one."},
	{"cites", "individual", "The individual that a value is read from."},
	{"selector", "selector", "Where in the cited bytes the value is, as the trace's JSON."},
	{"evaluator", "evaluator", "Who or what made an evaluation, with its version."},
	{"binding", "binding", "The binding that an evaluation judged."},
	{"found", "found", "The value that an evaluator found."},
	{"lapsed", "lapsed", "Whether an evaluation no longer counts, because what it rested on has changed."},
	{"stream", "stream", "The model, person or tool in whose line of work an action was."},
	{"by", "by", "Who gave an instruction."},
	{"steeredBy", "steeredBy", "An instruction that an operator acted on."},
}

// A Spec is a version of RO-Crate, with the version of Process Run Crate that pairs with it.
type Spec struct{ Version, Profile string }

// Specs lists those that can be written. The first is the default.
func Specs() []Spec { return []Spec{{"1.1", "0.5"}, {"1.3", "0.6"}} }

func (s Spec) profileIRI() string { return "https://w3id.org/ro/wfrun/process/" + s.Profile }
