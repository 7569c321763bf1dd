package metadata

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/claimwalk/claimwalk/crate/internal/container"
	"github.com/claimwalk/claimwalk/provenance"
)

// The rules that metadata can break.
const (
	RuleMetadata = "crate-metadata"
	RuleEscape   = "path-escape"
)

// A Review is what Check learns of a metadata file.
type Review struct {
	Document
	Readable bool
	Files    map[string]Described // by name in the crate; only those that exist
	Folders  map[string]bool      // the datasets that stand for whatever is in them
	Absent   map[string]bool      // the files that are described, and do not exist
	Problems []provenance.Problem
}

// Described is what the metadata says of a file's bytes. Either may be empty.
type Described struct{ SHA256, Size string }

// Check holds a metadata file to RO-Crate's MUSTs, and to the crate's files.
func Check(data []byte, files *container.Container) Review {
	c := checker{files: files, defined: map[string]bool{}, parts: map[string][]string{}, datasets: map[string]*Entity{}}
	c.Files, c.Folders, c.Absent = map[string]Described{}, map[string]bool{}, map[string]bool{}
	doc, err := Read(data, c.entity)
	c.Document = doc
	if syntax, ok := errors.AsType[*SyntaxError](err); ok {
		c.Problems = nil // what was read is not the whole graph
		c.fault(syntax.Line, "", "%s", syntax.Cause)
		return c.Review
	}
	c.Readable = true
	if !c.early() && !slices.ContainsFunc(doc.Contexts, func(iri string) bool { return strings.HasPrefix(iri, specIRI) }) {
		c.fault(1, "", "the @context does not refer to an RO-Crate context")
	}
	for _, ref := range c.refs {
		if !c.defined[Key(ref.to)] {
			c.fault(ref.line, ref.from, "the %s of %q refers to %q, which the metadata does not describe", ref.property, ref.from, ref.to)
		}
	}
	if root := c.root(); root != nil {
		c.checkRoot(root)
		c.checkParts(root)
	}
	return c.Review
}

type checker struct {
	Review
	files      *container.Container
	defined    map[string]bool     // by Key
	parts      map[string][]string // likewise
	datasets   map[string]*Entity  // likewise
	descriptor *Entity
	refs       []reference // to what was not defined yet
	data       []reference // from each file and folder
}

type reference struct {
	from, property, to string
	line               int
}

// fault notes a problem. Its line goes in the message, because a Problem's own line is the trace's.
func (c *checker) fault(line int, id, format string, args ...any) {
	message := fmt.Sprintf("%s:%d: %s", Name, max(line, 1), fmt.Sprintf(format, args...))
	c.Problems = append(c.Problems, provenance.Problem{Rule: RuleMetadata, ID: id, Message: message})
}

func (c *checker) entity(e *Entity) {
	key := Key(e.ID)
	switch {
	case e.ID == "":
		c.fault(e.Line, "", "an entity has no @id")
		return
	case e.Nested:
		c.fault(e.Line, e.ID, "%q is written inside another entity, but the graph must be flat", e.ID)
	case c.defined[key]:
		c.fault(e.Line, e.ID, "%q is described twice", e.ID)
	case len(e.Types) == 0:
		c.fault(e.Line, e.ID, "%q has no @type", e.ID)
	}
	c.defined[key] = true
	for _, v := range e.Values {
		if v.Ref && v.Property == "hasPart" {
			c.parts[key] = append(c.parts[key], Key(v.Text))
		}
		if v.Ref && !Absolute(v.Text) && !c.defined[Key(v.Text)] {
			c.refs = append(c.refs, reference{e.ID, v.Property, v.Text, e.Line})
		}
	}
	if e.Is("Dataset") {
		c.datasets[key] = e
	}
	if IsDescriptor(e) {
		c.descriptor = e
	} else {
		c.checkBytes(e)
	}
}

// IsDescriptor reports whether e stands for the metadata file itself.
func IsDescriptor(e *Entity) bool { return Path(e.ID) == Name || Path(e.ID) == LegacyName }

// checkBytes looks for the file or folder that an entity names, if it names one.
func (c *checker) checkBytes(e *Entity) {
	name, exists := Locate(e.ID, c.files.Has)
	if exists {
		c.Files[name] = Described{strings.ToLower(e.Text("sha256")), e.Text("contentSize")}
	}
	if name == "" || name == "." || !e.IsFile() && !e.Is("Dataset") {
		return
	}
	switch {
	case container.Escapes(name):
		c.fault(e.Line, e.ID, "%q leads out of the crate", e.ID)
		c.Problems[len(c.Problems)-1].Rule = RuleEscape
		return
	case !e.IsFile():
		if c.Folders[name] = true; !exists && !c.files.HasFolder(name) && !c.files.HasFolder(path.Clean(e.ID)) {
			c.fault(e.Line, e.ID, "the folder %s is described, but the crate does not have it", name)
		}
	case !exists:
		c.Absent[name] = true
		c.fault(e.Line, e.ID, "the file %s is described, but the crate does not have it", name)
	}
	c.data = append(c.data, reference{from: e.ID, line: e.Line})
}

// early reports whether the crate says that it follows RO-Crate 1.0 or 1.1, which allow an inline context.
func (c *checker) early() bool {
	return c.descriptor != nil && slices.ContainsFunc(c.descriptor.All("conformsTo"), func(v Value) bool {
		return strings.HasPrefix(v.Text, specIRI+"1.0") || strings.HasPrefix(v.Text, specIRI+"1.1")
	})
}

// root checks the descriptor, and returns the dataset that it is about.
func (c *checker) root() *Entity {
	d := c.descriptor
	if d == nil {
		c.fault(1, "", "no entity has the id %s, so nothing says which is the root", Name)
		return c.datasets[Key("./")]
	}
	if !d.Is("CreativeWork") {
		c.fault(d.Line, d.ID, "the descriptor is not a CreativeWork")
	}
	if !slices.ContainsFunc(d.All("conformsTo"), func(v Value) bool { return strings.HasPrefix(v.Text, specIRI) }) {
		c.fault(d.Line, d.ID, "the descriptor's conformsTo names no version of RO-Crate")
	}
	root := c.datasets[Key(d.Text("about"))]
	if root == nil {
		c.fault(d.Line, d.ID, "the descriptor is not about a Dataset")
	}
	return root
}

var isoDate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01])(T\d\d:\d\d(:\d\d([.,]\d+)?)?(Z|[+-]\d\d(:?\d\d)?)?)?)?)?$`)
})

func (c *checker) checkRoot(root *Entity) {
	for _, property := range []string{"name", "description", "datePublished", "license"} {
		if root.Text(property) == "" {
			c.fault(root.Line, root.ID, "the root has no %s", property)
		}
	}
	if date := root.Text("datePublished"); date != "" && !isoDate().MatchString(date) {
		c.fault(root.Line, root.ID, "the root's datePublished, %q, is not an ISO 8601 date", date)
	}
}

// checkParts demands that hasPart leads from the root to each file and folder.
func (c *checker) checkParts(root *Entity) {
	reached := map[string]bool{Key(root.ID): true}
	for queue := []string{Key(root.ID)}; len(queue) > 0; queue = queue[1:] {
		for _, part := range c.parts[queue[0]] {
			if !reached[part] {
				reached[part] = true
				queue = append(queue, part)
			}
		}
	}
	for _, d := range c.data {
		if !reached[Key(d.from)] && Path(d.from) != Preview {
			c.fault(d.line, d.from, "%q cannot be reached from the root through hasPart", d.from)
		}
	}
}
