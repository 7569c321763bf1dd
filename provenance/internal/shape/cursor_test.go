package shape

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

// FuzzCursor holds the cursor to accept just what jsontext does.
func FuzzCursor(f *testing.F) {
	var many strings.Builder
	for i := range 40 {
		fmt.Fprintf(&many, `"k%d":1,`, i)
	}
	for _, seed := range []string{
		`{"a":[1,-0.5e+3,true,null,{}],"b":"\u00e9\n é"}`, ` [ ] `, `{"a":1,"\u0061":2}`, `{"a":{"a":1},"b":{"a":1}}`,
		`{` + many.String() + `"k39":2}`, `{` + many.String() + `"z":2}`, `[1,]`, `{"a":1,}`, `{,}`, `[01]`, `1.`, `-`, `1e`, `"\ud800"`, "\"\xff\"",
		"\"\t\"", `"a\`, `"a`, `[1 2]`, `{"a" 1}`, `nul`, `truex`, `[`, `{"a":`, "1\x00", `[}`, `1},"b":{"c":2`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, value []byte) {
		var s Scanner
		line := []byte(`{"type":"report","kind":"k","attrs":` + string(value) + `}`)
		err := s.Scan(line, Stored, new(Outline))
		if valid := jsontext.Value(line).IsValid(); !errors.Is(err, errDeep) && (err == nil && !valid || s.bad && valid) {
			t.Errorf("%q: got %v (bad: %v), but jsontext says valid: %v", line, err, s.bad, valid)
		}
	})
}
