//go:build interop

package parquet

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/claimwalk/claimwalk/provenance"
	"github.com/claimwalk/claimwalk/queries"
)

// A question is some SQL, and our own answer to it, in the columns that the SQL gives.
type question struct {
	name, sql string
	want      []string
}

func (q *question) expect(columns ...any) { q.want = append(q.want, fmt.Sprintln(columns...)) }

// questions exports 100 random runs to dir, and answers each example on them.
func questions(t *testing.T, dir string) []*question {
	example := func(name string) *question {
		sql, err := queries.Example(name, "sql")
		if err != nil {
			t.Fatal(err)
		}
		return &question{name: name, sql: sql}
	}
	unsupported, lineage, best, evaluators := example("unsupported"), example("lineage"), example("best"), example("evaluators")
	var selects []string
	for _, table := range tables() {
		if !slices.Contains([]string{"edges", "claims", "scores"}, table.name) {
			selects = append(selects, "SELECT run_id, id, year(time) AS year FROM "+table.name)
		}
	}
	everyEvent := &question{name: "events", sql: strings.Join(selects, " UNION ALL ") + ";"}

	for i := range 100 {
		id := fmt.Sprint("run-", i)
		if i < len(awkwardIDs) {
			id = awkwardIDs[i]
		}
		b := build(t, id, randomRun(rand.New(rand.NewPCG(uint64(i), 1))))
		add(t, dir, b)
		for _, r := range queries.Unsupported(b.Trace) {
			unsupported.expect(r.Run, r.ID, r.Standing, r.Text, r.Reason)
		}
		var subject provenance.Seq
		for seq := range b.All() {
			for range b.Parents(seq) {
				subject = seq
			}
			var year any
			if time := timestamp(b.Event(seq).Time); time != nil {
				year = time.Year()
			}
			everyEvent.expect(id, b.ID(seq), year)
		}
		for _, r := range queries.Lineage(b.Trace, subject) {
			lineage.expect(r.Run, b.ID(subject), r.ID, r.Kind, r.Depth, cmp.Or(r.Operator, "<nil>"))
		}
		for _, r := range queries.Best(b.Trace) {
			best.expect(r.Run, r.ID, r.Evaluator, r.Version, r.Objective, r.Goal, *float(r.Score), r.Rank, r.Selected)
		}
		for _, r := range queries.Evaluators(b.Trace) {
			evaluators.expect(r.Run, r.Name, r.Version, r.Pass, r.Fail, r.Inconclusive, r.MostRepeated)
		}
	}
	return []*question{unsupported, lineage, best, evaluators, everyEvent}
}

// spark answers each NAME.sql in NAME.spark, in one local session that listens only on loopback.
const spark = `
import glob, json, os
from pyspark.sql import SparkSession
spark = (SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
    .config("spark.driver.host", "127.0.0.1").config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.sql.shuffle.partitions", "1").config("spark.sql.adaptive.enabled", "false")
    .config("spark.sql.codegen.wholeStage", "false").config("spark.sql.files.openCostInBytes", "1")
    .config("spark.sql.sources.parallelPartitionDiscovery.threshold", "1000")
    .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC").getOrCreate())
for table in os.listdir("lake"):
    spark.sql(f"CREATE TEMPORARY VIEW {table} USING parquet OPTIONS (path 'lake/{table}')")
spark.sql("CACHE TABLE edges")
for name in glob.glob("*.sql"):
    with open(name[:-3] + "spark", "w") as out:
        for row in spark.sql(open(name).read()).collect():
            print(json.dumps(list(row)), file=out)
`

