package term

import (
	"strconv"
	"strings"
	"testing"
)

func draw(t *testing.T, colour bool, write func(*Page)) string {
	t.Helper()
	var b strings.Builder
	p := NewPage(&b, map[string]Style{"bad": Red})
	p.colour = p.colour || colour
	write(p)
	if err := p.Flush(); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestTableAlignsByColumnsOnScreen(t *testing.T) {
	rows := [][]string{{"模型", "bad", "x"}, {"a\x1bb", "fine", "y"}}
	write := func(p *Page) { p.Table([]string{"id", "state", "z"}, rows) }
	if got, want := draw(t, false, write), "id      state  z\n模型    bad    x\na\\x1bb  fine   y\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := draw(t, true, write); !strings.Contains(got, "\x1b[31mbad\x1b[0m    x") {
		t.Errorf("in colour: %q", got)
	}
}

func TestAWideTableSaysOnceWhatAllRowsShare(t *testing.T) {
	long := strings.Repeat("x", 50)
	rows := [][]string{{"a", long, "1" + long}, {"b", long, "2"}, {"c", long, "3"}}
	got := draw(t, false, func(p *Page) { p.Table([]string{"id", "by", "score"}, rows) })
	if want := "In every row, by: " + long + "\nid  score\na   1" + long + "\nb   2\nc   3\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestTextNeverSplitsAWord(t *testing.T) {
	id := strings.Repeat("long-id/", 12)
	if got, want := draw(t, false, func(p *Page) { p.Text(0, "see "+id+" now") }), "see\n  "+id+"\n  now\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestADeepTreeStaysOnThePage(t *testing.T) {
	var tree Tree
	trunk := tree.Add(0, "root", "")
	for i := range 10_000 {
		parent := trunk
		trunk = tree.Add(parent, "step "+strconv.Itoa(i), strings.Repeat("detail ", i%20))
		tree.Add(parent, "twig", "")
	}
	lines := strings.Split(draw(t, false, func(p *Page) { p.Tree(&tree) }), "\n")
	if got, want := strings.Join(lines[:5], "|"), "● root|├─● twig|● step 0|├─● twig|● step 1: detail"; got != want || len(lines) != 20_002 {
		t.Errorf("%d lines, starting %q; want 20002, starting %q", len(lines), got, want)
	}
	for _, line := range lines {
		if width(line) > 80 {
			t.Fatalf("too wide: %s", line)
		}
	}
}
