package shape

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// ErrNewerFormat refuses a trace that a later release wrote.
var ErrNewerFormat = errors.New("this claimwalk reads format 1\nhint: upgrade claimwalk")

// member reads the value of a member. One that is null, false or "" is not present.
func (s *Scanner) member(f *field) (present bool, err error) {
	if s.peek() == 'n' {
		return false, s.skip()
	}
	return s.value(f)
}

func (s *Scanner) value(f *field) (present bool, err error) {
	switch b := s.peek(); {
	case f.form == free:
		return true, s.skip()
	case b == '"' && f.form <= score:
		t := s.string()
		if len(t) == 0 && f.form != score {
			return false, nil
		}
		return true, s.checkText(f, t)
	case (b == '-' || b-'0' < 10) && f.form >= score && f.form <= format:
		return true, s.checkNumber(f, s.number())
	case f.form == boolean && (b == 't' || b == 'f'):
		return b == 't', s.skip()
	case f.form == object && b == '{':
		return true, s.object(f)
	case f.form == list && b == '[', f.form == dict && b == '{':
		return true, s.elements(f, b)
	}
	return false, wrongForm(f)
}

func wrongForm(f *field) error {
	want := "a string\nhint: put it in quotes"
	switch f.form {
	case timestamp:
		want = "a string\nhint: write it with its offset, like \"2026-03-08T14:05:00Z\""
	case boolean:
		want = "true or false\nhint: write it without quotes"
	case integer, seq, format:
		want = "a whole number\nhint: write it without quotes or a decimal point"
	case number:
		want = "a number\nhint: write it without quotes"
	case score:
		want = "numbers, or \"NaN\", \"Infinity\" or \"-Infinity\"\nhint: leave out a score that is unknown; other data goes in \"attrs\""
	case object, dict:
		want = "an object\nhint: write it as " + f.sketch()
	case list:
		want = "a list\nhint: write it as […]"
	}
	return fmt.Errorf("%q must be %s", f.name, want)
}

// sketch shows how a field's value is written, with its required members.
func (f *field) sketch() string {
	switch {
	case f.form == dict:
		return `{"NAME":` + f.element.sketch() + "}"
	case f.form == object:
		var members []string
		for _, m := range f.members {
			if m.required && !m.made {
				members = append(members, `"`+m.name+`":`+m.sketch())
			}
		}
		return "{" + cmp.Or(strings.Join(members, ","), "…") + "}"
	case f.form == list:
		return "[" + f.element.sketch() + "]"
	case f.words != nil:
		return `"` + strings.Join(f.words, `" or "`) + `"`
	case f.form < score:
		return `"…"`
	}
	return "…"
}

// elements reads a list or a dict.
func (s *Scanner) elements(f *field, opening byte) error {
	count, from := 0, len(s.names)
	for ; s.next(count, closing(opening)); count++ {
		if f.form == dict {
			s.distinct(s.name(), from)
		}
		present, err := s.value(f.element)
		if err != nil {
			return err
		}
		if !present && f.element.form == reference {
			return fmt.Errorf("%q has an empty id\nhint: name a recorded event", f.name)
		}
	}
	s.names = s.names[:from]
	if count == 0 && f.form == dict && f.required {
		return fmt.Errorf("%q is empty\nhint: cite at least one individual", f.name)
	}
	return nil
}

func (s *Scanner) checkText(f *field, t []byte) error {
	switch f.form {
	case typeName:
		at := slices.IndexFunc(TypeNames[:], func(name string) bool { return name == string(t) })
		if at < 0 || Type(at) == Claim && s.mode != Plain {
			return fmt.Errorf("unknown event type %.80q\nhint: the types are %s", t, s.typeList())
		}
		s.out.Type = Type(at)
	case id:
		switch {
		case len(t) > MaxID:
			return fmt.Errorf("the id %.40q… is longer than the limit of %d bytes\nhint: shorten it; a long title goes in \"name\"", t, MaxID)
		case t[0] == '#' || bytes.ContainsFunc(t, unicode.IsControl):
			return fmt.Errorf("the id %q starts with # or has a control character\nhint: choose another id", t)
		}
	case reference:
		s.out.Refs = append(s.out.Refs, Ref{f.role, t})
	case timestamp:
		if !isTime(t) {
			return fmt.Errorf("%q is %.80q, which is not an RFC 3339 time\nhint: write it with its offset, like 2026-03-08T14:05:00Z", f.name, t)
		}
	case digest:
		if !IsDigest(t) {
			return fmt.Errorf("%q must be 64 lower-case hex digits\nhint: give the SHA-256 of the bytes", f.name)
		}
	case score:
		if string(t) != "NaN" && string(t) != "Infinity" && string(t) != "-Infinity" {
			return wrongForm(f)
		}
	}
	if f.words != nil && !slices.ContainsFunc(f.words, func(word string) bool { return word == string(t) }) {
		return fmt.Errorf("unknown %s %.80q\nhint: use one of %s", f.name, t, strings.Join(f.words, ", "))
	}
	s.out.Text[f.slot] = t
	return nil
}

