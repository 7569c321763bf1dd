package native

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"time"
	"unicode"
)

// ID makes an id of a producer's own, percent-encoding what a trace forbids.
// It leaves room for the prefixes of the events that belong to it.
func ID(native string) string {
	const longest = 400
	var b strings.Builder
	for i, r := range native {
		if unicode.IsControl(r) || i == 0 && (r == '#' || strings.HasPrefix(native, "claimwalk/")) {
			for _, c := range []byte(string(r)) {
				fmt.Fprintf(&b, "%%%02X", c)
			}
		} else {
			b.WriteRune(r)
		}
	}
	if id := b.String(); len(id) <= longest {
		return id
	}
	return strings.ToValidUTF8(b.String()[:longest-13], "") + "~" + Digest([]byte(native))
}

// Digest is the short SHA-256 that goes into ids.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:6])
}

// Clip shortens text to at most n characters. The whole of it stays in the payload.
func Clip(text string, n int) string {
	text = strings.TrimSpace(text)
	count := 0
	for i := range text {
		if count++; count > n {
			return text[:i] + "…"
		}
	}
	return text
}

// Headline returns the start of a text on one line, as a name.
func Headline(text string) string {
	return strings.Join(strings.Fields(Clip(text, 300)), " ")
}

// Count spells a number with its noun: "1 run", "5 runs".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Some spells the first few of a list: "a, b, c and 4 more".
func Some(names []string) string {
	const shown = 3
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// Words splits a name into its lower-case runs of letters.
func Words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
}

// IsTime reports whether a text is a time that a trace takes: RFC 3339, with an offset.
func IsTime(text string) bool {
	const shortest = len("2006-01-02T15:04:05Z")
	// Go alone would also take an hour of one digit and a decimal comma.
	return len(text) >= shortest && text[13] == ':' && text[19] != ',' && new(time.Time).UnmarshalText([]byte(text)) == nil
}

// compareNaturally orders names with their runs of digits as numbers.
func compareNaturally(a, b string) int {
	const digits = "0123456789"
	for x, y := a, b; x != "" && y != ""; {
		i, j := len(x)-len(strings.TrimLeft(x, digits)), len(y)-len(strings.TrimLeft(y, digits))
		if i == 0 || j == 0 {
			i, j = 1, 1
		}
		m, n := strings.TrimLeft(x[:i], "0"), strings.TrimLeft(y[:j], "0")
		if c := cmp.Or(cmp.Compare(len(m), len(n)), cmp.Compare(m, n)); c != 0 {
			return c
		}
		x, y = x[i:], y[j:]
	}
	return cmp.Compare(a, b)
}
