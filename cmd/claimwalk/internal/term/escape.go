// Package term writes for a person at a terminal.
//
// Text from a trace is someone else's: it passes through Line or Lines, so that
// it cannot move the cursor, reorder what is shown or forge a line of ours.
package term

import (
	"strconv"
	"strings"
	"unicode"
)

// Line returns s with control characters, line ends among them, spelled as escapes.
func Line(s string) string { return escape(s, false) }

// Lines is Line for text whose newlines and tabs are meant.
func Lines(s string) string { return escape(s, true) }

func escape(s string, layout bool) string {
	unsafe := func(r rune) bool {
		if layout && (r == '\n' || r == '\t') {
			return false
		}
		return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}
	s = strings.ToValidUTF8(s, "\uFFFD")
	if !strings.ContainsFunc(s, unsafe) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if unsafe(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
