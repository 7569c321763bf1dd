package page

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/claimwalk/claimwalk/queries"
)

// The bytes that are shown of a sentence, and of a line of a file.
const (
	longText = 2_000
	longLine = 300
)

// clip cuts the end off a text of more than most bytes.
func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	for most > 0 && !utf8.RuneStart(text[most]) {
		most--
	}
	return text[:most] + "…"
}

// clipStart cuts the start off it instead.
func clipStart(text string, most int) string {
	from := len(text) - most
	if from <= 0 {
		return text
	}
	for from < len(text) && !utf8.RuneStart(text[from]) {
		from++
	}
	return "…" + text[from:]
}

// grouped spells a count with commas.
func grouped(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// count gives "1 claim" or "2,000 claims".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return grouped(n) + " " + noun + "s"
}

// brief cuts a long value for a table's cell. It never rounds, so every digit shown is true.
func brief(value string) string {
	const most = 9
	mantissa, exponent := value, ""
	if _, err := strconv.ParseFloat(value, 64); err == nil {
		point, e := strings.IndexByte(value, '.'), strings.IndexAny(value, "eE")
		if point < 0 || point >= most-2 {
			return value
		}
		if e >= 0 {
			mantissa, exponent = value[:e], value[e:]
		}
	}
	if len(mantissa) <= most {
		return value
	}
	return clip(mantissa, most-2) + exponent
}

// onlyRepeatsFigures reports whether a claim's reason adds nothing to its stated and found values, as a table shows them.
func onlyRepeatsFigures(c queries.ClaimRow) bool {
	shown, _, cut := strings.Cut(brief(c.Found), "…")
	return c.Reason == "stated "+c.Stated+", but found "+c.Found && (!cut || !strings.HasPrefix(c.Stated, shown))
}
