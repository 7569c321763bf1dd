package term

import (
	"slices"
	"strings"
)

const gutter = "  "

// Table writes rows under a header, and cuts nothing. The columns that do not
// fit, counted from the right, go on lines of their own under each row.
func (p *Page) Table(header []string, rows [][]string) {
	widths := make([]int, len(header))
	for _, row := range append([][]string{header}, rows...) {
		for i, cell := range row {
			widths[i] = max(widths[i], width(Line(cell)))
		}
	}
	fit, used := 1, widths[0]
	for ; fit < len(widths) && used+len(gutter)+widths[fit] <= p.width; fit++ {
		used += len(gutter) + widths[fit]
	}
	if len(rows) == 1 && fit < len(header) {
		p.fields("", header, rows[0])
		return
	}
	p.put(p.paint(Bold, strings.TrimRight(p.aligned(header[:fit], widths), " ")))
	for _, row := range rows {
		p.put(p.aligned(row[:fit], widths))
		p.fields(gutter, header[fit:], row[fit:])
	}
}

func (p *Page) aligned(cells []string, widths []int) string {
	var b strings.Builder
	for i, cell := range cells {
		cell = Line(cell)
		b.WriteString(p.paint(p.styles[cell], cell))
		if i < len(cells)-1 {
			b.WriteString(strings.Repeat(" ", widths[i]-width(cell)) + gutter)
		}
	}
	return b.String()
}

// fields writes each cell that is not empty after its name.
func (p *Page) fields(indent string, names, cells []string) {
	if len(names) == 0 {
		return
	}
	room := len(slices.MaxFunc(names, func(a, b string) int { return len(a) - len(b) })) + len(gutter)
	for i, name := range names {
		if cells[i] != "" {
			p.wrap(indent+p.paint(Faint, name)+strings.Repeat(" ", room-len(name)), indent+strings.Repeat(" ", room), cells[i])
		}
	}
}
