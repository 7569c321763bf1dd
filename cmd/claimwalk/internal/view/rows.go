package view

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/claimwalk/claimwalk/cmd/claimwalk/internal/term"
	"github.com/claimwalk/claimwalk/queries"
)

// An Answer is a query's rows for one source.
type Answer struct {
	Source string
	queries.Table
}

// Catalogue lists the queries.
func Catalogue(w io.Writer) error {
	var rows [][]string
	for _, q := range queries.Catalogue() {
		rows = append(rows, []string{q.Name + when(q.TakesID, " ID"), q.Question})
	}
	p := newPage(w)
	p.Table([]string{"query", "question"}, rows)
	return p.Flush()
}

// JSONLines writes one JSON object a row.
func JSONLines(w io.Writer, t queries.Table) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	enc := jsontext.NewEncoder(buffered, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	for i := range t.Len() {
		if err := json.MarshalEncode(enc, t.Row(i)); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

// Table writes answers for a terminal: as trees where they are, and otherwise as one table.
func Table(w io.Writer, q queries.Query, answers []Answer) error {
	p := newPage(w)
	if q.Name != "why" && q.Name != "lineage" {
		if header, rows := brief(q, answers); len(rows) > 0 {
			p.Table(header, rows)
		} else {
			p.Text(0, "No rows.")
		}
		return p.Flush()
	}
	for _, a := range answers {
		if len(answers) > 1 {
			p.Whole(term.Bold, a.Source)
		}
		switch rows := a.Rows().(type) {
		case []queries.WhyRow:
			p.Tree(whyTree(rows[0]))
		case []queries.RelativeRow:
			p.Tree(lineageTree(rows))
		}
	}
	return p.Flush()
}

// Markdown writes answers as one GitHub-flavoured table, in which no cell is markup.
func Markdown(w io.Writer, q queries.Query, answers []Answer) error {
	header, rows := brief(q, answers)
	var specials []string
	for _, c := range "\\|`*_~[]<>&$" {
		specials = append(specials, string(c), `\`+string(c))
	}
	escape, out := strings.NewReplacer(specials...), bufio.NewWriter(w)
	fmt.Fprintf(out, "| %s |\n|%s\n", strings.Join(header, " | "), strings.Repeat("---|", len(header)))
	for _, row := range rows {
		for i, cell := range row {
			row[i] = escape.Replace(term.Line(cell))
		}
		fmt.Fprintf(out, "| %s |\n", strings.Join(row, " | "))
	}
	return out.Flush()
}

// brief picks the columns that a reader wants, less those that are empty in every row.
func brief(q queries.Query, answers []Answer) (header []string, rows [][]string) {
	columns := answers[0].Columns()
	header = append([]string{"in"}, q.Brief...)
	used := make([]bool, len(header))
	for _, a := range answers {
		for i := range a.Len() {
			cells, row := a.Cells(i), []string{when(len(answers) > 1, a.Source)}
			for _, name := range q.Brief {
				cell := cells[slices.Index(columns, name)]
				if name == "effective_parents" {
					index, _ := strconv.ParseFloat(cell, 64) // the row holds a float
					cell = strconv.FormatFloat(index, 'f', 2, 64)
				}
				row = append(row, cell)
			}
			for n, cell := range row {
				used[n] = used[n] || cell != ""
			}
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return q.Brief, nil
	}
	for i, row := range rows {
		rows[i] = pick(row, used)
	}
	return pick(header, used), rows
}

func pick(cells []string, wanted []bool) (picked []string) {
	for i, cell := range cells {
		if wanted[i] {
			picked = append(picked, cell)
		}
	}
	return picked
}
