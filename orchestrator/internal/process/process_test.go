package process

import (
	"bytes"
	"testing"
)

func TestALongStreamKeepsItsEndsAndSaysWhatItLeftOut(t *testing.T) {
	c := capture{kept: 100}
	for _, b := range []byte("abcde") {
		if _, err := c.Write(bytes.Repeat([]byte{b}, c.kept)); err != nil {
			t.Fatal(err)
		}
	}
	if got := string(bytes.TrimRight(bytes.TrimLeft(c.bytes(), "a"), "e")); got != "\n[claimwalk left out 300 bytes here]\n" {
		t.Errorf("between the ends is %.80q", got)
	}
}
