package chain

import (
	"bytes"
	"io"

	"github.com/go-json-experiment/json"
)

// End returns where the last finished batch in the first size bytes of r ends.
//
// What follows that is an unfinished batch: sound lines that have "more", and
// then perhaps a cut line. A bad line that is not cut is damage, which End
// leaves before the end that it returns, for Scan to find.
func End(r io.ReaderAt, size int64) (int64, error) {
	var h Hasher
	end := size
	for end > 0 {
		raw, start, err := lineBefore(r, end)
		if err != nil || raw == nil {
			return end, err
		}
		prev, err := SumBefore(r, start)
		if err != nil {
			return 0, err
		}
		line := Trim(raw)
		if start == 0 {
			line = bytes.TrimPrefix(line, []byte(BOM))
		}
		switch {
		case len(line) == 0: // an editor's blank last line
		case h.Follows(prev, line):
			var flags struct {
				More bool `json:"more"`
			}
			if json.Unmarshal(line, &flags) != nil || !flags.More {
				return end, nil
			}
		case raw[len(raw)-1] == '\n' || overrun(&h, prev, line):
			return end, nil
		}
		end = start
	}
	return 0, nil
}

// overrun reports whether a last line is a sound one with something other than
// a newline after it. No cut makes that, so it must not pass for one.
func overrun(h *Hasher, prev, line []byte) bool {
	at := bytes.LastIndex(line, []byte(sumOpen))
	return at >= 0 && at+suffixLen < len(line) && h.Follows(prev, line[:at+suffixLen])
}

// lineBefore returns the line that ends at end, with its newline if it has one,
// and where it starts. A line that is too long is nil.
func lineBefore(r io.ReaderAt, end int64) ([]byte, int64, error) {
	for window := int64(1 << 10); window <= 4*MaxLine; window *= 4 {
		from := max(0, end-window)
		buf := make([]byte, end-from)
		if n, err := r.ReadAt(buf, from); n < len(buf) {
			return nil, 0, err
		}
		if at := bytes.LastIndexByte(buf[:len(buf)-1], '\n'); at >= 0 || from == 0 {
			return buf[at+1:], from + int64(at+1), nil
		}
	}
	return nil, 0, nil
}

// SumBefore returns the sum stored by the line that ends at end, or nil.
func SumBefore(r io.ReaderAt, end int64) ([]byte, error) {
	buf := make([]byte, min(end, int64(suffixLen+len("\r\n"))))
	if n, err := r.ReadAt(buf, end-int64(len(buf))); n < len(buf) {
		return nil, err
	}
	return Sum(Trim(buf)), nil
}
