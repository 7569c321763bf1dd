package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/claimwalk/claimwalk/provenance"
)

// evolve records a synthetic evolutionary run of about so many events, and
// returns its folder and the id of its last program. Sixteen islands mutate,
// score and archive programs; claims cite some, and a few are invalidated.
func evolve(b *testing.B, events int) (dir, last string) {
	dir = filepath.Join(b.TempDir(), "run")
	r := rand.New(rand.NewPCG(1, 1))
	var islands [16][]string
	var batch strings.Builder
	count := 0
	add := func(format string, args ...any) {
		count++
		fmt.Fprintf(&batch, format+"\n", args...)
	}
	for n := 0; count < events; n++ {
		k := r.IntN(len(islands))
		last = fmt.Sprint("program-", n)
		add(`{"type":"operator","id":"op-%d","kind":"mutate","tool":{"name":"evolver","version":"2"},"params":{"temperature":%.2f}}`, n, r.Float64())
		add(`{"type":"individual","id":%q,"kind":"program","operator":"op-%d","payload":{"sha256":"%064x","size":900,"uri":"urn:lab:%[2]d"}}`, last, n, r.Uint64())
		if recent := islands[k][max(0, len(islands[k])-40):]; len(recent) > 0 {
			add(`{"type":"lineage","operator":"op-%d","parents":[%q,%q],"children":[%q]}`, n, recent[r.IntN(len(recent))], recent[len(recent)-1], last)
		}
		islands[k] = append(islands[k], last)
		add(`{"type":"fitness","target":%q,"evaluator":{"name":"bench","version":"3"},"scores":{"accuracy":%.6f},"objective":{"name":"accuracy","goal":"max"}}`, last, r.Float64())
		switch roll := r.IntN(100); {
		case k == 0 && len(islands[k])%700 == 0:
			add(`{"type":"status","target":%q,"status":"invalidated"}`, last)
		case roll < 10:
			add(`{"type":"archive","archive":"elite-%d","action":"add","members":[%q]}`, k, last)
		case roll < 25:
			add(`{"type":"individual","id":"claim-%d","kind":"claim","operator":"op-%[1]d","text":"Program %[1]d beats its parents."}`, n)
			add(`{"type":"evidence","id":"evidence-%d","claim":"claim-%[1]d","values":{"log":{"individual":%q}}}`, n, last)
			add(`{"type":"fitness","target":"claim-%d","evaluator":{"name":"critic","version":"1"},"verdict":%q}`, n, map[bool]string{true: "fail", false: "pass"}[roll == 10])
		}
	}
	if _, err := provenance.NewRun(dir).RecordJSON(strings.NewReader(batch.String()), provenance.RecordOptions{}); err != nil {
		b.Fatal(err)
	}
	return dir, last
}

// benchCommand times a whole command, from its flags to its output.
func benchCommand(b *testing.B, name string, stdin func() string, args ...string) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			root := newRoot()
			root.SetArgs(args)
			root.SetOut(io.Discard)
			root.SetErr(io.Discard)
			if stdin != nil {
				root.SetIn(strings.NewReader(stdin()))
			}
			if err := root.Execute(); err != nil && !errors.Is(err, errFound) {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkEvolution(b *testing.B) {
	for _, events := range []int{0, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(events), func(b *testing.B) {
			run, last := evolve(b, events)
			if events > 0 {
				benchCommand(b, "unsupported", nil, "query", "unsupported", run, "--format", "jsonl")
				benchCommand(b, "lineage", nil, "query", "lineage", last, run, "--json")
				benchCommand(b, "audit", nil, "audit", run)
				benchCommand(b, "prov", nil, "export", "prov", run)
			}
			benchCommand(b, "record", func() string { return `{"type":"individual","kind":"log"}` }, "record", run)
		})
	}
}

func BenchmarkCrateOf10000Files(b *testing.B) {
	var events []provenance.Event
	for n := range 10_000 {
		op := fmt.Sprint("op-", n)
		events = append(events, provenance.Event{Type: provenance.TypeOperator, ID: op, Kind: "make"},
			provenance.Event{Type: provenance.TypeIndividual, Kind: "log", Operator: op,
				Payload: &provenance.Payload{Path: fmt.Sprintf("files/%d.txt", n)}, Content: []byte(strings.Repeat(fmt.Sprintf("%8d", n), 128))})
	}
	run := filepath.Join(b.TempDir(), "run")
	if _, err := provenance.NewRun(run).Record(events, provenance.RecordOptions{}); err != nil {
		b.Fatal(err)
	}
	benchCommand(b, "zip", nil, "crate", run, "-o", run+".zip", "--force")
}
