package provo_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/claimwalk/claimwalk/provenance"
)

// A fields is an event as JSON has it, so that a test can write what Event has no place for.
type fields = map[string]any

var (
	awkwardIDs     = []string{"a b", "x/../y", "50%", "%41", "a:b", "a#b", "q?x=1", "é", "e\u0301", "日本", "😀", `"q"`, `back\slash`, "<i>", "_:b0", "@id", "cw:kind", "//x", ".", "a\u2028b"}
	awkwardText    = []string{"plain", " padded ", "two\nlines\r\n", "tab\t\"quote\" \\n \\u0041", "\x00\x1b[2J\x7f\u0085", "\u2028\ufeff\ufffd😀", "</script> & ^^<x> @en .", "true", "007", "#1"}
	awkwardNumbers = []json.Number{"0.30000000000000004", "9007199254740993", "4.20", "-0", "1E+2", "1e-400", "1e400", "0.1000000000000000000000000001", "7"}
	awkwardTimes   = []string{"2026-01-02T03:04:05Z", "2026-01-02T03:04:05.123456789Z", "2026-01-02T03:04:05.100+05:45", "2026-01-02T03:04:05-00:00", "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"}
)

// A generator makes a random trace that keeps the rules.
type generator struct {
	*rand.Rand
	events []fields
	pools  map[string][]int // the seqs of each type, and of claims
}

func pick[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }

// some drops each of these fields at random.
func (g *generator) some(f fields) fields {
	for _, key := range slices.Sorted(maps.Keys(f)) {
		if g.IntN(2) == 0 {
			delete(f, key)
		}
	}
	return f
}

// object has the required fields, and some of the optional and unknown ones.
func (g *generator) object(required, optional fields) fields {
	if g.IntN(4) == 0 {
		optional["x-"+g.text()] = g.free()
	}
	maps.Copy(g.some(optional), required)
	return optional
}

func (g *generator) text() string { return pick(g, awkwardText...) }

// blank is sometimes a value that means the same as no value.
func (g *generator) blank(v any) any { return pick(g, v, v, v, nil, any("")) }

func (g *generator) free() any {
	return pick[any](g, g.text(), pick(g, awkwardNumbers...), nil, false, []any{}, fields{g.text(): []any{pick(g, awkwardNumbers...), g.text()}})
}

func (g *generator) name(seq int) string {
	if id, ok := g.events[seq-1]["id"].(string); ok && g.IntN(5) > 0 {
		return id
	}
	return fmt.Sprint("#", seq)
}

func (g *generator) ref(pool string) string { return g.name(pick(g, g.pools[pool]...)) }

func (g *generator) refs(least int, seqs []int) []string {
	refs := []string{}
	for n := least + g.IntN(3); n > 0 && len(seqs) > 0; n-- {
		refs = append(refs, g.name(pick(g, seqs...)))
	}
	return refs
}

func (g *generator) add(kind string, needsID bool, required, optional fields) {
	seq := len(g.events) + 1
	optional["time"], optional["attrs"] = pick(g, awkwardTimes...), fields{g.text(): g.free()}
	if len(g.pools["stream"]) > 0 {
		optional["stream"] = g.ref("stream")
	}
	required["type"] = kind
	if needsID || g.IntN(2) == 0 {
		required["id"] = fmt.Sprint(pick(g, awkwardIDs...), seq, pick(g, awkwardIDs...))
	}
	g.events = append(g.events, g.object(required, optional))
	g.pools[kind] = append(g.pools[kind], seq)
}

func (g *generator) tool() fields {
	return g.object(fields{}, fields{"name": g.text(), "version": g.blank(g.text())})
}

func (g *generator) digest() string { return fmt.Sprintf("%064x", g.IntN(4)) }

func (g *generator) stream() {
	agent := g.object(fields{}, fields{"kind": pick(g, "model", "human", "tool", "instrument"), "name": g.text(), "version": g.text()})
	g.add("stream", true, fields{}, fields{"role": g.blank(g.text()), "agent": agent})
}

func (g *generator) steering() {
	g.add("steering", true, fields{"by": g.text(), "text": g.text()}, fields{"kind": g.text(), "targets": g.refs(0, g.pools["individual"])})
}

func (g *generator) operator() {
	expects := []any{}
	for range pick(g, 0, 1, 11) {
		expects = append(expects, g.object(fields{"path": pick(g, "a.txt", "b c/d")}, fields{"optional": pick(g, true, false)}))
	}
	g.add("operator", true, fields{"kind": g.text()}, fields{
		"tool": g.tool(), "params": fields{"p": g.free()}, "steering": g.refs(0, g.pools["steering"]), "expects": expects,
		"status": pick(g, "completed", "running", "failed", "skipped"), "ended": pick(g, awkwardTimes...),
		"traceparent": "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01",
	})
}

func (g *generator) individual() {
	required := pick(g, fields{"external": true}, fields{"operator": g.ref("operator")}, fields{"operator": g.ref("operator"), "external": false})
	required["kind"] = pick(g, "log", "program", g.text())
	payload := g.object(fields{"sha256": g.digest(), "size": pick[json.Number](g, "0", "81", "9007199254740993")}, fields{"path": "out/é 1.json", "media": "text/plain", "uri": "s3://b/k y"})
	g.add("individual", true, required, fields{"name": g.text(), "status": pick(g, "active", "draft"), "payload": payload})
}

func (g *generator) claim() {
	source := g.object(fields{"individual": g.ref("individual")}, fields{"file": "p.md", "line": g.IntN(3), "column": 1 + g.IntN(80)})
	g.add("individual", true, fields{"kind": "claim", "text": g.text(), "operator": g.ref("operator")}, fields{"topic": "numeric", "source": source})
	g.pools["claim"] = append(g.pools["claim"], len(g.events))
}

