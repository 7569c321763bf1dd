// Package sensitive spots text that its owner may not mean to publish:
// credentials, and paths that name a home folder. It is a reminder, not a proof.
package sensitive

import (
	"bytes"
	"regexp"
	"sync"
)

// A Finding is the first place where a file has one kind of text. It never holds the text.
type Finding struct {
	Kind string
	Line int
}

// A sign is a fixed text that is quick to find, and what must surround it.
type sign struct {
	kind   string
	anchor []byte
	before *regexp.Regexp // nil for anything
	after  *regexp.Regexp
}

// reach is how far to either side of its anchor a sign looks.
const reach = 96

var signs = sync.OnceValue(func() []sign {
	const (
		wordStart = `(^|[^\w-]|\\[nt])$`
		pathStart = `(^|[^\w.~-]|\\[nt])$`
		assigned  = `\\?["']?\s?[:=]\s?\\?["']?[\w/+@!#-]*(\d[A-Za-z]|[A-Za-z]\d)[\w/+@!#-]{4}`
	)
	var all []sign
	for _, s := range [][4]string{
		{"a private key", "PRIVATE KEY-----", `BEGIN [A-Z ]*$`, ``},
		{"a private key", "PRIVATE+KEY+", ``, `\S+\+[0-9a-f]{8}\+`},
		{"an AWS access key", "AKIA", wordStart, `[0-9A-Z]{16}\b`},
		{"a GitHub token", "gh", wordStart, `[pousr]_\w{30}`},
		{"a GitHub token", "github_pat_", ``, `\w{30}`},
		{"a GitLab token", "glpat-", ``, `[\w-]{20}`},
		{"a Hugging Face token", "hf_", wordStart, `[A-Za-z0-9]{30}`},
		{"a Slack token", "xox", wordStart, `[abprs]-[\w-]{16}`},
		{"an API key", "sk-", wordStart, `(ant-|proj-|or-)[\w-]{20}|[A-Za-z0-9]{20}`},
		{"an API key", "AIza", wordStart, `[\w-]{35}`},
		{"a bearer token", "Bearer ", ``, `[\w.~+/-]{20}`},
		{"a password in a URL", "://", ``, `[^\s/:@"]+:[^\s/@"$]+@`},
		{"a password or key", "KEY", `(API|ACCESS|SECRET)_?$`, assigned},
		{"a password or key", "_key", `(api|access|secret)$`, assigned},
		{"a password or key", "TOKEN", ``, assigned},
		{"a password or key", "SECRET", ``, assigned},
		{"a password or key", "PASSWORD", ``, assigned},
		{"a password or key", "word", `[Pp]ass$`, assigned},
		{"a home path", "/home/", pathStart, `\w`},
		{"a home path", "/Users/", pathStart, `\w`},
		{"a home path", `\Users\`, `:\\?$`, `\\?\w`},
	} {
		next := sign{kind: s[0], anchor: []byte(s[1]), after: regexp.MustCompile(`^(` + s[3] + `)`)}
		if s[2] != "" {
			next.before = regexp.MustCompile(s[2])
		}
		all = append(all, next)
	}
	return all
})

// A Scanner searches the bytes that are written to it. Its zero value is ready.
type Scanner struct {
	window   []byte // the last bytes searched, then those not searched yet
	searched int
	lines    int // line ends before the window
	found    []Finding
}

// Write searches p, but for an end that the next bytes could complete.
func (s *Scanner) Write(p []byte) (int, error) {
	const piece = 64 << 10
	for rest := p; len(rest) > 0; rest = rest[min(piece, len(rest)):] {
		s.window = append(s.window, rest[:min(piece, len(rest))]...)
		if len(s.window) < piece {
			continue
		}
		end := len(s.window) - 2*reach
		s.search(end)
		s.lines += bytes.Count(s.window[:end-reach], []byte("\n"))
		s.window, s.searched = append(s.window[:0], s.window[end-reach:]...), reach
	}
	return len(p), nil
}

// Finish returns what was found, and readies the scanner for another file.
func (s *Scanner) Finish() []Finding {
	s.search(len(s.window))
	found := s.found
	*s = Scanner{window: s.window[:0]}
	return found
}

// search tries each anchor that starts before end.
func (s *Scanner) search(end int) {
	for _, sign := range signs() {
		for at := s.searched; !s.has(sign.kind); at++ {
			i := bytes.Index(s.window[at:], sign.anchor)
			if at += i; i < 0 || at >= end {
				break
			}
			past := at + len(sign.anchor)
			if sign.after.Match(s.window[past:min(past+reach, len(s.window))]) &&
				(sign.before == nil || sign.before.Match(s.window[max(0, at-reach):at])) {
				s.found = append(s.found, Finding{sign.kind, 1 + s.lines + bytes.Count(s.window[:at], []byte("\n"))})
			}
		}
	}
}

func (s *Scanner) has(kind string) bool {
	for _, f := range s.found {
		if f.Kind == kind {
			return true
		}
	}
	return false
}
