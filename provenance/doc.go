// Package provenance records what an agent did, and works out how its claims stand.
//
// A run is one append-only trace plus the bytes that it names:
//
//	RUN/trace.jsonl                     one [Event] a line, chained by SHA-256
//	RUN/payloads/<sha256[:2]>/<sha256>  bytes named by the trace; never changed
//	RUN/manifests/<seq>.json            seals
//	RUN/torn/                           unfinished batches, kept
//	RUN/cache/                          disposable; only appends use it
//
// Everything else is a view of it. A [Run] appends to one, in batches that are
// stored whole or not at all. [Open] reads one as a [Bundle], checking the chain
// and the rules of the format on the way; the bundle's [Trace] is the graph of
// its events, and [Trace.Claim] gives a claim's [Standing].
package provenance
