package rdf

import (
	"bytes"

	"golang.org/x/text/transform"
)

// A nonFiniteQuoter puts quotes around the bare NaN, Infinity and -Infinity
// that Python writes in JSON, as rdflib does for such a double.
type nonFiniteQuoter struct{ inString, escaped bool }

func (q *nonFiniteQuoter) Reset() { *q = nonFiniteQuoter{} }

func (q *nonFiniteQuoter) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	const longest = len(`"-Infinity"`)
	for ; read < len(src); read++ {
		if len(dst)-written < longest {
			return written, read, transform.ErrShortDst
		}
		switch c := src[read]; {
		case q.escaped:
			q.escaped = false
		case c == '\\':
			q.escaped = true
		case c == '"':
			q.inString = !q.inString
		case !q.inString && (c == 'N' || c == 'I' || c == '-'):
			if len(src)-read < longest && !atEOF {
				return written, read, transform.ErrShortSrc
			}
			if word := nonFiniteAt(src[read:]); word != "" {
				written += copy(dst[written:], `"`+word+`"`)
				read += len(word) - 1
				continue
			}
		}
		dst[written] = src[read]
		written++
	}
	return written, read, nil
}

func nonFiniteAt(text []byte) string {
	for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
		if bytes.HasPrefix(text, []byte(word)) {
			return word
		}
	}
	return ""
}
