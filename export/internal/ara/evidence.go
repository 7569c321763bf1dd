package ara

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/claimwalk/claimwalk/provenance"
)

// copyEvidence copies the bytes of each cited individual, if they are at hand.
func (w *writer) copyEvidence() error {
	copied := map[string]bool{}
	for _, s := range slices.Sorted(maps.Keys(w.cited)) {
		p := w.b.Event(s).Payload
		if p == nil {
			continue
		}
		src, err := w.b.OpenPayload(*p)
		if errors.Is(err, provenance.ErrRedacted) || errors.Is(err, provenance.ErrReferenced) || errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		name := "data/" + fileName(*p)
		if w.files[s] = name; !copied[name] {
			copied[name] = true
			err = w.file("evidence/"+name, func(out io.Writer) error {
				_, err := io.Copy(out, src)
				return err
			})
		}
		if err := cmp.Or(err, src.Close()); err != nil {
			return err
		}
	}
	return nil
}

// fileName returns a name that any system and any link can hold: the digest, and what is plain in the path's last step.
func fileName(p provenance.Payload) string {
	base := strings.Map(func(r rune) rune {
		if r == '.' || r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' {
			return r
		}
		return '-'
	}, strings.ToLower(path.Base(p.Path)))
	return strings.TrimRight(p.SHA256[:16]+"-"+base[max(0, len(base)-64):], ".-")
}

// link returns an individual's id, as a link to its file if it has one.
func (w *writer) link(s provenance.Seq, evidenceDir string) string {
	if name := w.files[s]; name != "" {
		return fmt.Sprintf("[%s](%s%s)", text(w.b.ID(s)), evidenceDir, name)
	}
	return text(w.b.ID(s))
}

func (w *writer) evidenceIndex(out io.Writer) {
	fmt.Fprint(out, "# Evidence Index\n\n| File | Source | Claims | Description |\n|------|--------|--------|-------------|\n")
	for _, s := range slices.Sorted(maps.Keys(w.cited)) {
		e := w.b.Event(s)
		description, source := e.Kind, ""
		if e.Payload != nil {
			description, source = description+", SHA-256 "+e.Payload.SHA256, e.Payload.Path
		}
		if w.files[s] == "" {
			description += "; its bytes are not here"
		}
		fmt.Fprintf(out, "| %s | %s | %s | %s |\n", w.link(s, ""), text(source), strings.Join(w.cited[s], ", "), text(description))
	}
}
