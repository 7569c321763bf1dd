package metadata

import (
	"bufio"
	"io"
	"strconv"
	"time"

	"github.com/claimwalk/claimwalk/provenance"
)

// A Crate is what its metadata describes.
type Crate struct {
	Trace *provenance.Trace
	Spec  Spec
	About About
	Date  time.Time
	// Undated says that Date is a stand-in, because the trace has no time.
	Undated bool

	Files []File
	// Stored gives the name of the file that has an individual's bytes.
	Stored map[provenance.Seq]string
}

// A File is one file of the crate.
type File struct {
	Name, Media, Description string
	// SHA256 is empty for a file that is written after the metadata, whose size is then unknown too.
	SHA256 string
	Size   int64
	// Owner is the individual that the file stands for, or 0 for a companion.
	Owner provenance.Seq
}

// Write writes the metadata of c.
func Write(w io.Writer, c Crate) error {
	g := &graph{encoder: encoder{w: bufio.NewWriterSize(w, 64<<10)}, Crate: c, t: c.Trace,
		owned: map[provenance.Seq]*File{}, inferred: map[provenance.Seq]bool{}, people: map[provenance.Seq]bool{}, shared: map[string]bool{}}
	for i := range c.Files {
		g.owned[c.Files[i].Owner] = &c.Files[i]
	}
	delete(g.owned, 0)
	for s := range g.t.All(provenance.TypeLineage) {
		if g.t.Event(s).Inferred {
			g.inferred[s] = true
		}
	}
	g.context()
	g.root()
	g.companions()
	for s := range g.t.All(entityTypes...) {
		if g.event(s); s%1024 == 0 { // stop early on a full disk
			if err := g.w.Flush(); err != nil {
				return err
			}
		}
	}
	for _, t := range terms {
		g.entity(termsIRI+t.local, "rdf:Property")
		g.text("name", t.name)
		g.text("rdfs:label", t.name)
		g.text("rdfs:comment", t.comment)
	}
	g.raw("}\n]}\n")
	return g.w.Flush()
}

// A graph writes the entities of one crate.
type graph struct {
	encoder
	Crate
	t        *provenance.Trace
	owned    map[provenance.Seq]*File
	inferred map[provenance.Seq]bool // lineage events
	people   map[provenance.Seq]bool // the streams of humans
	shared   map[string]bool         // the ids of the tools and archives written so far
}

func (g *graph) context() {
	g.raw(`{"@context": [`)
	g.quote(specIRI + g.Spec.Version + "/context")
	g.raw(", {")
	if g.Spec.Version == "1.1" { // later versions have the term
		g.raw("\n" + `  "sha256": "https://w3id.org/ro/terms/workflow-run#sha256",`)
	}
	for i, t := range terms {
		if i > 0 {
			g.raw(",")
		}
		g.raw("\n  \"" + t.name + `": "` + termsIRI + t.local + `"`)
	}
	g.raw("\n}], \"@graph\": [\n")
}

func (g *graph) root() {
	g.entity(Name, "CreativeWork")
	g.refs("about", "./")
	g.refs("conformsTo", specIRI+g.Spec.Version)

	params := parameters(localID("", "run"), g.t.Event(1).Params)
	g.entity("./", "Dataset")
	g.text("name", g.About.Name)
	g.text("description", g.About.Description)
	g.text("datePublished", g.Date.Format(time.RFC3339)) // in its own offset: in UTC the year might have five digits
	if g.Undated {
		g.text("disambiguatingDescription", "The trace records no time, so datePublished is a stand-in.")
	}
	g.text("identifier", g.About.Identifier)
	g.refs("license", g.About.licenseID())
	g.refs("author", g.About.authorIDs()...)
	g.refs("conformsTo", g.Spec.profileIRI())
	g.text("runId", g.t.RunID())
	g.text(sealedTerm, g.t.Head())
	g.text("currentStatus", string(g.t.Status(1)))
	g.refs("additionalProperty", parameterIDs(params)...)
	var parts, mentions []string
	for _, f := range g.Files {
		if f.Name != Preview {
			parts = append(parts, fileID(f.Name))
		}
	}
	for s := range g.t.All(entityTypes...) {
		if g.owned[s] == nil {
			mentions = append(mentions, g.id(s))
		}
	}
	g.refs("hasPart", parts...)
	g.refs("mentions", mentions...)

	types := []string{"CreativeWork"}
	if g.Spec.Version != "1.1" {
		types = append(types, "Profile")
	}
	g.entity(g.Spec.profileIRI(), types...)
	g.text("name", "Process Run Crate")
	g.text("version", g.Spec.Profile)
	g.About.write(&g.encoder)
	g.parameters(params)
}

func (g *graph) companions() {
	for _, f := range g.Files {
		if f.Owner != 0 {
			continue
		}
		if f.Name == Preview { // RO-Crate wants it to be no data entity
			g.entity(f.Name, "CreativeWork")
		} else {
			g.entity(fileID(f.Name), "File")
		}
		g.text("name", f.Name)
		g.text("description", f.Description)
		g.refs("about", "./")
		g.bytes(f)
	}
}

func (g *graph) bytes(f File) {
	g.text("encodingFormat", f.Media)
	if f.SHA256 != "" {
		g.text("contentSize", strconv.FormatInt(f.Size, 10))
		g.text("sha256", f.SHA256)
	}
}
