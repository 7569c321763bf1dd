package page

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/claimwalk/claimwalk/provenance"
	"github.com/claimwalk/claimwalk/queries"
)

// A heading is the top of the page: what the run is, and how far its record can be trusted.
type heading struct {
	About
	Integrity string
	Caveats   []string // what the tally alone would hide
	Version   string
}

func newHeading(d *data, about About) heading {
	r := d.Review
	h := heading{About: about, Version: provenance.Version}
	h.Name, h.Description = cmp.Or(about.Name, r.Name, r.Run, "A damaged run"), cmp.Or(about.Description, r.About)
	switch report := r.Integrity; {
	case !report.OK:
		h.Integrity = "Integrity failed"
	case !report.Chained:
		h.Integrity = "No hash chain to check"
	default:
		h.Integrity = count(report.Events, "event") + " verified"
	}
	if n := len(r.Integrity.Warnings); n > 0 {
		h.Integrity += ", " + count(n, "warning")
	}

	note := func(n int, text string) {
		if n > 0 {
			h.Caveats = append(h.Caveats, text)
		}
	}
	t := d.Tally
	note(t.Attested, fmt.Sprintf("Attested, and not recomputed: %s of the supported.", grouped(t.Attested)))
	note(t.Inferred, fmt.Sprintf("Bound to their evidence by inference: %s of the supported.", grouped(t.Inferred)))
	note(t.Numbers, "Statements without a number were not checked.")
	note(r.SetAside, fmt.Sprintf("%s more set aside.", grouped(r.SetAside)))
	var unfinished []string
	for _, status := range []string{"failed", "running", "skipped"} {
		if n := r.Operators[status]; n > 0 {
			unfinished = append(unfinished, grouped(n)+" "+status)
		}
	}
	operators := 0
	for _, n := range r.Operators {
		operators += n
	}
	note(len(unfinished), fmt.Sprintf("Of %s, %s.", count(operators, "operator"), strings.Join(unfinished, ", ")))
	for _, w := range r.Integrity.Warnings {
		if w.Rule == "verdict" {
			note(1, "Warning: "+strings.TrimSuffix(w.Message, ".")+".")
			break
		}
	}
	return h
}

// A tally counts every final claim, whether or not the page has room for it.
type tally struct {
	Total, Supported   int
	Attested, Inferred int // of the supported ones
	Numbers            int // those that are numbers in a paper
	Shares             []share
}

// A share is the claims of one standing, and their stretch of the bar, in percent.
type share struct {
	Standing     provenance.Standing
	Count        int
	Start, Width string
}

func newTally(claims []queries.ClaimRow) tally {
	t, counts := tally{Total: len(claims)}, map[provenance.Standing]int{}
	for _, c := range claims {
		counts[c.Standing]++
		if c.Length > 0 {
			t.Numbers++
		}
		if c.Basis == provenance.Attested {
			t.Attested++
		}
		if c.Inferred && c.Standing == provenance.Supported {
			t.Inferred++
		}
	}
	t.Supported = counts[provenance.Supported]
	// One contradicted claim among thousands must still show on the bar.
	weight := func(n int) int { return max(n, t.Total/50) }
	whole, before := 0, 0
	for _, n := range counts {
		whole += weight(n)
	}
	percent := func(n int) string { return fmt.Sprintf("%.2f%%", 100*float64(n)/float64(whole)) }
	for _, s := range provenance.Standings() {
		if n := counts[s]; n > 0 {
			t.Shares = append(t.Shares, share{s, n, percent(before), percent(weight(n))})
			before += weight(n)
		}
	}
	return t
}
