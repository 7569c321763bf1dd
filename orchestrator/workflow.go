package orchestrator

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/claimwalk/claimwalk/orchestrator/internal/builtin"
	"github.com/claimwalk/claimwalk/orchestrator/internal/core"
	"github.com/claimwalk/claimwalk/orchestrator/internal/script"
)

// Builtins lists the workflows that [Start] knows by name.
func Builtins() []string { return builtin.Names() }

const maxScript = 4 << 20

// load reads and checks a workflow, with the scripts that it nests.
func load(workflow string) (d core.Definition, meta script.Meta, err error) {
	d.Main = core.Script{Name: workflow + ".js"}
	beside := "" // a built-in nests only built-ins
	var isBuiltin bool
	if d.Main.Text, isBuiltin = builtin.Script(workflow); !isBuiltin {
		d.Main.Name, beside = filepath.Base(workflow), filepath.Dir(workflow)
		if d.Main.Text, err = readScript(workflow); err != nil {
			return d, meta, fmt.Errorf("%s: %w\nhint: WORKFLOW is a .js file, or a built-in (%s)", workflow, err, strings.Join(Builtins(), ", "))
		}
	}
	p, meta, err := compile(d.Main)
	if err != nil {
		return d, meta, err
	}
	d.Name, d.Description, d.Repair = meta.Name, meta.Description, meta.Repair

	tried := map[string]bool{}
	for _, n := range p.Nests() {
		if tried[n.Name] {
			continue
		}
		tried[n.Name] = true
		nested := core.Script{Name: n.Name, Text: findNested(beside, n.Name)}
		if nested.Text == nil {
			err = fmt.Errorf("%s:%d: there is no script %q beside this one\nhint: workflow('NAME') runs NAME.js, or a built-in", d.Main.Name, n.Line, n.Name)
		} else if _, _, err = compile(nested); err == nil {
			d.Nested = append(d.Nested, nested)
		}
		if err != nil && n.Line > 0 {
			return d, meta, err
		}
	}
	return d, meta, nil
}

func compile(s core.Script) (*script.Program, script.Meta, error) {
	p, err := script.Parse(s)
	if err != nil {
		return nil, script.Meta{}, err
	}
	meta, err := p.Meta()
	return p, meta, err
}

func readScript(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("this is not a file")
	case info.Size() > maxScript:
		return nil, fmt.Errorf("the script is over the limit of %d MiB", maxScript>>20)
	}
	return os.ReadFile(path)
}

// findNested looks beside the script, then from the current folder, then among the built-ins.
func findNested(beside, name string) []byte {
	if beside != "" {
		for _, path := range []string{filepath.Join(beside, name+".js"), filepath.Join(beside, name), name} {
			if text, err := readScript(path); err == nil {
				return text
			}
		}
	}
	text, _ := builtin.Script(name)
	return text
}
