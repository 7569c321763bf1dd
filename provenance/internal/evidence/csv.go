package evidence

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// sampleRows is how many rows decide the separator and the header.
const sampleRows = 100

// parseTable takes the separator that gives the most rows of one width, and
// as the header the first row of that width, which passes over a title.
func parseTable(text string) (*Table, error) {
	text = strings.ReplaceAll(text, "\r", "\n")
	t, width, best := &Table{separator: ',', index: map[int]map[string][]int{}}, 1, 0
	for _, separator := range "\t;," { // on a tie, the commas are likelier to be text or decimal marks
		sample, _ := readRows(text, separator, sampleRows, true) // the full read below reports errors
		if w, n := usualWidth(sample); n > best {
			t.separator, width, best = separator, w, n
		}
	}
	rows, err := readRows(text, t.separator, -1, false)
	if errors.Is(err, csv.ErrBareQuote) || errors.Is(err, csv.ErrQuote) {
		// A stray quote is text, unless it could have swallowed the rows after it.
		if lenient, _ := readRows(text, t.separator, -1, true); len(lenient) == countRows(text, t.separator) {
			rows, err = lenient, nil
		}
	}
	if err != nil {
		return nil, fmt.Errorf("it is not a valid table: %w", err)
	}
	header := slices.IndexFunc(rows, func(r Row) bool { return len(r.Cells) >= width })
	if header < 0 {
		return nil, errors.New("the file is empty")
	}
	t.Header, t.Rows = rows[header].Cells, rows[header+1:]
	t.decimalComma = t.separator != ',' && slices.ContainsFunc(t.Rows, func(r Row) bool {
		return slices.ContainsFunc(r.Cells, hasDecimalComma)
	})
	return t, nil
}

// usualWidth returns the commonest number of cells above one, and how many rows
// have it. A single row, such as a title with a comma, does not make a longer file a table.
func usualWidth(rows []Row) (width, n int) {
	counts := map[int]int{}
	for _, r := range rows {
		w := len(r.Cells)
		if counts[w]++; w > 1 && counts[w] > n {
			width, n = w, counts[w]
		}
	}
	if n == 1 && len(rows) > 2 && counts[1] == len(rows)-1 && len(rows[0].Cells) == 1 {
		return 1, 0
	}
	return width, n
}

// readRows returns up to limit rows that are not blank, less padding and empty last cells.
func readRows(text string, separator rune, limit int, lazyQuotes bool) (rows []Row, err error) {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = separator, -1, lazyQuotes, separator != '\t'
	for len(rows) != limit {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return rows, err
		}
		used := 0
		for i := range cells {
			if cells[i] = strings.TrimSpace(cells[i]); cells[i] != "" {
				used = i + 1
			}
		}
		if line, _ := r.FieldPos(0); used > 0 {
			rows = append(rows, Row{Line: line, Cells: cells[:used]})
		}
	}
	return rows, nil
}

// countRows counts the lines that are not blank rows.
func countRows(text string, separator rune) (n int) {
	for line := range strings.Lines(text) {
		if strings.Trim(line, " \t\n"+string(separator)) != "" {
			n++
		}
	}
	return n
}
