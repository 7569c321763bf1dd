// Package quote finds where a secret text is repeated, whole or in part.
//
// It looks for the secret's lines and its quoted strings, also as JSON would
// escape them, in one pass over each text however many of them there are.
package quote

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	// Passages under shortest bytes turn up by chance. Those over longest are
	// cut in pieces, so that a part of a long line is found too.
	shortest = 12
	longest  = 48

	// A whole secret is looked for if it has at least this many bytes.
	shortestWhole = 4

	// Successive windows of a scan share this many bytes, so that no passage falls between them.
	overlap = 4 << 10

	filterBits = 24
)

// A Finder looks for one secret.
type Finder struct {
	whole    []byte
	passages map[string]bool
	lengths  map[[shortest]byte]uint64 // by its first bytes, a bit for each length that a passage has
	filter   []uint64                  // a bit for the hash of each passage's first 8 bytes
}

// New returns a Finder for secret.
func New(secret []byte) *Finder {
	f := &Finder{
		whole:    bytes.TrimSpace(secret),
		passages: map[string]bool{},
		lengths:  map[[shortest]byte]uint64{},
		filter:   make([]uint64, 1<<filterBits/64),
	}
	for line := range bytes.Lines(secret) {
		f.add(line)
		if escaped, err := jsontext.AppendQuote(nil, bytes.TrimSpace(line)); err == nil {
			f.add(escaped[1 : len(escaped)-1])
		}
		// Keys are left out: every file of the same kind has them.
		parts := bytes.Split(line, []byte(`"`))
		for i := 1; i+1 < len(parts); i += 2 {
			if !bytes.HasPrefix(bytes.TrimSpace(parts[i+1]), []byte(":")) {
				f.add(parts[i])
			}
		}
	}
	return f
}

func (f *Finder) add(passage []byte) {
	passage = bytes.TrimSpace(passage)
	for ; len(passage) >= shortest; passage = passage[min(longest, len(passage)):] {
		piece := passage[:min(longest, len(passage))]
		f.passages[string(piece)] = true
		f.lengths[[shortest]byte(piece)] |= 1 << len(piece)
		h := hash(piece)
		f.filter[h/64] |= 1 << (h % 64)
	}
}

func hash(text []byte) uint64 {
	return binary.LittleEndian.Uint64(text) * 0x9e3779b97f4a7c15 >> (64 - filterBits)
}

// Whole reports whether text holds all of the secret, white space at its ends aside.
func (f *Finder) Whole(text []byte) bool {
	return len(f.whole) >= shortestWhole && bytes.Contains(text, f.whole)
}

// Any reports whether text holds the secret or a passage of it.
func (f *Finder) Any(text []byte) bool {
	for rest := text; len(rest) >= shortest; rest = rest[1:] {
		if h := hash(rest); f.filter[h/64]&(1<<(h%64)) == 0 {
			continue
		}
		lengths := f.lengths[[shortest]byte(rest)]
		for n := shortest; n <= len(rest) && lengths>>n != 0; n++ {
			if lengths&(1<<n) != 0 && f.passages[string(rest[:n])] {
				return true
			}
		}
	}
	return f.Whole(text)
}

// Scan is Any for a text too large to hold. It reads r to its end.
func (f *Finder) Scan(r io.Reader) (found bool, err error) {
	window, kept := make([]byte, 32<<10), 0
	for {
		n, err := r.Read(window[kept:])
		text := window[:kept+n]
		found = found || f.Any(text)
		if errors.Is(err, io.EOF) {
			return found, nil
		} else if err != nil {
			return found, err
		}
		kept = copy(window, text[max(0, len(text)-overlap):])
	}
}
