// Package builtin holds the workflows that ship with claimwalk: each is a NAME.js in workflows/.
package builtin

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed workflows
var files embed.FS

// Script returns the text of a built-in workflow, if there is one of that name.
func Script(name string) ([]byte, bool) {
	text, err := files.ReadFile("workflows/" + name + ".js")
	return text, err == nil
}

// Names lists the built-in workflows.
func Names() (names []string) {
	scripts, _ := fs.Glob(files, "workflows/*.js") // the pattern is sound
	for _, script := range scripts {
		names = append(names, strings.TrimSuffix(path.Base(script), ".js"))
	}
	return names
}
