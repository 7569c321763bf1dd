package quote

import (
	"strings"
	"testing"
)

func TestFinder(t *testing.T) {
	const table = "patient,age\r\nzq-private-7731,61\r\n"
	const object = `{"patient_full_name": "Jane Q. Example", "note": "said \"no\""}`
	for _, c := range []struct {
		secret, text string
		whole, any   bool
	}{
		{table, "Read this:\n" + table, true, true},
		{table, "the row zq-private-7731,61 is odd", false, true},
		{table, "patient,age\nsomeone-else,61\n", false, false},
		{object, "Write to Jane Q. Example.", false, true},
		{object, `{"patient_full_name": "Someone Else"}`, false, false},
		{`a "b" c "d" e`, `{"text":"a \"b\" c \"d\" e"}`, false, true},
		{"hunter2\n", "password hunter2", true, true},
		{"1\n", "1 2 3", false, false},
	} {
		f := New([]byte(c.secret))
		if whole, any := f.Whole([]byte(c.text)), f.Any([]byte(c.text)); whole != c.whole || any != c.any {
			t.Errorf("%q in %q: whole %t, any %t", c.secret, c.text, whole, any)
		}
	}
}

func TestScanFindsAPassageAcrossWindows(t *testing.T) {
	const passage = "zq-private-7731,61"
	f := New([]byte("patient,age\n" + passage))
	for padding := 32<<10 - len(passage); padding <= 32<<10; padding++ {
		for text, want := range map[string]bool{passage: true, passage[1:]: false} {
			if found, err := f.Scan(strings.NewReader(strings.Repeat(".", padding) + text)); found != want || err != nil {
				t.Errorf("%q after %d bytes: %t, %v", text, padding, found, err)
			}
		}
	}
}
