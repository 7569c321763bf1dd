package shared

import (
	"testing"
	"time"
)

func TestEpoch(t *testing.T) {
	for text, want := range map[string]string{"": "1970-01-01T00:00:00Z", "1700000000": "2023-11-14T22:13:20Z", "today": "", "-1": "", "1700000000000": ""} {
		t.Setenv("SOURCE_DATE_EPOCH", text)
		got, err := Epoch()
		if (err != nil) != (want == "") || err == nil && got.Format(time.RFC3339) != want {
			t.Errorf("%q: got %v, %v; want %q", text, got, err, want)
		}
	}
}
