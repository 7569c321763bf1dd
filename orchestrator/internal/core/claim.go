package core

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/claimwalk/claimwalk/provenance"
)

// A Verdict is what a definition learns of a claim. A claim that the verifier could not judge has only its ID.
type Verdict struct {
	ID      string             `json:"id"`
	Verdict provenance.Verdict `json:"verdict,omitzero"`
	Found   string             `json:"found,omitzero"`
	Reason  string             `json:"reason,omitzero"`
}

// Claims records claims in the short form, as one batch, unless the trace has
// them. A claim is known by all that it says and the versions that it cites.
func (r *Replay) Claims(claims ...provenance.Event) ([]Verdict, error) {
	verdicts := make([]Verdict, len(claims))
	var news []provenance.Event
	for i, e := range claims {
		if err := r.count("claims", maxCalls); err != nil {
			return nil, err
		}
		if e.Type = provenance.TypeClaim; e.ID != "" {
			return nil, r.Mistake("a claim is given its id; use the one that is returned")
		}
		if err := r.resolve(&e); err != nil {
			return nil, err
		}
		e.ID = r.occurrence(reserved + "claim/" + fingerprint(string(marshal(e)))[:12])
		if verdicts[i].ID = e.ID; !r.has(e.ID) {
			news = append(news, e)
		}
	}
	if len(news) > 0 {
		for i := range news {
			r.locate(&news[i])
		}
		if err := r.append(news, true); err != nil {
			return nil, err
		}
	}
	for i := range verdicts {
		v := &verdicts[i]
		if x := r.individuals[v.ID]; x != nil {
			r.keep(x)
		}
		// The verifier's verdict follows its binding at once.
		if s := r.bundle.Lookup(v.ID + "/evidence"); s != 0 && int(s) < r.bundle.Len() {
			if e := r.bundle.Event(s + 1); e.Type == provenance.TypeFitness && e.Evaluator.Name == provenance.Verifier {
				v.Verdict, v.Found, v.Reason = e.Verdict, e.Found.Text(), e.Reason
			}
		}
	}
	return verdicts, nil
}

// locate gives a claim its place in its source, and the source's maker as its own.
func (r *Replay) locate(e *provenance.Event) {
	if e.Source == nil || r.individuals[e.Source.Individual] == nil {
		return
	}
	source := r.individuals[e.Source.Individual]
	e.Operator = cmp.Or(e.Operator, source.operator)
	if e.Source.Line != 0 {
		return
	}
	content, _ := r.bytes(source) // without them the claim only lacks its line
	if before, _, ok := bytes.Cut(content, []byte(e.Text)); ok {
		e.Source.Line = bytes.Count(before, []byte("\n")) + 1
		e.Source.Column = utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	}
}

// Record records any other event once, and returns its id. The id is not a
// reserved one, so nothing that a definition records can steer the scheduler.
func (r *Replay) Record(e provenance.Event) (string, error) {
	if e.Type == provenance.TypeClaim {
		verdicts, err := r.Claims(e)
		if err != nil {
			return "", err
		}
		return verdicts[0].ID, nil
	}
	if err := r.count("records", maxCalls); err != nil {
		return "", err
	}
	if err := r.resolve(&e); err != nil {
		return "", err
	}
	if e.ID == "" {
		file, err := r.file("a record", e.File)
		if err != nil {
			return "", err
		}
		content := fingerprint(append(ids([]*individual{file}), string(marshal(e)))...)
		if e.ID = r.occurrence(fmt.Sprintf("%s-%s", e.Type, content[:12])); r.has(e.ID) {
			return e.ID, nil
		}
	}
	return e.ID, r.append([]provenance.Event{e}, false)
}

// append records a definition's own events as a batch apart, so that a refusal is laid at its line.
func (r *Replay) append(events []provenance.Event, ours bool) error {
	if r.dry {
		return nil
	}
	if err := r.fail(r.flush()); err != nil {
		return err
	}
	_, err := r.run.store.Record(events, provenance.RecordOptions{Name: "event", Base: r.run.Path("files"), Reserved: ours})
	if systemFault(err) {
		return r.fail(err)
	} else if err != nil {
		return r.Mistake("%v", err)
	}
	return r.fail(r.catchUp())
}

// resolve replaces each path in an event with the id of the version that is there.
func (r *Replay) resolve(e *provenance.Event) error {
	var err error
	cite := func(id, file *string) {
		if err == nil && *file != "" {
			var x *individual
			if x, err = r.file("the "+string(e.Type), *file); err == nil {
				*id, *file = x.id, ""
			}
		}
	}
	either := func(ref *string) {
		if file := *ref; filepath.IsLocal(file) && !r.has(file) && !strings.HasPrefix(file, reserved) && r.present(file) {
			cite(ref, &file)
		}
	}
	either(&e.Target)
	for _, refs := range [][]string{e.Parents, e.Children, e.Members, e.Targets} {
		for i := range refs {
			either(&refs[i])
		}
	}
	if e.Evaluator != nil {
		either(&e.Evaluator.Individual)
	}
	if e.Source != nil {
		either(&e.Source.Individual)
		cite(&e.Source.Individual, &e.Source.File)
	}
	for _, name := range slices.Sorted(maps.Keys(e.Values)) {
		v := e.Values[name]
		either(&v.Individual)
		cite(&v.Individual, &v.File)
		e.Values[name] = v
	}
	return err
}

// systemFault tells a failing disk from an event that was refused.
func systemFault(err error) bool {
	_, errno := errors.AsType[syscall.Errno](err)
	return errno && !missing(err)
}
