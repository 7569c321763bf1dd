package queries

import (
	"encoding/csv"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/claimwalk/claimwalk/provenance"
)

// A Table holds the rows of any one query, for code that prints them all alike.
// Its columns are the rows' JSON fields.
type Table struct {
	Remark string // why there are no rows, where that would puzzle

	rows reflect.Value
}

// NewTable returns the table of rows, which must be structs with JSON tags.
func NewTable[R any](rows []R) Table { return Table{rows: reflect.ValueOf(rows)} }

// Rows returns the slice that the table was made from.
func (t Table) Rows() any { return t.rows.Interface() }

// Len returns the number of rows.
func (t Table) Len() int { return t.rows.Len() }

// Row returns a pointer to a row.
func (t Table) Row(i int) any { return t.rows.Index(i).Addr().Interface() }

// Append returns the table with another's rows, of the same query, after its own. The zero Table is empty.
func (t Table) Append(more Table) Table {
	if !t.rows.IsValid() {
		return more
	}
	return Table{rows: reflect.AppendSlice(t.rows, more.rows)}
}

// Columns returns the names of the columns.
func (t Table) Columns() []string {
	var names []string
	for field := range t.rows.Type().Elem().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names = append(names, name)
	}
	return names
}

// Cells returns a row as text. A field that its JSON omits, or has as null, is empty.
func (t Table) Cells(i int) []string {
	row := t.rows.Index(i)
	cells := make([]string, row.NumField())
	for n := range cells {
		v := row.Field(n)
		if v.IsZero() && (v.Kind() == reflect.Pointer || strings.HasSuffix(row.Type().Field(n).Tag.Get("json"), "omitzero")) {
			continue
		}
		cells[n] = cell(reflect.Indirect(v).Interface())
	}
	return cells
}

func cell(v any) string {
	switch v := v.(type) {
	case Flags:
		return strings.Join(v, ", ")
	case []string:
		return strings.Join(v, ", ")
	case provenance.JSON:
		return string(v)
	case map[string]int:
		var parts []string
		for name, n := range v {
			parts = append(parts, name+" "+strconv.Itoa(n))
		}
		slices.Sort(parts)
		return strings.Join(parts, ", ")
	}
	if kind := reflect.TypeOf(v).Kind(); kind == reflect.Slice || kind == reflect.Struct {
		text, _ := json.Marshal(v, json.Deterministic(true), jsontext.AllowInvalidUTF8(true)) // rows hold nothing that JSON cannot
		return string(text)
	}
	return fmt.Sprint(v)
}

// WriteCSV writes the table with a header. No cell can act on a terminal or
// become a spreadsheet's formula: control characters are spelled as escapes,
// and text that starts like a formula gets a leading apostrophe.
func (t Table) WriteCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	if err := out.Write(t.Columns()); err != nil {
		return err
	}
	for i := range t.Len() {
		cells := t.Cells(i)
		for n := range cells {
			cells[n] = inert(cells[n])
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func inert(text string) string {
	var b strings.Builder
	start := strings.TrimLeftFunc(text, unicode.IsSpace)
	if start != "" && strings.ContainsAny(start[:1], "=+-@") && !jsontext.Value(start).IsValid() { // a negative number stays one
		b.WriteByte('\'')
	}
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
