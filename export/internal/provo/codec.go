package provo

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/claimwalk/claimwalk/export/internal/rdf"
	"github.com/claimwalk/claimwalk/provenance"
)

// A direction moves fields either into the statements about one node, or out of them.
// Methods that return a value return the one given when writing, and the one found when reading.
type direction interface {
	reading() bool
	moved() int // the number of statements so far
	fail(err error)

	literal(property string, t rdf.Term) rdf.Term
	empty(field string, isEmpty bool) bool // tells [] and {} from an absent field
	ref(property string, ref *string)
	list(l list, refs *[]string)
	parts(p part, keys []string, each func(c codec, key string))
}

// A codec gives a direction the types of an event's fields.
type codec struct{ direction }

func (c codec) text(property string, s *string) {
	if *s != "" || c.reading() {
		*s = c.literal(property, rdf.String(*s)).Text
	}
}

func (c codec) optionalText(property string, s **string) {
	var t rdf.Term
	if *s != nil {
		t = rdf.String(**s)
	}
	if t = c.literal(property, t); t != (rdf.Term{}) {
		*s = new(t.Text)
	}
}

func (c codec) flag(property string, b *bool) {
	if *b || c.reading() {
		text := c.literal(property, rdf.True()).Text
		*b = text == "true" || text == "1"
	}
}

func (c codec) count(property string, n *int) { nonzero(c, property, n) }

func nonzero[T int | int64](c codec, property string, n *T) {
	var p *T
	if *n != 0 {
		p = n
	}
	if integer(c, property, &p); p != nil {
		*n = *p
	}
}

func integer[T int | int64](c codec, property string, n **T) {
	var t rdf.Term
	if *n != nil {
		t = rdf.Integer(int64(**n))
	}
	if t = c.literal(property, t); t == (rdf.Term{}) {
		return
	}
	parsed, err := strconv.ParseInt(t.Text, 10, 64)
	if err != nil {
		c.fail(fmt.Errorf("its %s is %q, which is not a whole number", property, t.Text))
	}
	*n = new(T(parsed))
}

// json moves free JSON as a plain string: tools rewrite the numbers of an rdf:JSON literal.
func (c codec) json(property string, j *provenance.JSON) {
	text := string(*j)
	if c.text(property, &text); text == "" || !c.reading() {
		return
	}
	value := jsontext.Value(text)
	if !value.IsValid() {
		c.fail(fmt.Errorf("its %s is not valid JSON", property))
	}
	*j = provenance.JSON(value)
}

// textOrJSON moves a JSON string as its text, so that it can be queried, and any other value as JSON.
func (c codec) textOrJSON(asText, asJSON string, j *provenance.JSON) {
	var text *string
	if jsontext.Value(*j).Kind() == '"' {
		text = new(j.Text())
	}
	if c.optionalText(asText, &text); text != nil {
		*j = provenance.JSONString(*text)
	} else {
		c.json(asJSON, j)
	}
}

func (c codec) extra(property string, x *provenance.Extra) {
	var j provenance.JSON
	var err error
	if len(*x) > 0 {
		j, err = json.Marshal(*x, json.Deterministic(true))
	}
	if c.json(property, &j); c.reading() && j != nil {
		err = json.Unmarshal(j, x)
	}
	if err != nil {
		c.fail(fmt.Errorf("its %s is not a JSON object", property))
	}
}

func (c codec) refs(l list, refs *[]string) {
	if c.list(l, refs); len(*refs) == 0 && c.empty(l.field, *refs != nil) {
		*refs = []string{}
	}
}

// group moves a field that is an object with fixed members, which become properties of the event itself.
func group[T any](c codec, field string, p **T, fields func(*T)) {
	v := *p
	if c.reading() {
		v = new(T)
	} else if v == nil {
		return
	}
	before := c.moved()
	if fields(v); c.moved() > before || c.empty(field, true) {
		*p = v
	}
}

// named moves a field that is a map.
func named[V any](c codec, p part, m *map[string]V, fields func(codec, *V)) {
	c.parts(p, slices.Sorted(maps.Keys(*m)), func(c codec, key string) {
		v := (*m)[key]
		if fields(c, &v); *m == nil {
			*m = map[string]V{}
		}
		(*m)[key] = v
	})
	if len(*m) == 0 && c.empty(p.field, *m != nil) {
		*m = map[string]V{}
	}
}

// numbered moves a field that is a list of objects, as a map from their positions.
func numbered[V any](c codec, p part, items *[]V, fields func(codec, *V)) {
	var m map[string]V
	if *items != nil {
		m = map[string]V{}
	}
	for i, item := range *items {
		m[strconv.Itoa(i+1)] = item
	}
	if named(c, p, &m, fields); m == nil {
		return
	}
	*items = make([]V, len(m))
	for i := range len(m) {
		item, ok := m[strconv.Itoa(i+1)]
		if !ok {
			c.fail(fmt.Errorf("it has no %s at position %d", p.property, i+1))
		}
		(*items)[i] = item
	}
}
