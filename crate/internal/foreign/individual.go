package foreign

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strings"
	"unicode"

	"github.com/claimwalk/claimwalk/crate/internal/metadata"
	"github.com/claimwalk/claimwalk/provenance"
)

// individuals records each file and folder, whatever else an action used or
// made, and the metadata file. It returns how many described files are present.
func (r *reader) individuals(metadataName string, actions []*action) (present int, err error) {
	creators, used := map[*metadata.Entity]string{}, map[*metadata.Entity]bool{}
	for _, a := range actions {
		for _, e := range a.inputs {
			used[e] = true
		}
		for _, e := range a.outputs {
			used[e], creators[e] = true, cmp.Or(creators[e], r.ids[a.Entity])
		}
	}
	for _, e := range r.entities {
		data := e.IsFile() || e.Is("Dataset") && e != r.root
		if !used[e] && (!data || isAction(e) || metadata.IsDescriptor(e)) {
			continue
		}
		r.ids[e] = r.unique(e.ID)
		event := provenance.Event{Type: provenance.TypeIndividual, ID: r.ids[e], Kind: kind(e),
			Name: clip(cmp.Or(e.Text("name"), e.Text("alternateName"))), Operator: creators[e], External: creators[e] == ""}
		if name, ok := metadata.Locate(e.ID, r.files.Has); ok && (e.IsFile() || !e.Is("Dataset")) {
			if event.Payload, err = r.payload(name, e.Text("encodingFormat")); err != nil {
				return 0, err
			}
			present++
		} else if e.IsFile() && name != "" {
			r.skip(skippedAbsent, name)
		}
		if e.Is("PropertyValue") {
			event.Attrs = params([]*metadata.Entity{e})
		}
		r.Events = append(r.Events, event)
	}
	payload, err := r.payload(metadataName, "application/ld+json")
	if err != nil {
		return 0, err
	}
	r.Events = append(r.Events, provenance.Event{Type: provenance.TypeIndividual, ID: r.unique(metadataName + "@" + payload.SHA256[:12]),
		Kind: "metadata", External: true, Payload: payload})
	return present, nil
}

func kind(e *metadata.Entity) string {
	switch {
	case e.Is("ComputationalWorkflow"):
		return "workflow"
	case e.IsFile():
		return "file"
	case e.Is("Dataset", "Collection"):
		return "collection"
	case e.Is("PropertyValue"):
		return "value"
	}
	return "entity"
}

// payload hashes a file, without holding it.
func (r *reader) payload(name, media string) (*provenance.Payload, error) {
	f, err := r.files.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	hash := sha256.New()
	size, err := io.Copy(hash, f)
	if err != nil {
		return nil, err
	}
	p := &provenance.Payload{SHA256: hex.EncodeToString(hash.Sum(nil)), Size: &size}
	if !strings.ContainsAny(name, `\:`) && !strings.ContainsFunc(name, unicode.IsControl) { // else the id alone names it
		p.Path = name
	}
	if !metadata.Absolute(media) {
		p.Media = clip(media)
	}
	r.Payloads[p.SHA256] = name
	return p, nil
}
