package parquet

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"

	"github.com/claimwalk/claimwalk/provenance"
)

const study = `{"type":"stream","id":"s","role":"coder"}
{"type":"operator","id":"op","kind":"run","stream":"s","status":"running","time":"1970-01-01T01:00:00+01:00"}
{"type":"status","target":"op","status":"completed","time":"2026-01-01T00:00:00.000001Z","result":{"exit":0}}
{"type":"individual","id":"a","kind":"program"}
{"type":"individual","id":"b","kind":"program"}
{"type":"individual","id":"c","kind":"program","operator":"op"}
{"type":"lineage","operator":"op","parents":["#5","b"],"children":["c"],"relation":"revised"}
{"type":"lineage","id":"mistake","operator":"op","parents":["a"],"children":["b"]}
{"type":"status","target":"mistake","status":"withdrawn"}
{"type":"fitness","target":"c","evaluator":{"name":"e","version":"1"},"scores":{"loss":0,"odd":"NaN","steps":9007199254740993},"objective":{"name":"loss","goal":"min"}}
{"type":"individual","id":"bare","kind":"claim","text":"It works."}
{"type":"individual","id":"early","kind":"claim","text":"It may work.","status":"draft"}
`

func build(t testing.TB, run, lines string) *provenance.Bundle {
	t.Helper()
	events, err := provenance.ReadEvents(strings.NewReader(lines), "events")
	if err != nil {
		t.Fatal(err)
	}
	b, err := provenance.Build(slices.Insert(events, 0, provenance.Event{Type: provenance.TypeRun, ID: run}), provenance.RecordOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func add(t testing.TB, dir string, b *provenance.Bundle) {
	t.Helper()
	if err := Add(t.Context(), dir, b); err != nil {
		t.Error(err)
	}
}

func read[Row any](t *testing.T, dir, table, run string) []Row {
	t.Helper()
	rows, err := parquet.ReadFile[Row](filepath.Join(dir, table, partitionName(run), fileName))
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// contents returns every file under dir.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestRows(t *testing.T) {
	dir, b := t.TempDir(), build(t, "r", study)
	add(t, dir, b)
	wantEdges := []edge{{"r", "a", "c", "revised", false, "op", 8}, {"r", "b", "c", "derived", false, "op", 8}}
	if got := read[edge](t, dir, "edges", "r"); !slices.Equal(got, wantEdges) {
		t.Errorf("edges: %+v", got)
	}
	if got := read[claim](t, dir, "claims", "r"); len(got) != 1 || got[0].ID != "bare" || got[0].Standing != "unsupported" {
		t.Errorf("claims: %+v", got)
	}
	op := read[operator](t, dir, "operators", "r")[0]
	if op.Status != "completed" || op.Stream != "s" || op.Time == nil || op.Time.Unix() != 0 || op.Exit == nil || *op.Exit != 0 ||
		!op.Ended.Equal(time.Date(2026, 1, 1, 0, 0, 0, 1000, time.UTC)) {
		t.Errorf("operator: %+v", op)
	}
	if got := read[fitness](t, dir, "fitness", "r")[0]; got.ID != "#11" || got.Time != nil || got.Score == nil || *got.Score != 0 {
		t.Errorf("fitness: %+v", got)
	}
	if got := read[score](t, dir, "scores", "r"); len(got) != 3 || !math.IsNaN(got[1].Score) || got[2].Spelling != "9007199254740993" {
		t.Errorf("scores: %+v", got)
	}
	if got := read[run](t, dir, runsTable, "r")[0]; got.Head != b.Head() || got.Events != int64(b.Len()) {
		t.Errorf("run: %+v", got)
	}
}

func TestExportingAgainReplaces(t *testing.T) {
	dir, fresh, short := t.TempDir(), t.TempDir(), build(t, "r", `{"type":"stream","id":"s"}`)
	add(t, dir, build(t, "r", study))
	before := contents(t, dir)

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Add(cancelled, dir, short); !errors.Is(err, context.Canceled) || !reflect.DeepEqual(contents(t, dir), before) {
		t.Errorf("a cancelled export gave %v, or changed the folder", err)
	}

	add(t, dir, short)
	add(t, fresh, short)
	if after := contents(t, dir); !reflect.DeepEqual(after, contents(t, fresh)) || reflect.DeepEqual(after, before) {
		t.Error("exporting again did not give the bytes of a first export")
	}
}

func TestConcurrentExporters(t *testing.T) {
	dir := t.TempDir()
	add(t, dir, build(t, "shared", study))
	var exporters sync.WaitGroup
	for i := range 6 {
		own, version := build(t, fmt.Sprint("own", i), study), build(t, "shared", study+fmt.Sprintf(`{"type":"stream","id":"s%d"}`, i))
		exporters.Go(func() { add(t, dir, own) })
		exporters.Go(func() { add(t, dir, version) })
	}
	exporters.Wait()
	head := read[run](t, dir, runsTable, "shared")[0].Head
	files := contents(t, dir)
	if want := 7 * (len(tables()) + 1); len(files) != want { // and a lock
		t.Errorf("there are %d files, want %d", len(files), want)
	}
	for _, table := range tables() {
		if !strings.Contains(files[table.name+"/run=shared/"+fileName], head) {
			t.Errorf("%s is from another export than runs", table.name)
		}
	}
}

// A file system that ignores case gives two runs one folder, as the rename does here.
func TestAnotherRunIsNeverReplaced(t *testing.T) {
	dir := t.TempDir()
	add(t, dir, build(t, "first", study))
	if err := os.Rename(filepath.Join(dir, "runs/run=first"), filepath.Join(dir, "runs/run=second")); err != nil {
		t.Fatal(err)
	}
	before := contents(t, dir)
	err := Add(t.Context(), dir, build(t, "second", study))
	if err == nil || !strings.Contains(err.Error(), `holds the run "first"`) || !reflect.DeepEqual(contents(t, dir), before) {
		t.Errorf("got %v, or the folder changed", err)
	}
}

var awkwardIDs = []string{
	"007", "7", "NULL", "__HIVE_DEFAULT_PARTITION__", "2026-01-01", "..", "../up", `a\b:c*?[d]{e}`, "a=b/c=d", "a b", "a+b", "a%20b", "it's \"so\"",
	"é", "e\u0301", "end.", "x.parquet", strings.Repeat("語", 170), strings.Repeat("語", 169) + "x",
}

func TestPartitionNames(t *testing.T) {
	seen := map[string]bool{}
	for _, id := range awkwardIDs {
		name := partitionName(id)
		value := strings.TrimPrefix(name, "run=")
		decoded, err := url.PathUnescape(value)
		if seen[name] || len(name) > 200 || strings.ContainsAny(value, `/\:*?[]{}= "'+`) || strings.HasSuffix(name, ".") ||
			err != nil || !utf8.ValidString(decoded) || len(id) < 50 && decoded != id {
			t.Errorf("%q has the partition %q", id, name)
		}
		seen[name] = true
	}
}

func BenchmarkAdd(b *testing.B) {
	var lines strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&lines, `{"type":"individual","id":"i%d","kind":"program","operator":"op","parents":["c"]}`+"\n", i)
		fmt.Fprintf(&lines, `{"type":"fitness","target":"i%d","evaluator":{"name":"e","version":"1"},"scores":{"loss":%[1]d}}`+"\n", i)
	}
	dir, bundle := b.TempDir(), build(b, "r", study+lines.String())
	for b.Loop() {
		add(b, dir, bundle)
	}
}
