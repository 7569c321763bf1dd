// Package metadata writes, reads and checks ro-crate-metadata.json: flat JSON-LD
// in which each file, operator and claim is one entity.
package metadata

import (
	"net/url"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// The names that RO-Crate fixes.
const (
	Name       = "ro-crate-metadata.json"
	LegacyName = "ro-crate-metadata.jsonld"
	Preview    = "ro-crate-preview.html"

	specIRI = "https://w3id.org/ro/crate/"
)

// fileID returns the id of a file: its name as a URI reference.
func fileID(name string) string { return strings.ReplaceAll(url.PathEscape(name), "%2F", "/") }

// localID returns the id of an entity that is no file. Parts are joined by a
// character that is escaped within them, so different parts give different ids.
// The first is an event's id, or empty for what has none.
func localID(parts ...string) string {
	for i, part := range parts {
		parts[i] = fileID(part)
	}
	return "#" + strings.Join(parts, ";")
}

// Absolute reports whether an id is a URI with a scheme. A drive letter is no scheme.
func Absolute(id string) bool {
	scheme, _, ok := strings.Cut(id, ":")
	return ok && len(scheme) > 1 && !strings.ContainsAny(scheme, "/?#_ %\\")
}

// Path returns the path that an id names in the crate, or "" if it is not a path.
// The path may lead outside.
func Path(id string) string {
	if id == "" || id[0] == '#' || strings.HasPrefix(id, "_:") || Absolute(id) {
		return ""
	}
	if decoded, err := url.PathUnescape(id); err == nil {
		id = decoded
	}
	return norm.NFC.String(path.Clean(id))
}

// Key gives the same text for two spellings of an id, such as "./a%20b" and "a b".
func Key(id string) string {
	if name := Path(id); name != "" {
		return "./" + name
	}
	return id
}

// Locate returns the file that an id names, and whether has knows it. Some
// exporters leave a % in an id unescaped, so the id as it stands is tried too.
func Locate(id string, has func(name string) bool) (string, bool) {
	name := Path(id)
	if name == "" || has(name) {
		return name, name != ""
	}
	if literal := norm.NFC.String(path.Clean(id)); has(literal) {
		return literal, true
	}
	return name, false
}
