package provenance

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// storedName is where a run keeps the bytes with a digest.
func storedName(sha256 string) string {
	return path.Join("payloads", sha256[:min(2, len(sha256))], sha256)
}

// leavesBundle reports whether a recorded path would leave the bundle on any system.
func leavesBundle(name string) bool {
	name = strings.ReplaceAll(name, `\`, "/")
	drive := len(name) > 2 && name[1:3] == ":/"
	return drive || strings.HasPrefix(name, "/") || slices.Contains(strings.Split(name, "/"), "..")
}

func (v *verification) paths() {
	var problems []Problem
	for _, p := range v.inventory.payloads {
		if leavesBundle(p.Path) {
			problems = append(problems, v.b.problemAt(p.seq, "the path %q of %q leaves the bundle", p.Path, p.ID))
		}
	}
	if v.b.dir != "" {
		problems = append(problems, v.links()...)
	}
	v.Add(verifyEscape, problems...)
}

// links finds what a run's record keeps outside its folder. Working files are no part of the record.
func (v *verification) links() (problems []Problem) {
	root, err := os.OpenRoot(v.b.dir)
	if err != nil {
		return []Problem{{Message: err.Error()}}
	}
	defer root.Close()
	// A folder that cannot be listed shows up as the payloads or manifests that cannot be read.
	_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		top, _, _ := strings.Cut(name, "/")
		switch {
		case err != nil:
		case !slices.Contains([]string{".", "trace.jsonl", "payloads", manifestFolder}, top):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && !entry.Type().IsRegular():
			if info, err := root.Stat(name); err != nil || !info.IsDir() && !info.Mode().IsRegular() {
				v.unsafe[name] = true
				problems = append(problems, Problem{Message: name + " is a link or a device that leads to no file inside the run"})
			}
		}
		return nil
	})
	return problems
}

// safe reports whether a file of the run may be opened.
func (v *verification) safe(name string) bool {
	for ; len(v.unsafe) > 0 && name != "."; name = path.Dir(name) {
		if v.unsafe[name] {
			return false
		}
	}
	return true
}

// A measure is what the store holds under a digest.
type measure struct {
	sha256 string
	size   int64
	err    error
}

func (v *verification) measure(digest string, buffer []byte) (m measure) {
	if !v.safe(storedName(digest)) {
		return measure{err: fs.ErrNotExist}
	}
	r, err := v.b.payloads.Open(digest)
	if err != nil {
		return measure{err: err}
	}
	defer r.Close()
	h := sha256.New()
	m.size, m.err = io.CopyBuffer(h, struct{ io.Reader }{r}, buffer) // a file's WriteTo would allocate its own
	m.sha256 = hex.EncodeToString(h.Sum(nil))
	return m
}

// payloads hashes each stored payload once, however many individuals name it.
func (v *verification) payloads() {
	var missing, damaged []Problem
	states, measures, buffer := map[string]int{}, map[string]measure{}, make([]byte, 256<<10)
	for _, p := range v.inventory.payloads {
		state := v.inventory.state(p, Seq(v.b.Len()))
		if states[state]++; state == stateRedacted {
			v.leftover(p)
		}
		if state != statePresent || v.b.payloads == nil {
			continue
		}
		m, ok := measures[p.SHA256]
		if !ok {
			m = v.measure(p.SHA256, buffer)
			measures[p.SHA256] = m
		}
		switch {
		case errors.Is(m.err, fs.ErrNotExist):
			missing = append(missing, v.b.problemAt(p.seq, "the bytes of %s are absent, and no redaction accounts for them", p))
		case m.err != nil:
			damaged = append(damaged, v.b.problemAt(p.seq, "the bytes of %s cannot be read: %v", p, m.err))
		case m.sha256 != p.SHA256:
			damaged = append(damaged, v.b.problemAt(p.seq, "the bytes of %s have changed: their SHA-256 is now %s", p, m.sha256))
		case p.Size != nil && *p.Size != m.size:
			damaged = append(damaged, v.b.problemAt(p.seq, "%s has %d bytes, but is recorded with %d", p, m.size, *p.Size))
		}
	}
	v.Add(verifyMissing, missing...)
	v.Add(verifyDamaged, damaged...)

	status, reason := checkPassed, counted(states[statePresent], "payload")
	if v.b.payloads == nil && states[statePresent] > 0 {
		status, reason = checkSkipped, "the source does not hold the bytes of its "+reason
	}
	for _, state := range []string{stateRedacted, stateReferenced} {
		if states[state] > 0 {
			reason += fmt.Sprintf("; %d %s, not checked", states[state], state)
		}
	}
	v.note(verifyMissing, status, reason)
	v.note(verifyDamaged, status, reason)
}

// leftover warns of a redaction that was recorded but not carried out.
func (v *verification) leftover(p listedPayload) {
	if v.b.dir == "" || v.b.payloads == nil || !v.safe(storedName(p.SHA256)) {
		return
	}
	if r, err := v.b.payloads.Open(p.SHA256); err == nil {
		_ = r.Close() // it was only opened
		v.warn(verifyMissing, v.b.problemAt(p.seq, "%s is redacted, but its bytes are still in the run; run `claimwalk redact` again", p))
	}
}