func (g *generator) lineage() {
	all := g.pools["individual"]
	cut := 1 + g.IntN(len(all))
	g.add("lineage", false, fields{"operator": g.ref("operator"), "parents": g.refs(1, all[:cut]), "children": g.refs(0, all[cut:])},
		fields{"relation": pick(g, "derived", "derived", "revised", "corrected"), "inferred": pick(g, true, false)})
}

func (g *generator) evidence() {
	value := func() fields {
		selector := pick(g, fields{}, fields{"pointer": ""}, fields{"pointer": "/a~1b", "line": -1}, fields{"column": g.text(), "row": 2},
			fields{"column": "c", "where": pick(g, fields{}, fields{g.text(): "", "": g.text()})}, fields{"pattern": `x=(\d+)`, "match": "last"})
		selector["individual"] = g.ref("individual")
		return g.object(selector, fields{"file": g.blank("m.json")})
	}
	required := fields{"claim": g.ref("claim"), "values": fields{"a": value(), "b": value()}, "expr": "a - b"}
	optional := fields{"unit": g.text(), "reason": g.text(), "inferred": true, "relation": pick(g, "supports", "weakens")}
	if optional["relation"] == "supports" && g.IntN(2) == 0 {
		required["stated"] = "4.20"
		optional["compare"], optional["tolerance"] = "le", g.object(fields{pick(g, "abs", "rel"): json.Number("0.10")}, fields{})
	}
	g.add("evidence", true, required, optional)
}

func (g *generator) fitness() {
	evaluator := g.object(fields{"name": pick(g, "critic", "a:b"), "version": pick(g, "1", g.text())}, fields{"individual": g.ref("individual")})
	required := fields{"target": g.ref("individual"), "evaluator": evaluator, "verdict": pick(g, "pass", "pass", "fail", "inconclusive")}
	if g.IntN(2) == 0 {
		binding := pick(g, g.pools["evidence"]...)
		required["evidence"], required["target"] = g.name(binding), g.events[binding-1]["claim"]
	}
	g.add("fitness", false, required, fields{
		"scores":    g.some(fields{"s": pick(g, awkwardNumbers...), g.text(): pick(g, "NaN", "Infinity", "-Infinity"), "": 1}),
		"objective": g.object(fields{"name": "s", "goal": pick(g, "min", "max")}, fields{}),
		"accepted":  g.object(fields{}, fields{"min": "4.15", "max": "4.25"}),
		"read":      g.some(fields{"a": g.text(), "b": ""}), "found": g.blank(g.free()), "reason": g.text(),
	})
}

func (g *generator) archive() {
	g.add("archive", false, fields{"archive": pick(g, "best", "a:b"), "action": pick(g, "add", "remove", "select"), "members": g.refs(1, g.pools["individual"])}, fields{"reason": g.text()})
}

func (g *generator) status() {
	optional := fields{"reason": g.text(), "by": g.text()}
	switch pool := pick(g, "individual", "operator", "lineage", "evidence", "fitness"); pool {
	case "individual":
		g.add("status", false, fields{"target": g.ref(pool), "status": pick(g, "active", "superseded", "invalidated")}, optional)
	case "operator":
		optional["result"] = g.object(fields{}, fields{"exit": pick(g, 0, -1), "signal": pick[any](g, "KILL", 9), "timed_out": pick(g, true, false), "model": g.text(), "tokens": pick[json.Number](g, "0", "9007199254740993")})
		g.add("status", false, fields{"target": g.ref(pool), "status": pick(g, "completed", "failed")}, optional)
	default:
		g.add("status", false, fields{"target": g.ref(pool), "status": "withdrawn"}, optional)
	}
}

func (g *generator) report() {
	g.add("report", false, fields{"kind": "note"}, fields{"text": g.text(), "target": g.name(1 + g.IntN(len(g.events))), "batch": g.text(), "batch_sha256": g.digest()})
}

func (g *generator) redaction() {
	g.add("redaction", false, fields{"sha256": g.digest(), "reason": g.text()}, fields{"by": g.text()})
}

// randomTrace returns a chained trace with every type of event, and n more.
func randomTrace(t testing.TB, seed uint64, n int) *provenance.Bundle {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), pools: map[string][]int{}}
	sibling := g.object(fields{"run": g.text(), "head": g.digest()}, fields{})
	g.add("run", true, fields{"format": 1}, fields{"name": g.text(), "producer": g.tool(), "params": fields{"p": g.free()}, "sibling_of": sibling})
	makers := []func(){g.stream, g.steering, g.operator, g.individual, g.claim, g.lineage, g.evidence, g.fitness, g.archive, g.status, g.report, g.redaction}
	for _, next := range makers {
		next()
	}
	for range n {
		pick(g, append(makers, makers[3:8]...)...)()
	}
	return chained(t, g.events...)
}

// chained stores events as a trace, without the help of the recorder, and opens it.
func chained(t testing.TB, events ...fields) *provenance.Bundle {
	t.Helper()
	var trace strings.Builder
	sum := ""
	for i, e := range events {
		line := fmt.Sprintf(`{"seq":%d,%s`, i+1, strings.TrimSuffix(string(must(json.Marshal(e))[1:]), "}"))
		sum = fmt.Sprintf("%x", sha256.Sum256([]byte(sum+line)))
		fmt.Fprintf(&trace, "%s,\"sum\":%q}\n", line, sum)
	}
	b, err := provenance.Open(save(t, "trace.jsonl", trace.String()))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func save(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
