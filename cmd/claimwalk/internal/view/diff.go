package view

import (
	"cmp"
	"fmt"
	"io"

	"github.com/claimwalk/claimwalk/cmd/claimwalk/internal/term"
	"github.com/claimwalk/claimwalk/queries"
)

// Diff writes a comparison of two runs. Pairs with the same bytes are only counted.
func Diff(w io.Writer, d queries.Difference) error {
	p, counts := newPage(w), map[string]int{}
	var rows [][]string
	for _, r := range d.Rows {
		counts[r.Comparison]++
		if r.Comparison != "same-bytes" {
			rows = append(rows, []string{r.Comparison, cmp.Or(r.Path, r.ID), r.Detail})
		}
	}
	var parts []string
	for _, name := range []string{"same-bytes", "same-structure", "within-tolerance", "different", "only-a", "only-b"} {
		parts = append(parts, when(counts[name] > 0, fmt.Sprint(counts[name], " ", name)))
	}
	parts = append(parts, when(d.WithoutBytes > 0, fmt.Sprint(d.WithoutBytes, " recorded alike, with no bytes to compare")))
	p.Text(0, cmp.Or(join(", ", parts...), "Neither run has an individual")+".")
	if len(rows) > 0 {
		p.Blank()
		p.Table([]string{"comparison", "individual", "detail"}, rows)
	}
	if len(d.Changes) > 0 {
		p.Blank()
		p.Whole(term.Bold, "Changes")
	}
	for _, c := range d.Changes {
		p.Text(2, fmt.Sprintf("%s %s: %s → %s", c.What, c.Name, term.Clip(cmp.Or(c.A, "(none)"), 120), term.Clip(cmp.Or(c.B, "(none)"), 120)))
	}
	return p.Flush()
}
