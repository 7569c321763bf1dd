// Package structure compares JSON and CSV documents by their values, so that
// white space, quoting, the order of keys or columns, and the spelling of a
// number do not count.
package structure

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/big"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// A Match says how alike two documents are.
type Match int

// The matches, weakest first.
const (
	Different Match = iota
	WithinTolerance
	Same
)

// A Tolerance is how far two numbers may lie apart. Either bound will do, and neither may be nil.
type Tolerance struct{ Abs, Rel *big.Rat }

// A step leads from a place to one inside it. Both documents share the numbering
// of places, so that a value costs the same however long its path is.
type step struct {
	from int
	key  string
}

// A document has the JSON text of the value at each place; for an object or array, its opening bracket.
type document map[int]string

type places struct {
	steps   []step
	numbers map[step]int
}

func (p *places) at(from int, key string) int {
	s := step{from, key}
	if p.numbers[s] == 0 {
		p.steps = append(p.steps, s)
		p.numbers[s] = len(p.steps)
	}
	return p.numbers[s]
}

func (p *places) pointer(place int) string {
	var keys []string
	for ; place != 0; place = p.steps[place-1].from {
		keys = append(keys, p.steps[place-1].key)
	}
	slices.Reverse(keys)
	if keys[0] == "0" && p.numbers[step{0, "1"}] == 0 { // the only value, not the first of several lines
		keys = keys[1:]
	}
	return "/" + strings.Join(keys, "/")
}

// Compare compares two documents, which are tables if their name or media type
// says so, and otherwise JSON or JSON Lines. It names the first value that
// differs, or says why they could not be compared.
func Compare(a, b []byte, name, media string, t Tolerance) (Match, string) {
	p := &places{numbers: map[step]int{}}
	read := p.readJSON
	if ext := strings.ToLower(path.Ext(name)); ext == ".csv" || strings.HasPrefix(media, "text/csv") {
		read = func(data []byte) (document, error) { return p.readTable(data, ',') }
	} else if ext == ".tsv" || strings.HasPrefix(media, "text/tab-separated-values") {
		read = func(data []byte) (document, error) { return p.readTable(data, '\t') }
	}
	bom := []byte("\ufeff")
	docA, errA := read(bytes.TrimPrefix(a, bom))
	docB, errB := read(bytes.TrimPrefix(b, bom))
	if errA != nil || errB != nil {
		return Different, "compared as bytes only"
	}
	match, detail := Same, ""
	for place := 1; place <= len(p.steps) && match != Different; place++ {
		if m := compareValues(docA[place], docB[place], t); m < match {
			match, detail = m, fmt.Sprintf("%s: %s, then %s", p.pointer(place), shown(docA[place]), shown(docB[place]))
		}
	}
	return match, detail
}

func shown(value string) string {
	switch value {
	case "":
		return "absent"
	case "{":
		return "an object"
	case "[":
		return "a list"
	}
	if short := fmt.Sprintf("%.40s", value); short != value {
		return short + "…"
	}
	return value
}

func compareValues(a, b string, t Tolerance) Match {
	if a == b {
		return Same
	}
	x, okX := Decimal(a)
	y, okY := Decimal(b)
	if !okX || !okY {
		return Different
	}
	gap := y.Abs(y.Sub(x, y))
	switch {
	case gap.Sign() == 0:
		return Same
	case gap.Cmp(t.Abs) <= 0 || gap.Cmp(x.Abs(x.Mul(x, t.Rel))) <= 0:
		return WithinTolerance
	}
	return Different
}

// Decimal reads a number exactly. It refuses one so long that arithmetic on it would be slow.
func Decimal(text string) (*big.Rat, bool) {
	const maxDigits = 2000
	mantissa, exponent, has := strings.Cut(strings.ToLower(text), "e")
	power, err := strconv.Atoi(exponent)
	if has && err != nil || len(mantissa) > maxDigits || power > maxDigits || power < -maxDigits || strings.Trim(mantissa, "+-.0123456789") != "" {
		return nil, false
	}
	return new(big.Rat).SetString(text)
}

// bareWords matches what Python writes for numbers that JSON lacks, and strings, in which those words are only text.
var bareWords = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?Infinity|NaN`) })

func (p *places) readJSON(data []byte) (document, error) {
	if bytes.Contains(data, []byte("NaN")) || bytes.Contains(data, []byte("Infinity")) {
		data = bareWords().ReplaceAllFunc(data, func(word []byte) []byte {
			if word[0] == '"' {
				return word
			}
			return fmt.Appendf(nil, `"\u0000%s"`, word)
		})
	}
	doc, open, key := document{}, []int{0}, ""
	for dec := jsontext.NewDecoder(bytes.NewReader(data)); ; {
		within, before := dec.StackIndex(dec.StackDepth())
		token, err := dec.ReadToken()
		if errors.Is(err, io.EOF) && len(doc) > 0 {
			return doc, nil
		} else if err != nil {
			return nil, err
		}
		kind, text := token.Kind(), token.String()
		switch {
		case kind == '}' || kind == ']':
			open = open[:len(open)-1]
			continue
		case within == '{' && before%2 == 0:
			key = text
			continue
		case within != '{':
			key = strconv.FormatInt(before, 10)
		}
		place := p.at(open[len(open)-1], key)
		switch kind {
		case '{', '[':
			open = append(open, place)
		case '"':
			text = strconv.Quote(text)
		}
		doc[place] = text
	}
}

// readTable reads the first row as the columns' names. The others are numbered from 1.
func (p *places) readTable(data []byte, separator rune) (document, error) {
	r := csv.NewReader(bytes.NewReader(data))
	r.Comma, r.LazyQuotes = separator, separator == '\t'
	rows, err := r.ReadAll()
	if err != nil || len(rows) == 0 {
		return nil, errors.New("not a table")
	}
	doc, columns, repeats := document{}, make([]int, len(rows[0])), map[string]int{}
	for i, name := range rows[0] {
		repeats[name]++
		if repeats[name] > 1 {
			name = fmt.Sprintf("%s\x00%d", name, repeats[name])
		}
		columns[i] = p.at(p.at(0, "0"), name)
		doc[columns[i]] = "["
	}
	for n, row := range rows[1:] {
		for i, cell := range row {
			// JSON's spelling of numbers keeps a code such as 007 apart from 7.
			if v := jsontext.Value(cell); v.Kind() == '0' && v.IsValid() {
				cell = strings.TrimSpace(cell)
			} else {
				cell = strconv.Quote(cell)
			}
			doc[p.at(columns[i], strconv.Itoa(n+1))] = cell
		}
	}
	return doc, nil
}
