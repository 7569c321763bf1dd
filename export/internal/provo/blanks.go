package provo

import (
	"bytes"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/claimwalk/claimwalk/provenance"
)

// wholeEvent returns an event with nothing of its line left out. Another
// recorder may write "optional": false or "tokens": 0 inside a field, which
// decodes to the same as nothing; such members are put in that field's Extra.
func wholeEvent(t *provenance.Trace, s provenance.Seq) provenance.Event {
	e := t.Event(s)
	if line := t.Line(s); mayHaveBlank(line) {
		keepBlanks(reflect.ValueOf(&e).Elem(), line)
	}
	return e
}

// mayHaveBlank spares most lines a second decoding.
func mayHaveBlank(line []byte) bool {
	for piece := range bytes.SplitSeq(line, []byte(":")) {
		v := bytes.TrimLeft(piece, " \t\r")
		if len(v) > 1 && (v[0] == 'n' || v[0] == 'f' || string(v[:2]) == `""` || v[0] == '0' && strings.IndexByte(",} \t\r", v[1]) >= 0) {
			return true
		}
	}
	return false
}

// keepBlanks walks v beside the JSON that it was decoded from, which is therefore valid.
func keepBlanks(v reflect.Value, text []byte) {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer:
		keepBlanks(v.Elem(), text)
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Struct:
		var items []provenance.JSON
		_ = json.Unmarshal(text, &items)
		for i, item := range items {
			keepBlanks(v.Index(i), item)
		}
	case kind == reflect.Map && v.Type().Elem().Kind() == reflect.Struct:
		for name, member := range membersOf(text) {
			key, item := reflect.ValueOf(name), reflect.New(v.Type().Elem()).Elem()
			item.Set(v.MapIndex(key))
			keepBlanks(item, member)
			v.SetMapIndex(key, item)
		}
	case kind == reflect.Struct:
		written := membersOf(text)
		extra, _ := reflect.TypeAssert[*provenance.Extra](v.FieldByName("Extra").Addr())
		for i := range v.NumField() {
			name, omitted := strings.CutSuffix(v.Type().Field(i).Tag.Get("json"), ",omitzero")
			switch member, ok := written[name]; {
			case !ok || !omitted:
			case !v.Field(i).IsZero():
				keepBlanks(v.Field(i), member)
			case *extra == nil:
				*extra = provenance.Extra{name: member}
			default:
				(*extra)[name] = member
			}
		}
	}
}

func membersOf(object []byte) (members map[string]provenance.JSON) {
	_ = json.Unmarshal(object, &members)
	return members
}
