package evidence

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// lookAround bounds how much text on either side of a number can change its meaning.
const lookAround = 48

// Pieces of the patterns below.
const (
	dashes  = `(?:--|[-−–‐‑‒－])`
	markup  = `(?:[$*{}€£¥]|\\\$|\\(?:math|text)[a-z]*\{)*` // may stand between a sign and its digits
	gap     = `(?:[\s${}~]|\\[,;! ])*`
	raised  = `(?:(?:\^|\*\*)[{(]?\s*([-−+]?\d+)|([⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+))`
	grouper = `,|\{,\}|\\,|['’_\x{a0}\x{2009}\x{202f}]`
)

var prose = sync.OnceValue(func() (p struct {
	number, grouper, power, raised, dash, minus, command *regexp.Regexp
}) {
	// As much as could be one number, so that a part is never taken for the whole.
	p.number = regexp.MustCompile(`\.?\d+(?:(?:[.,·]|\{[.,]\})\d+|(?:` + grouper + `)\d{3,})*(?:\.?[eE][-−+]?\d+)?`)
	p.grouper = regexp.MustCompile(grouper)
	p.power = regexp.MustCompile(`^` + gap + `(?:[x×·⋅*]|\\times|\\cdot)` + gap + `10` + raised)
	p.raised = regexp.MustCompile(`^(?:\^[{(]?\s*[-−+]?\d|[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹])`)
	p.dash = regexp.MustCompile(markup + `(-*` + dashes + `|−\s+)` + markup + `$`)
	p.minus = regexp.MustCompile(`(?i)(\d\s+|false\s+|true\s+)?\b(?:minus|negative)\s+` + markup + `$`)
	p.command = regexp.MustCompile(`\\[a-zA-Z]+$`)
	return p
})

var superscripts = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("⁻", "-", "⁺", "+", "⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4",
		"⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")
})

// States reports whether a claim's text holds stated: a number complete with
// its sign and at the same precision, or other text as whole words.
func States(text, stated string) bool {
	want, err := parseDecimal(stated)
	if err != nil {
		return statesWords(text, stated)
	}
	for _, printed := range numbersIn(text) {
		if got, err := parseDecimal(printed); err == nil && got.equal(want) {
			return true
		}
	}
	return false
}

// numbersIn returns the numbers that prose states, in plain spelling.
func numbersIn(text string) (numbers []string) {
	p, done := prose(), 0
	for _, span := range p.number.FindAllStringIndex(text, -1) {
		start, end := span[0], span[1]
		if start < done {
			continue
		}
		if text[start] == '.' && strings.HasSuffix(text[:start], ".") { // an ellipsis
			start++
		}
		sign, ok := signBefore(text[max(0, start-lookAround):start])
		after := text[end:min(len(text), end+lookAround)]
		if !ok || p.raised.MatchString(after) {
			continue
		}
		number := p.grouper.ReplaceAllString(strings.ReplaceAll(text[start:end], "{.}", "."), ",")
		if len(number) > 1 && number[0] == '0' && isDigit(number[1]) { // from a date, or "10 000"
			continue
		}
		if m := p.power.FindStringSubmatch(after); m != nil {
			number = strings.ReplaceAll(number, ",", "_") + "e" + m[1] + superscripts().Replace(m[2])
			done = end + len(m[0])
		}
		// In "(0.81,0.85)" the comma can only part a list. In "4,2" it may not.
		parts := strings.Split(number, ",")
		if strings.Count(number, ".") != len(parts) {
			parts = []string{number}
		}
		parts[0] = sign + parts[0]
		numbers = append(numbers, parts...)
	}
	return numbers
}

// signBefore gives the sign of the digits that follow before. It is not ok if
// they belong to a name (v4.2, GPT-4, x_1) or are an exponent.
func signBefore(before string) (sign string, ok bool) {
	p := prose()
	if strings.HasSuffix(strings.TrimRight(before, "{(-−+"), "^") || endsInWord(strings.TrimRight(before, "_")) {
		return "", false
	}
	if m := p.minus.FindStringSubmatch(before); m != nil && m[1] == "" {
		return "-", true
	}
	m := p.dash.FindStringSubmatchIndex(before)
	if m == nil {
		return "", true
	}
	lead, dash := before[:m[0]], before[m[2]:m[3]]
	switch last := lastRune(lead); {
	case dash == "---": // LaTeX's em dash
		return "", true
	case unicode.IsDigit(last) || last == '%': // a range
		return "", true
	case endsInWord(lead):
		return "", false
	case strings.TrimSpace(dash) != dash && unicode.IsDigit(lastRune(strings.TrimSpace(lead))): // 5 − 4
		return "", true
	}
	return "-", true
}

// endsInWord reports whether what follows text would continue a word. A LaTeX
// command ends at a digit, and scripts without case put no spaces between words.
func endsInWord(text string) bool {
	return inWord(lastRune(text)) && !prose().command.MatchString(text)
}

func inWord(r rune) bool { return unicode.IsUpper(r) || unicode.IsLower(r) || unicode.IsDigit(r) }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

func statesWords(text, words string) bool {
	text, words = strings.ToLower(text), strings.ToLower(words)
	for from := 0; words != ""; {
		i := strings.Index(text[from:], words)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(words)
		next, _ := utf8.DecodeRuneInString(text[end:])
		if !inWord(lastRune(text[:start])) && !inWord(next) && !cutsNumber(text, start, end) {
			return true
		}
		from = start + 1
	}
	return false
}

var numberEdge = sync.OnceValue(func() (p struct{ before, after *regexp.Regexp }) {
	p.before = regexp.MustCompile(`(?:\d|(?:^|[^\pL.])\.|(?:^|[^\pL\d%-])[-−]\.?|\d[eE][-+]?)$`)
	p.after = regexp.MustCompile(`^(?:\.?\d|\.?[eE][-+]?\d)`)
	return p
})

// cutsNumber reports whether text[start:end] begins or ends inside a number,
// or leaves out its minus sign.
func cutsNumber(text string, start, end int) bool {
	p := numberEdge()
	const reach = 8
	if (isDigit(text[start]) || text[start] == '.') && p.before.MatchString(text[max(0, start-reach):start]) {
		return true
	}
	return (isDigit(text[end-1]) || text[end-1] == '.') && p.after.MatchString(text[end:min(len(text), end+reach)])
}
