package term

import (
	"slices"
	"strings"
)

const gutter = "  "

// Table writes rows under a header, and cuts nothing. If they are too wide, what
// all rows share is said once above, and the columns that still do not fit,
// counted from the right, go under each row.
func (p *Page) Table(header []string, rows [][]string) {
	widths, fit := p.measure(header, rows)
	if fit < len(header) && len(rows) == 1 {
		p.fields("", header, rows[0])
		return
	}
	if fit < len(header) && len(rows) > 2 {
		header, rows = p.hoist(header, rows)
		widths, fit = p.measure(header, rows)
	}
	p.put(p.paint(Bold, strings.TrimRight(p.aligned(header[:fit], widths), " ")))
	for _, row := range rows {
		p.put(p.aligned(row[:fit], widths))
		if line := gutter + pairs(header[fit:], row[fit:]); len(header)-fit > 2 && width(line) <= p.width && line != gutter {
			p.put(line)
		} else {
			p.fields(gutter, header[fit:], row[fit:])
		}
	}
}

// measure returns the columns' widths, and how many of them fit side by side.
func (p *Page) measure(header []string, rows [][]string) (widths []int, fit int) {
	widths = make([]int, len(header))
	for _, row := range append([][]string{header}, rows...) {
		for i, cell := range row {
			widths[i] = max(widths[i], width(Line(cell)))
		}
	}
	fit = 1
	for used := widths[0]; fit < len(widths) && used+len(gutter)+widths[fit] <= p.width; fit++ {
		used += len(gutter) + widths[fit]
	}
	return widths, fit
}

// hoist writes the columns, other than the first, that have one value throughout, and returns the rest.
func (p *Page) hoist(header []string, rows [][]string) ([]string, [][]string) {
	var names, values []string
	rest := make([][]string, 1+len(rows))
	for i, name := range header {
		if i > 0 && !slices.ContainsFunc(rows, func(row []string) bool { return row[i] != rows[0][i] }) {
			names, values = append(names, name), append(values, rows[0][i])
			continue
		}
		rest[0] = append(rest[0], name)
		for n, row := range rows {
			rest[n+1] = append(rest[n+1], row[i])
		}
	}
	if shared := pairs(names, values); shared != "" {
		p.Text(0, "In every row, "+shared)
	}
	return rest[0], rest[1:]
}

// pairs puts the cells that are not empty on one line, each after its name.
func pairs(names, cells []string) string {
	var parts []string
	for i, name := range names {
		if cells[i] != "" {
			parts = append(parts, name+": "+Line(cells[i]))
		}
	}
	return strings.Join(parts, "; ")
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
