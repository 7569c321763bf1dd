package evidence

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Table is a CSV or TSV document, less its title and blank rows.
type Table struct {
	Header []string
	Rows   []Row // Selector.Row n is Rows[n-1]

	separator    rune
	decimalComma bool                     // some cell, such as 0,85, shows that commas mark decimals
	index        map[int]map[string][]int // by column, the rows that hold each text
}

// A Row has its cells as they are spelled, which is what Selector.Where matches.
type Row struct {
	Line  int
	Cells []string
}

// Cell reads the cell at two indexes, from 0, as a selector would.
func (t *Table) Cell(row, column int) (Item, error) {
	r := t.Rows[row]
	if len(r.Cells) > len(t.Header) {
		return Item{}, fmt.Errorf("line %d has %d cells, but the header has %d", r.Line, len(r.Cells), len(t.Header))
	}
	item := Item{Text: r.cell(column), Line: r.Line}
	grouped := strings.Count(item.Text, ",") == 1 && !strings.Contains(item.Text, ".") && isNumber(item.Text) // 1,234
	switch {
	case t.decimalComma && (grouped || hasDecimalComma(item.Text)):
		item.Text = strings.Replace(item.Text, ",", ".", 1)
	case t.decimalComma && strings.Contains(item.Text, ".") && isNumber(strings.ReplaceAll(item.Text, ".", ",")),
		t.separator == ';' && grouped:
		item.kind = kindAmbiguous
	}
	return item, nil
}

// hasDecimalComma reports whether text is a number only if its comma is a decimal point.
func hasDecimalComma(text string) bool {
	return strings.Count(text, ",") == 1 && !isNumber(text) && isNumber(strings.Replace(text, ",", ".", 1))
}

func (r Row) cell(column int) string {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

// column finds a heading: as it is spelled, or else in another letter case.
func (t *Table) column(name string) (int, error) {
	name = strings.TrimSpace(name)
	i := position(len(t.Header), func(i int) bool { return t.Header[i] == name })
	if i == absent {
		i = position(len(t.Header), func(i int) bool { return strings.EqualFold(t.Header[i], name) })
	}
	switch i {
	case absent:
		return 0, fmt.Errorf("no such column %s; the header has %s", quote(name), quoteAll(t.Header))
	case repeated:
		return 0, fmt.Errorf("the header has the duplicate column %s", quote(name))
	}
	return i, nil
}

func (t *Table) selectColumn(s Selector) (Selection, error) {
	column, err := t.column(s.Column)
	if err != nil {
		return Selection{}, err
	}
	var out Selection
	var rows []int
	switch {
	case len(s.Where) > 0:
		if rows, err = t.where(s.Where); err != nil {
			return Selection{}, err
		}
		out.List, out.filtered = len(rows) > 1, true
	case s.Row > len(t.Rows), s.Row == -1 && len(t.Rows) == 0:
		return Selection{}, fmt.Errorf("there is no row %d; the table has %d", s.Row, len(t.Rows))
	case s.Row == -1:
		rows = []int{len(t.Rows) - 1}
	case s.Row > 0:
		rows = []int{s.Row - 1}
	default:
		out.List = true
		for row := range t.Rows {
			rows = append(rows, row)
		}
	}
	out.Items = make([]Item, len(rows))
	for i, row := range rows {
		if out.Items[i], err = t.Cell(row, column); err != nil {
			return Selection{}, err
		}
	}
	return out, nil
}

// where returns the rows that meet every condition, starting from the rarest.
func (t *Table) where(conditions map[string]string) ([]int, error) {
	var matches [][]int
	for _, name := range slices.Sorted(maps.Keys(conditions)) {
		column, err := t.column(name)
		if err != nil {
			return nil, err
		}
		rows := t.indexed(column)[strings.TrimSpace(conditions[name])]
		if len(rows) == 0 {
			return nil, fmt.Errorf("no row has %s in the column %s", quote(conditions[name]), quote(name))
		}
		matches = append(matches, rows)
	}
	slices.SortFunc(matches, func(a, b []int) int { return len(a) - len(b) })
	rows := slices.Clone(matches[0])
	for _, other := range matches[1:] {
		rows = slices.DeleteFunc(rows, func(row int) bool {
			_, found := slices.BinarySearch(other, row)
			return !found
		})
	}
	if len(rows) == 0 {
		return nil, errors.New("no row meets every condition of where")
	}
	return rows, nil
}

func (t *Table) indexed(column int) map[string][]int {
	if t.index[column] == nil {
		index := map[string][]int{}
		for i, row := range t.Rows {
			index[row.cell(column)] = append(index[row.cell(column)], i)
		}
		t.index[column] = index
	}
	return t.index[column]
}
