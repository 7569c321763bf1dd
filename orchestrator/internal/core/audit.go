package core

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/claimwalk/claimwalk/provenance"
)

// Files returns files/ as far as the replay has come, once it has made sure that the named paths are there.
func (r *Replay) Files(user string, names ...string) (fs.FS, error) {
	_, err := r.inputs(user, names...)
	return visibleFiles{r}, err
}

// visibleFiles hides what a later part of the workflow made in an earlier step.
type visibleFiles struct{ r *Replay }

func (v visibleFiles) Open(name string) (fs.File, error) {
	if _, err := v.Stat(name); err != nil {
		return nil, err
	}
	return v.r.root.FS().Open(name)
}

func (v visibleFiles) Stat(name string) (fs.FileInfo, error) {
	if !v.r.visible(name) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
	}
	return fs.Stat(v.r.root.FS(), name)
}

func (v visibleFiles) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(v.r.root.FS(), dir)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !v.r.visible(path.Join(dir, e.Name())) }), err
}

// Audit records what a reader made of a manuscript in [Replay.Files], once. Each
// file among the events becomes the run's own version of that path, so that the
// claims follow its lineage and its revisions. It returns the claims and the
// trace that holds them, which in a dry replay may be one apart from the run's.
func (r *Replay) Audit(manuscript string, events []provenance.Event) (*provenance.Trace, []provenance.Seq, error) {
	paper, err := r.file("the audit", manuscript)
	if err != nil {
		return nil, nil, err
	}
	versions := map[string]string{} // by the reader's id
	var claims []provenance.Event
	for _, e := range events {
		switch e.Type {
		case provenance.TypeIndividual:
			x, err := r.file("the audit", e.Payload.Path)
			if err != nil {
				return nil, nil, err
			}
			versions[e.ID] = x.id
		case provenance.TypeReport:
			r.remark(paper, e)
		default:
			claims = append(claims, citing(e, versions))
		}
	}

	// Identical claims are told apart only within one audit: a file that two drafts share makes its claims once.
	seen := r.seen
	r.seen = map[string]int{}
	verdicts, err := r.Claims(claims...)
	if r.seen = seen; err != nil {
		return nil, nil, err
	}
	for i, v := range verdicts { // a waived number that the replay reaches again is still waived
		if s := r.bundle.Lookup(v.ID); s != 0 && claims[i].Status == provenance.StatusDraft && r.bundle.Status(s) == provenance.StatusSuperseded {
			r.setStatus(v.ID, provenance.StatusDraft, "it is waived", nil)
		}
	}
	if err := r.fail(r.flush()); err != nil { // standing depends on what is waiting
		return nil, nil, err
	}
	var made []provenance.Seq
	for i, v := range verdicts {
		s := r.bundle.Lookup(v.ID)
		if s == 0 {
			return r.auditApart(events)
		}
		if claims[i].Status != provenance.StatusDraft {
			made = append(made, s)
		}
	}
	return r.bundle.Trace, made, nil
}

// auditApart verifies in memory the claims that a dry replay could not record.
func (r *Replay) auditApart(events []provenance.Event) (*provenance.Trace, []provenance.Seq, error) {
	b, err := provenance.Build(events, provenance.RecordOptions{Name: "the audit"})
	if err != nil {
		return nil, nil, r.Mistake("%v", err)
	}
	var made []provenance.Seq
	for c := range b.Claims() {
		if c.Final {
			made = append(made, c.Seq)
		}
	}
	return b.Trace, made, nil
}

// citing returns a copy of a claim that has no id, and cites other individuals.
func citing(e provenance.Event, ids map[string]string) provenance.Event {
	source, values := *e.Source, e.Values
	source.Individual = ids[source.Individual]
	e.ID, e.Source = "", &source
	if values != nil {
		e.Values = map[string]provenance.Value{}
	}
	for name, v := range values {
		v.Individual = ids[v.Individual]
		e.Values[name] = v
	}
	return e
}

// remark records a reader's report. It is about the file whose path opens it, or
// else about the manuscript, so that it lapses when that file is superseded.
func (r *Replay) remark(about *individual, e provenance.Event) {
	if end := strings.IndexAny(e.Text, " :"); end > 0 {
		if x := r.files[e.Text[:end]]; x != nil && r.reached[x.id] {
			about = x
		}
	}
	e.ID, e.Target = reserved+"audit/"+fingerprint(about.id, e.Kind, e.Text)[:16], about.id
	if !r.has(e.ID) {
		r.add(e)
	}
}