func (s *Scanner) typeList() string {
	if s.mode == Plain {
		return strings.Join(TypeNames[Run:], ", ")
	}
	return strings.Join(TypeNames[Run:Claim], ", ")
}

// isTime takes what Go's time package reads, so that every view can order it.
func isTime(t []byte) bool {
	var parsed time.Time
	return parsed.UnmarshalText(t) == nil && t[13] == ':' && t[19] != ','
}

// IsDigest reports whether t is a SHA-256 digest in lower-case hex.
func IsDigest[T string | []byte](t T) bool {
	var bad byte
	for i := range len(t) {
		bad |= notHex[t[i]]
	}
	return len(t) == 64 && bad == 0
}

// notHex is a table because a branch on random digits is mispredicted half the time.
var notHex = func() (table [256]byte) {
	for c := range table {
		if !strings.ContainsRune("0123456789abcdef", rune(c)) {
			table[c] = 1
		}
	}
	return table
}()

func (s *Scanner) checkNumber(f *field, t []byte) error {
	if len(t) > maxDigit {
		return fmt.Errorf("a number in %q is longer than the limit of 2,000 digits\nhint: round it", f.name)
	}
	if f.form == number || f.form == score {
		return nil
	}
	n, err := strconv.ParseInt(string(t), 10, 64)
	switch {
	case err != nil:
		return wrongForm(f)
	case f.form == seq && int64(int32(n)) != n, f.form == format && n < 1, f.name == "size" && n < 0:
		return fmt.Errorf("%q cannot be %d\nhint: correct it", f.name, n)
	case f.ordinal && n == 0 && s.mode == Plain:
		return fmt.Errorf("%q cannot be 0\nhint: count from 1, or give -1 for the last", f.name)
	case f.form == seq:
		s.out.Seq = n
	case f.form == format && n > 1:
		return fmt.Errorf("the run has format %d; %w", n, ErrNewerFormat)
	}
	return nil
}

// whole checks what no single member shows.
func (s *Scanner) whole() error {
	o := s.out
	has := func(m Mark) bool { return o.Marks&m != 0 }
	switch {
	case (o.Type == Claim || o.Type == Individual && string(o.Text[SlotKind]) == "claim") && !has(markText):
		return errors.New("the claim has no \"text\"\nhint: add the sentence that it states")
	case s.mode == Plain:
	case o.Type == Individual && !has(markOrigin):
		return errors.New("the individual has neither an \"operator\" nor \"external\": true\nhint: name the operator that made it")
	case has(markPayload) && !has(markURI) && o.Text[SlotSHA256] == nil:
		return errors.New("the payload has neither \"sha256\" nor \"uri\"\nhint: to store a file, name it with \"file\"")
	case o.Type == Evidence && has(markStated) && string(o.Text[SlotWord]) == "weakens":
		return errors.New("a binding that weakens a claim cannot have \"stated\"\nhint: leave it out, or let the binding support the claim and be checked")
	case o.Type == Lineage:
		parents, children := o.count(RoleParent), o.count(RoleChild)
		if parents*children > maxEdges {
			return fmt.Errorf("%d parents times %d children is past the limit of a million edges in one event\nhint: split the event", parents, children)
		}
	}
	return nil
}

func (o *Outline) count(role Role) (n int) {
	for _, r := range o.Refs {
		if r.Role == role {
			n++
		}
	}
	return n
}
