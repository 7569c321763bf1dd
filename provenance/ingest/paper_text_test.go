package ingest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/claimwalk/claimwalk/provenance/ingest"
)

func spell(spans []ingest.PaperSpan) string {
	var text strings.Builder
	for _, s := range spans {
		if s.Style+s.Mark == "" {
			text.WriteString(s.Text)
		} else {
			fmt.Fprintf(&text, "<%s%s %s>", s.Style, s.Mark, s.Text)
		}
	}
	return strings.TrimSpace(text.String())
}

func TestReadPaperText(t *testing.T) {
	files := fstest.MapFS{
		"main.tex":  {Data: []byte("\\begin{document}\r\n\\section{Résumé}\\subsection{Loss}\r\nÉ \\textbf{0.43} is ``low'' for $p_\\text{max}^{2n} \\le x_i$.\r\n\\input{table}\\end{document}")},
		"table.tex": {Data: []byte(`\begin{tabular}{ll}\toprule a & 7 \\ \bottomrule\end{tabular}`)},
	}
	paper, err := ingest.ReadPaperText(files, "main.tex", []ingest.PaperMark{
		{ID: "loss", File: "main.tex", Line: 3, Column: 11, Length: 4},
		{ID: "cell", File: "table.tex", Line: 1, Column: 33, Length: 1},
		{ID: "nowhere", File: "main.tex", Line: 99, Column: 1, Length: 1},
	})
	if err != nil {
		t.Fatal(err)
	}
	text, rows := paper.Blocks[0], paper.Blocks[1].Rows
	if got, want := spell(text.Text), "É <loss 0.43> is “low” for p<sub max><sup 2n> ≤ x<sub i>."; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !slices.Equal(text.Headings, []string{"Résumé", "Loss"}) || !slices.Equal(paper.Files, []string{"main.tex", "table.tex"}) {
		t.Errorf("headings %q, files %q", text.Headings, paper.Files)
	}
	if len(rows) != 1 || spell(rows[0][1].Text) != "<cell 7>" {
		t.Errorf("the table is %+v", rows)
	}
}

func FuzzReadPaperText(f *testing.F) {
	f.Add(`$a^{b$ ^ $_\x`, 1, 2, 3)
	f.Add("\\begin{tabular}{l}\n$x^$ & \\\\", 2, -1, 1<<40)
	f.Fuzz(func(_ *testing.T, source string, line, column, length int) {
		for _, name := range []string{"p.tex", "p.md"} {
			marks := []ingest.PaperMark{{ID: "m", File: name, Line: line, Column: column, Length: length}}
			_, _ = ingest.ReadPaperText(fstest.MapFS{name: {Data: []byte(source)}}, name, marks) // it may refuse, but not panic
		}
	})
}
