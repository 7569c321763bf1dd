package shape

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// The limits of one event.
const (
	MaxID    = 512
	maxDepth = 200
	maxDigit = 2000
	maxEdges = 1_000_000
)

// A Mode says what a line is, and so what it may hold.
type Mode uint8

// The modes.
const (
	Stored Mode = iota // a line of a trace, whose unknown members are kept
	New                // a line about to be stored, which may have none
	Plain              // input to the recorder, with its short forms
)

// An Outline is what the graph needs of one event. Its slices point into the line.
type Outline struct {
	Type  Type
	Marks Mark
	Seq   int64
	Text  [slots][]byte
	Refs  []Ref
}

// A Ref is a reference to an earlier event.
type Ref struct {
	Role Role
	Name []byte
}

// A Scanner outlines lines, one at a time. The zero value is ready.
type Scanner struct {
	dec  jsontext.Decoder
	buf  bytes.Buffer
	line []byte
	mode Mode
	out  *Outline
}

// Scan checks that line is one valid event, and outlines it in out.
func (s *Scanner) Scan(line []byte, mode Mode, out *Outline) error {
	*out = Outline{Refs: out.Refs[:0]}
	s.buf = *bytes.NewBuffer(line)
	s.dec.Reset(&s.buf)
	s.line, s.mode, s.out = line, mode, out
	err := s.event()
	if err == nil {
		return s.whole()
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(err, jsontext.ErrDuplicateName) {
			return fmt.Errorf("duplicate key %q\nhint: give each key once", syntax.JSONPointer.LastToken())
		}
		return fmt.Errorf("not valid JSON at column %d: %w\nhint: write each event as one JSON object on one line", syntax.ByteOffset+1, syntax.Err)
	}
	return err
}

func (s *Scanner) event() error {
	if s.dec.PeekKind() != '{' {
		return errors.New("the line is not a JSON object\nhint: write each event as one JSON object on one line")
	}
	if err := s.object(nil); err != nil {
		return err
	}
	if rest := s.line[s.dec.InputOffset():]; len(bytes.Trim(rest, " \t\r\n")) > 0 {
		return errors.New("there is more on the line after the event\nhint: write each event on a line of its own")
	}
	return nil
}

// members returns the members of f, or with no f those of the event, as far as its type is known.
func (s *Scanner) members(f *field) []field {
	if f != nil {
		return f.members
	}
	stored, plain := tables()
	if s.mode == Plain {
		return plain[s.out.Type]
	}
	return stored[s.out.Type]
}

// object reads an object, which is f's value or the event itself.
func (s *Scanner) object(f *field) error {
	if _, err := s.dec.ReadToken(); err != nil {
		return err
	}
	var seen uint64
	members := s.members(f)
	for s.dec.PeekKind() != '}' {
		name, err := s.string()
		if err != nil {
			return err
		}
		if f == nil && s.out.Type == None && string(name) != "seq" && string(name) != "type" {
			if err := s.findType(); err != nil {
				return err
			}
			members = s.members(nil)
		}
		at := 0
		for at < len(members) && members[at].name != string(name) {
			at++
		}
		present := false
		if at < len(members) {
			present, err = s.member(&members[at])
		} else {
			err = s.unknown(f, name, members)
		}
		switch {
		case err != nil:
			return err
		case present && members[at].form == typeName:
			members = s.members(nil)
			fallthrough
		case present:
			seen |= 1 << at
			s.out.Marks |= members[at].mark
		case f == nil:
			s.out.Marks |= MarkOdd
		}
	}
	if _, err := s.dec.ReadToken(); err != nil {
		return err
	}
	for i := range members {
		if m := &members[i]; m.required && seen&(1<<i) == 0 && (!m.made || s.mode != Plain) {
			return s.missing(f, m)
		}
	}
	return nil
}

// findType looks ahead for the type of an event that does not give it first.
func (s *Scanner) findType() error {
	ahead := Scanner{line: s.line, mode: s.mode, out: s.out}
	ahead.dec.Reset(bytes.NewBuffer(s.line))
	_, err := ahead.dec.ReadToken()
	for err == nil && ahead.dec.PeekKind() != '}' {
		var name []byte
		if name, err = ahead.string(); err != nil {
			break
		}
		if string(name) == "type" {
			if present, err := ahead.member(&s.members(nil)[0]); present || err != nil {
				return err
			}
			break
		}
		err = ahead.skip()
	}
	if err != nil {
		return err
	}
	return s.missing(nil, &s.members(nil)[0])
}

// A MissingError says that a required field is absent.
type MissingError struct {
	Owner string // the field that should have had it, or "" for the event
	text  string
}

func (e *MissingError) Error() string { return e.text }

func (s *Scanner) missing(owner, f *field) error {
	const hint = "\nhint: add it; it is required"
	switch {
	case owner != nil:
		return &MissingError{owner.name, fmt.Sprintf("%q has no %q"+hint, owner.name, f.name)}
	case f.form == typeName:
		return fmt.Errorf("the event has no \"type\"\nhint: give one of %s", s.typeList())
	}
	return &MissingError{"", fmt.Sprintf("the %s event has no %q"+hint, TypeNames[s.out.Type], f.name)}
}

func (s *Scanner) unknown(owner *field, name []byte, members []field) error {
	if s.mode == Stored {
		return s.skip()
	}
	if owner == nil && Known(None, string(name)) {
		return fmt.Errorf("%q is written by the trace, not by its events\nhint: leave it out; to copy a stored trace, use `claimwalk import`", name)
	}
	place := "the " + TypeNames[s.out.Type] + " event"
	if owner != nil {
		place = fmt.Sprintf("%q", owner.name)
	}
	names := make([]string, len(members))
	for i := range members {
		names[i] = members[i].name
	}
	return fmt.Errorf("%s has an unknown field %q\nhint: the nearest known field is %q; your own data goes in \"attrs\"",
		place, name, Nearest(string(name), slices.Values(names)))
}

// skip reads any value, within the limit on nesting.
func (s *Scanner) skip() error {
	for depth := s.dec.StackDepth(); ; {
		if _, err := s.dec.ReadToken(); err != nil {
			return err
		}
		switch now := s.dec.StackDepth(); {
		case now == depth:
			return nil
		case now > maxDepth:
			return fmt.Errorf("JSON is nested deeper than the limit of %d\nhint: flatten it, or record it as a file", maxDepth)
		}
	}
}

// raw reads a scalar, as it is spelled in the line.
func (s *Scanner) raw() ([]byte, error) {
	value, err := s.dec.ReadValue()
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	end := int(s.dec.InputOffset())
	return s.line[end-len(value) : end], err
}

// string reads a name, or a value that is known to be a string.
func (s *Scanner) string() ([]byte, error) {
	quoted, err := s.raw()
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1], nil
	}
	return jsontext.AppendUnquote(nil, quoted)
}
