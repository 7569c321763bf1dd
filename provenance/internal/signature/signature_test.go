package signature

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/note"
)

var statement = Statement{Run: "study", Seq: 7, Head: "aa", Manifest: "bb"}

func keys(t testing.TB, name string) (note.Signer, note.Verifier) {
	t.Helper()
	private, public, err := note.GenerateKey(strings.NewReader(strings.Repeat(name, 32)), name)
	if err != nil {
		t.Fatal(err)
	}
	signer, err := NewSigner("\ufeff" + private + "\r\n")
	if err != nil {
		t.Fatal(err)
	}
	verifier, err := NewVerifier(public + "\n")
	if err != nil {
		t.Fatal(err)
	}
	return signer, verifier
}

func sign(t testing.TB, signers ...note.Signer) (signed []byte) {
	t.Helper()
	for _, signer := range signers {
		var err error
		if signed, err = Sign(statement, signed, signer); err != nil {
			t.Fatal(err)
		}
	}
	return signed
}

func TestSignaturesAddUp(t *testing.T) {
	a, trustA := keys(t, "a")
	b, trustB := keys(t, "b")
	signed := sign(t, a, b, a)
	names, err := Check(statement, signed, []note.Verifier{trustA, trustB})
	if slices.Sort(names); err != nil || !slices.Equal(names, []string{"a", "b"}) || bytes.Count(signed, []byte("—")) != 2 {
		t.Errorf("got %v, %v from\n%s", names, err, signed)
	}
}

func FuzzCheck(f *testing.F) {
	signer, verifier := keys(f, "a")
	signed := sign(f, signer)
	f.Add(signed, statement.Head)
	f.Add(signed, "another head")
	f.Add(bytes.Replace(signed, []byte("\naa\n"), []byte("\ncc\n"), 1), "cc")
	f.Fuzz(func(t *testing.T, data []byte, head string) {
		s := statement
		s.Head = head
		if names, _ := Check(s, data, []note.Verifier{verifier}); len(names) > 0 && s != statement {
			t.Errorf("a note vouches for the head %q, which was never signed", head)
		}
	})
}
