package view

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/claimwalk/claimwalk/cmd/claimwalk/internal/term"
	"github.com/claimwalk/claimwalk/provenance"
	"github.com/claimwalk/claimwalk/queries"
)

// An annotation is a workflow command of GitHub Actions that marks a place in a file.
type annotation struct {
	condition            string // makes it an error, if the audit fails on that
	file                 string
	line, column, length int
	message              string
}

// GitHub writes a review as workflow annotations: errors for what fails the audit, and warnings for the rest.
func GitHub(w io.Writer, r queries.Review, source string) error {
	var all []annotation
	for _, p := range r.Integrity.Problems {
		all = append(all, annotation{condition: "integrity", message: problemText(p)})
	}
	for _, c := range r.Claims {
		condition := string(c.Standing)
		if slices.Contains(r.Failures, string(c.Basis)) {
			condition = string(c.Basis)
		}
		if c.Standing != provenance.Supported || slices.Contains(r.Failures, condition) {
			message := standingText(c, audit{all: true}.brief)
			if c.Length == 0 { // else the annotation marks the very number
				message = c.ID + ": " + message + ": “" + term.Clip(c.Text, math.MaxInt) + "”"
			}
			all = append(all, annotation{condition, c.File, c.Line, c.Column, c.Length, message})
		}
	}
	for i, f := range r.Findings {
		// GitHub shows only a few annotations, and these come last and by the dozen.
		if rest := len(r.Findings) - i; f.Kind == "uncited-results" && rest > 1 && !slices.Contains(r.Failures, f.Kind) {
			all = append(all, annotation{condition: f.Kind, message: uncited(r.Findings[i:], r.UncitedFolders)})
			break
		}
		all = append(all, annotation{condition: f.Kind, file: f.File, line: f.Line, message: f.Message})
	}
	if slices.Contains(r.Failures, "no-claims") {
		all = append(all, annotation{condition: "no-claims", message: tally(r)})
	}

	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	out, paths := bufio.NewWriter(w), map[string]string{"": ""}
	for _, a := range all {
		if _, known := paths[a.file]; !known {
			paths[a.file] = checkoutPath(source, a.file)
		}
		level := "warning"
		if slices.Contains(r.Failures, a.condition) {
			level = "error"
		}
		properties := join(",", around("file=", property.Replace(term.Lines(paths[a.file])), ""), when(a.line > 0, fmt.Sprint("line=", a.line)),
			when(a.column > 0, fmt.Sprint("col=", a.column)), when(a.column > 0 && a.length > 0, fmt.Sprint("endColumn=", a.column+a.length-1)), "title="+a.condition)
		fmt.Fprintf(out, "::%s %s::%s\n", level, properties, data.Replace(term.Lines(a.message)))
	}
	fmt.Fprintf(out, "::notice title=claimwalk audit::%s\n", data.Replace(join(" ", when(!r.Damaged, tally(r)), outcome(r))))
	return out.Flush()
}

// checkoutPath respells a path of the trace from the repository's root, as
// GitHub needs it. The trace's paths start at the source or a folder above it.
func checkoutPath(source, file string) string {
	dir, errSource := filepath.Abs(source)
	root, errRoot := filepath.Abs(cmp.Or(os.Getenv("GITHUB_WORKSPACE"), "."))
	for errSource == nil && errRoot == nil {
		path, err := filepath.Rel(root, filepath.Join(dir, filepath.FromSlash(file)))
		if err != nil || !filepath.IsLocal(path) {
			break
		}
		if _, err := os.Stat(filepath.Join(root, path)); err == nil {
			return filepath.ToSlash(path)
		}
		if dir == filepath.Dir(dir) {
			break
		}
		dir = filepath.Dir(dir)
	}
	return file
}
