package parquet

import (
	"iter"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/claimwalk/claimwalk/provenance"
)

// A Record is the columns that every table of events starts with.
// In all tables, a zero value in an optional column is written as NULL.
type Record struct {
	RunID  string     `parquet:"run_id,dict"`
	Seq    int64      `parquet:"seq"`
	ID     string     `parquet:"id"`
	Time   *time.Time `parquet:"time,timestamp(microsecond)"` // Spark refuses nanoseconds
	Stream string     `parquet:"stream,optional,dict"`
	Attrs  string     `parquet:"attrs,optional"`
}

func record(t *provenance.Trace, e *provenance.Event) Record {
	return Record{t.RunID(), int64(e.Seq), t.ID(e.Seq), timestamp(e.Time), ref(t, e.Seq, provenance.RoleStream), string(e.Attrs)}
}

// each makes a table that has one row for each event of a type.
func each[Row any](typ provenance.Type, row func(*provenance.Trace, *provenance.Event) Row) func(*provenance.Bundle) iter.Seq[Row] {
	return func(b *provenance.Bundle) iter.Seq[Row] {
		return func(yield func(Row) bool) {
			var e provenance.Event
			for seq := range b.All(typ) {
				if e = b.Event(seq); !yield(row(b.Trace, &e)) {
					return
				}
			}
		}
	}
}

// ref returns the id of what an event names in a role. The event itself may
// have spelled it "#7", which would not join.
func ref(t *provenance.Trace, seq provenance.Seq, role provenance.Role) string {
	return t.ID(t.Ref(seq, role))
}

func refs(t *provenance.Trace, seq provenance.Seq, role provenance.Role) []string {
	var ids []string
	for to := range t.Refs(seq, role) {
		ids = append(ids, t.ID(to))
	}
	return ids
}

func timestamp(text string) *time.Time {
	t, err := time.Parse(time.RFC3339, strings.ToUpper(text))
	if err != nil {
		return nil
	}
	return &t
}

// float returns the nearest double, NaN and the infinities included, or nil for no number.
func float(n provenance.Number) *float64 {
	if n == "" {
		return nil
	}
	f, _ := n.Float()
	return &f
}

// jsonText spells a part of an event as JSON again, or gives "" if it is empty.
func jsonText[T any](v T, size int) string {
	if size == 0 {
		return ""
	}
	text, _ := json.Marshal(v, json.Deterministic(true)) // it was decoded from JSON
	return string(text)
}

// orZero returns what p points at, or the zero value.
func orZero[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}
