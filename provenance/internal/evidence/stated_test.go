package evidence

import (
	"strings"
	"testing"
)

var statements = []struct{ text, states, not string }{
	{"It is 4.2.", "4.2 +4.2 42e-1", "4 2 4.20 -4.2"},
	{"It is 14.25", "14.25", "4.2 4.25 14.2"},
	{"It is 4.20", "4.20", "4.2"},
	{"p < .05", "0.05 .05", "5 05"},
	{"is -4.2", "-4.2 −4.2", "4.2"},
	{"is −4.2", "-4.2", "4.2"},
	{"is − 4.2", "-4.2", "4.2"},
	{"is –4.2", "-4.2", "4.2"},
	{`is $-$4.2`, "-4.2", "4.2"},
	{`is $-\mathbf{4.2}$`, "-4.2", "4.2"},
	{`x\approx-4.2`, "-4.2", "4.2"},
	{"is minus 4.2", "-4.2", "4.2"},
	{"false negative 4.2%", "4.2", "-4.2"},
	{"3-4 runs", "3 4", "-4"},
	{`3\%--4\%`, "3 4", "-4"},
	{"5 − 4", "5 4", "-4"},
	{"a gain---4.2 points", "4.2", "-4.2"},
	{"1,234 runs", "1234 1,234", "1 234 1.234"},
	{`1{,}234 runs`, "1234", "1 234"},
	{`1\,234.5 runs`, "1234.5", "1 234.5"},
	{"10 000 runs", "", "0"},
	{"4,2 points", "", "4 2 42"},
	{"(0.81,0.85)", "0.81 0.85", ""},
	{"v4.2, GPT-4, F1, x_3", "", "4.2 2 4 -4 1 3"},
	{"version 1.2.3", "", "1.2 2.3 3"},
	{"4.2e3", "4.2e3 4.2E+03", "4.2 3 4200"},
	{"1e-3", "0.001", "1 3 -3"},
	{`$4.2 \times 10^{-3}$`, "4.2e-3 0.0042", "4.2 10 3 -3"},
	{"4.2×10⁻³", "4.2e-3", "4.2 10"},
	{"2^10 steps", "", "2 10"},
	{`85.3\pm0.2, **4.2**%, 3x, 5ms`, "85.3 0.2 4.2 3 5", ""},
	{"准确率为4.2", "4.2", ""},
	{"Adam beats GPT-4.5 by 14%", "adam GPT-4.5 14%", "Ada GPT-4 4%"},
	{"by -4%", "-4%", "4%"},
}

func TestStates(t *testing.T) {
	for _, c := range statements {
		for stated := range strings.FieldsSeq(c.states) {
			if !States(c.text, stated) {
				t.Errorf("%q should state %s", c.text, stated)
			}
		}
		for stated := range strings.FieldsSeq(c.not) {
			if States(c.text, stated) {
				t.Errorf("%q should not state %s", c.text, stated)
			}
		}
	}
}

func FuzzStates(f *testing.F) {
	for _, c := range statements {
		f.Add(c.text, "4.2")
	}
	f.Fuzz(func(t *testing.T, text, stated string) {
		if States(text, stated) && isNumber(stated) && !strings.ContainsAny(text, "0123456789") {
			t.Errorf("%q has no digits, but states %s", text, stated)
		}
	})
}
