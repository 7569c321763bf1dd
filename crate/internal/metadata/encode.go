package metadata

import (
	"bufio"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/claimwalk/claimwalk/provenance"
)

// An encoder writes entities, one a line. A property with no value is left out.
// A write error stays in the bufio.Writer until it is flushed.
type encoder struct {
	w       *bufio.Writer
	started bool
}

func (e *encoder) raw(s string) { _, _ = e.w.WriteString(s) }

func (e *encoder) quote(s string) {
	quoted, _ := jsontext.AppendQuote(e.w.AvailableBuffer(), s) // the only error reports a replaced byte
	_, _ = e.w.Write(quoted)
}

// entity ends the entity before, and starts another.
func (e *encoder) entity(id string, types ...string) {
	if e.started {
		e.raw("},\n")
	}
	e.started = true
	e.raw(`{"@id": `)
	e.quote(id)
	e.list("@type", types, e.quote)
}

func (e *encoder) key(property string) {
	e.raw(`, "`)
	e.raw(property)
	e.raw(`": `)
}

// list writes one item alone, and several as an array.
func (e *encoder) list(property string, items []string, write func(string)) {
	if len(items) == 0 {
		return
	}
	e.key(property)
	if len(items) == 1 {
		write(items[0])
		return
	}
	e.raw("[")
	for i, item := range items {
		if i > 0 {
			e.raw(", ")
		}
		write(item)
	}
	e.raw("]")
}

func (e *encoder) text(property, text string) {
	if text != "" {
		e.key(property)
		e.quote(text)
	}
}

func (e *encoder) flag(property string, set bool) {
	if set {
		e.key(property)
		e.raw("true")
	}
}

// refs writes references, each once.
func (e *encoder) refs(property string, ids ...string) {
	seen := make(map[string]bool, len(ids))
	var unique []string
	for _, id := range ids {
		if id != "" && !seen[id] {
			seen[id] = true
			unique = append(unique, id)
		}
	}
	e.list(property, unique, func(id string) {
		e.raw(`{"@id": `)
		e.quote(id)
		e.raw("}")
	})
}

// value writes a JSON number, string or boolean as it is spelled. Anything else
// would be read as JSON-LD, so it becomes a string.
func (e *encoder) value(property string, v provenance.JSON) {
	switch jsontext.Value(v).Kind() {
	case '"', '0', 't', 'f':
		e.key(property)
		e.raw(string(v))
	default:
		e.text(property, string(v))
	}
}
