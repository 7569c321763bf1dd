package rdf

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/cayleygraph/quad"
	"github.com/cayleygraph/quad/nquads"
)

// maxLine is room for an event's 4 MiB with every byte escaped.
const maxLine = 32 << 20

func readNQuads(r io.Reader, name string) (*Graph, error) {
	g := newGraph()
	unended := false
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLine)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		unended = atEOF && bytes.IndexByte(data, '\n') < 0
		return bufio.ScanLines(data, atEOF)
	})
	number := 1
	for ; lines.Scan(); number++ {
		line := strings.TrimSpace(lines.Text())
		if line == "" || line[0] == '#' {
			continue
		}
		if err := g.addQuad(line); err != nil && unended && len(g.Nodes) > 0 {
			g.Cut = true
		} else if err != nil {
			return nil, fmt.Errorf("%s:%d: not an N-Quads statement: %w\nhint: mend the line or, if the file is Turtle, %s", name, number, err, convertHint(name, "turtle"))
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("%s:%d: the line is over the limit of %d MiB\nhint: N-Quads has one statement a line", name, number, maxLine>>20)
	}
	return g, lines.Err()
}

func (g *Graph) addQuad(line string) (err error) {
	defer recoverAs(&err)
	q, err := nquads.Parse(line)
	if err != nil {
		return err
	}
	subject := g.quadNode(q.Subject)
	property, ok := q.Predicate.(quad.IRI)
	if subject == nil || !ok || q.Object == nil {
		return errors.New("it needs a subject, a property and an object, with IRIs in angle brackets")
	}
	if link := g.quadNode(q.Object); link != nil {
		g.add(subject, string(property), link, "")
	} else {
		g.add(subject, string(property), nil, quadText(q.Object))
	}
	return nil
}

func (g *Graph) quadNode(v quad.Value) *Node {
	switch v := v.(type) {
	case quad.IRI:
		return g.node(string(v))
	case quad.BNode:
		return g.node(v.String())
	}
	return nil
}

func quadText(v quad.Value) string {
	switch v := v.(type) {
	case quad.TypedString:
		return string(v.Value)
	case quad.LangString:
		return string(v.Value)
	case quad.Time:
		return time.Time(v).Format(time.RFC3339Nano)
	}
	return fmt.Sprint(v.Native())
}

// recoverAs turns a panic into an error: both RDF libraries panic on some malformed input.
func recoverAs(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
}
