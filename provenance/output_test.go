package provenance

import (
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestOutputAppearsWholeOrNotAtAll(t *testing.T) {
	l := newLab(t)
	path := filepath.Join(l.base, "out")
	write := func(folder, commit bool, content string) {
		o, err := CreateOutput(path, true)
		l.must(err)
		defer o.Abort()
		if folder {
			f, err := o.Create("a/b")
			l.must(err)
			_, err = io.WriteString(f, content)
			l.must(err)
			l.must(f.Close())
		} else {
			_, err = io.WriteString(o, content)
			l.must(err)
		}
		if commit {
			l.must(o.Commit())
		}
	}
	for i, folder := range []bool{false, false, true, true, false} {
		want := string(rune('a' + i))
		write(folder, true, want)
		write(!folder, false, "abandoned")
		file := path
		if folder {
			file = filepath.Join(path, "a/b")
		}
		got, _ := os.ReadFile(file)
		if beside, _ := os.ReadDir(l.base); string(got) != want || len(beside) != 1 {
			t.Fatalf("output %d holds %q, among %v", i, got, beside)
		}
	}
	_, err := CreateOutput(path, false)
	wantErr(t, err, "--force")
}

func TestOutputNeverReplacesARun(t *testing.T) {
	l := newLab(t)
	l.record()
	for _, path := range []string{l.dir, l.base, filepath.Join(l.dir, traceName), ".", ".."} {
		_, err := CreateOutput(path, true)
		wantErr(t, err, "never replaced")
	}
}