func TestInteropEnginesGiveOurAnswers(t *testing.T) {
	dir := t.TempDir()
	all := questions(t, filepath.Join(dir, "lake"))
	for _, q := range all {
		if err := os.WriteFile(filepath.Join(dir, q.name+".sql"), []byte(q.sql), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Run("DuckDB", func(t *testing.T) {
		var views string
		for _, table := range tables() {
			views += fmt.Sprintf("CREATE VIEW %s AS FROM 'lake/%[1]s/*/*.parquet';", table.name)
		}
		for _, q := range all {
			asLists := "SELECT json_array(*COLUMNS(*)) FROM (" + strings.TrimRight(q.sql, ";\n") + ")"
			q.check(t, judge(t, dir, "duckdb", "-list", "-noheader", "-c", views+asLists))
		}
	})
	t.Run("Spark", func(t *testing.T) {
		judge(t, dir, "python", "-c", spark)
		for _, q := range all {
			answer, err := os.ReadFile(filepath.Join(dir, q.name+".spark"))
			if err != nil {
				t.Fatal(err)
			}
			q.check(t, answer)
		}
	})
}

// check compares an answer, one JSON list a row, with ours.
func (q *question) check(t *testing.T, answer []byte) {
	var got []string
	for line := range bytes.Lines(answer) {
		var columns []any
		if err := json.Unmarshal(line, &columns); err != nil {
			t.Fatalf("%s: %v in %s", q.name, err, line)
		}
		got = append(got, fmt.Sprintln(columns...))
	}
	slices.Sort(got)
	slices.Sort(q.want)
	t.Logf("%s: %d rows", q.name, len(got))
	if len(q.want) < 100 || len(got) != len(q.want) {
		t.Errorf("%s: got %d rows, and we have %d", q.name, len(got), len(q.want))
	}
	for i := range min(len(got), len(q.want)) {
		if got[i] != q.want[i] {
			t.Errorf("%s: the first row that differs is\n%sand ours is\n%s", q.name, got[i], q.want[i])
			return
		}
	}
}

func judge(t *testing.T, dir, program string, args ...string) []byte {
	t.Helper()
	bin := filepath.Join(cmp.Or(os.Getenv("JUDGES"), "/tmp/judges"), "bin")
	cmd := exec.CommandContext(t.Context(), filepath.Join(bin, program), args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(os.Environ(), "SPARK_LOCAL_IP=127.0.0.1", "SPARK_LOCAL_HOSTNAME=localhost", "PYSPARK_PYTHON="+filepath.Join(bin, "python"))
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &stderr)
	}
	return out
}

// randomRun makes a small search with ties, failures, scores that are not
// finite, withdrawals, invalidations and claims of every standing.
func randomRun(r *rand.Rand) string {
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	line(`{"type":"stream","id":"s"}`)
	line(`{"type":"steering","id":"hint","by":"pi","text":"Go on.","time":"9999-06-01T00:00:00Z"}`)
	line(`{"type":"operator","id":"op","kind":"mutate","stream":"s","steering":["hint"],"time":"2026-06-01T00:00:00.123456789+02:00"}`)
	line(`{"type":"report","kind":"note"}`)
	line(`{"type":"individual","id":"p0","kind":"program"}`)
	for n := 1; n <= 12; n++ {
		some := func() int { return r.IntN(n + 1) }
		line(`{"type":"individual","id":"p%d","kind":"program","operator":"op"}`, n)
		line(`{"type":"lineage","id":"l%d","operator":"op","parents":["p%d","p%d"],"children":["p%[1]d"],"relation":%[4]q}`,
			n, r.IntN(n), r.IntN(n), pick("derived", "derived", "derived", "revised", "corrected"))
		for k := range 3 {
			line(`{"type":"fitness","id":"f%d-%d","target":"p%d","evaluator":{"name":%q,"version":%q%s},%s"scores":{"x":%s,"y":1},"objective":{"name":%q,"goal":%q}}`,
				n, k, some(), pick("a", "a", "b"), pick("1", "1", "2"), pick("", "", "", `,"individual":"p1"`),
				pick("", `"verdict":"pass",`, `"verdict":"pass",`, `"verdict":"inconclusive",`, `"verdict":"fail",`),
				pick("0.5", "0.50", "0", "-1.25", "3", `"NaN"`, `"Infinity"`, `"-Infinity"`), pick("x", "x", "x", "y"), pick("min", "min", "max"))
		}
		line(`{"type":"individual","id":"c%d","kind":"claim","text":"It's \"%[1]d\", 語.","status":%q}`, n, pick("active", "active", "active", "draft"))
		if r.IntN(5) > 0 {
			line(`{"type":"evidence","id":"e%d","claim":"c%[1]d","values":{"v":{"individual":"p%d"}}}`, n, some())
			for range r.IntN(3) {
				line(`{"type":"fitness","target":"c%d","evidence":"e%[1]d","evaluator":{"name":%q,"version":"1"},"verdict":%q}`, n, pick("c", "d"), pick("pass", "pass", "fail"))
			}
		}
		switch r.IntN(12) {
		case 0:
			line(`{"type":"status","target":"p%d","status":"invalidated"}`, some())
		case 1, 2:
			line(`{"type":"status","target":"%s","status":"withdrawn"}`, fmt.Sprintf(pick("l%d", "f%d-0"), n))
		case 3, 4, 5:
			line(`{"type":"archive","archive":%q,"action":%q,"members":["p%d"]}`, pick("k", "m"), pick("add", "select", "select"), some())
		}
	}
	return b.String()
}
