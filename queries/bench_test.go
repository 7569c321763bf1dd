package queries

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/claimwalk/claimwalk/provenance"
)

// A grower builds a synthetic run whose programs are p0, p1 and so on.
type grower struct{ events []provenance.Event }

func (g *grower) add(events ...provenance.Event) { g.events = append(g.events, events...) }

func program(i int) string { return "p" + strconv.Itoa(i) }

func programs(n int) (all []string) {
	for i := range n {
		all = append(all, program(i))
	}
	return all
}

func (g *grower) individual(id, kind string, parents ...string) {
	g.add(provenance.Event{Type: provenance.TypeIndividual, ID: id, Kind: kind, Operator: "op", Parents: parents})
}

func (g *grower) score(id string, score int) {
	g.add(provenance.Event{Type: provenance.TypeFitness, Target: id, Verdict: provenance.Pass, Evaluator: &provenance.Evaluator{Name: "bench", Version: "1"},
		Scores: map[string]provenance.Number{"s": provenance.Number(strconv.Itoa(score))}, Objective: &provenance.Objective{Name: "s", Goal: "max"}})
}

func (g *grower) archive(action provenance.Action, members ...string) {
	g.add(provenance.Event{Type: provenance.TypeArchive, Archive: "kept", Action: action, Members: members})
}

func (g *grower) claim(id, value string) {
	g.add(provenance.Event{Type: provenance.TypeClaim, ID: id, Operator: "op", Text: "It works.", Values: map[string]provenance.Value{"v": {Individual: value}}})
}

// strains are the shapes on which a careless query turns quadratic. Each adds to a run that has p0.
var strains = []struct {
	name string
	grow func(g *grower, n int)
}{
	{"chain", func(g *grower, n int) {
		for i := 1; i < n; i++ {
			g.individual(program(i), "program", program(i-1))
			g.score(program(i), i)
			g.archive(provenance.Add, program(i))
			g.claim("c"+program(i), program(i))
		}
		g.add(provenance.Event{Type: provenance.TypeStatus, Target: program(n / 2), Status: provenance.StatusInvalidated})
	}},
	{"hub", func(g *grower, n int) {
		g.individual("plan", "plan")
		var plans []string
		for i := 1; i < n; i++ {
			g.individual(program(i), "program", "p0")
			g.score(program(i), 7)
			g.claim("c"+program(i), "p0")
			plans = append(plans, "plan"+program(i))
			g.individual(plans[i-1], "plan")
		}
		g.add(provenance.Event{Type: provenance.TypeLineage, Operator: "planner", Parents: []string{"plan"}, Children: plans})
	}},
	{"reselection", func(g *grower, n int) {
		for i := 1; i < n; i++ {
			g.individual(program(i), "program")
			g.score(program(i), i)
			g.score("p0", -i)
			g.archive(provenance.Add, program(i))
			g.archive(provenance.Select, "p0")
		}
	}},
	{"archive", func(g *grower, n int) {
		for i := 1; i < n; i++ {
			g.individual(program(i), "program")
			g.score(program(i), -i)
		}
		g.archive(provenance.Add, programs(n)...)
		for i := range n {
			g.archive(provenance.Remove, program(i))
		}
		g.individual("all", "program", programs(n)...)
	}},
}

// BenchmarkQueries reports time for each event, which stays level as a run grows if a query is linear.
func BenchmarkQueries(b *testing.B) {
	for _, strain := range strains {
		for _, n := range []int{4_000, 40_000} {
			b.Run(fmt.Sprintf("%s/%d", strain.name, n), func(b *testing.B) {
				var g grower
				g.add(provenance.Event{Type: provenance.TypeStream, ID: "coder"},
					provenance.Event{Type: provenance.TypeSteering, ID: "hint", By: "pi", Text: "Go on."},
					provenance.Event{Type: provenance.TypeOperator, ID: "planner", Kind: "plan"},
					provenance.Event{Type: provenance.TypeOperator, ID: "op", Kind: "make", Stream: "coder", Steering: []string{"hint"}})
				g.individual("p0", "program")
				strain.grow(&g, n)
				bundle, err := provenance.Build(g.events, provenance.RecordOptions{})
				if err != nil {
					b.Fatal(err)
				}
				benchmarkAll(b, bundle, program(n-1))
			})
		}
	}
}

func benchmarkAll(b *testing.B, bundle *provenance.Bundle, leaf string) {
	measure := func(name string, run func() error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := run(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*bundle.Len()), "ns/event")
		})
	}
	for _, q := range Catalogue() {
		o := Options{ID: "p0"}
		if q.Name == "lineage" {
			o.ID = leaf
		}
		measure(q.Name, func() error { _, err := q.Run(bundle.Trace, o); return err })
	}
	measure("audit", func() error { Audit(bundle, provenance.Report{OK: true}); return nil })
	measure("diff", func() error { _, err := Diff(bundle, bundle, provenance.Tolerance{}); return err })
}
