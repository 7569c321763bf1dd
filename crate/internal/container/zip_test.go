package container

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var layout = Layout{Marks: []string{"mark"}, Parsed: func(name string) bool { return name == "mark" }}

// An entry is a file of a test's zip, with a change to what its header states.
type entry struct {
	name, text string
	change     func(*zip.FileHeader)
}

func zipOf(t testing.TB, entries ...entry) []byte {
	t.Helper()
	var buf bytes.Buffer
	z := zip.NewWriter(&buf)
	for _, e := range entries {
		var packed bytes.Buffer
		f, _ := flate.NewWriter(&packed, flate.BestSpeed)
		_, _ = io.WriteString(f, e.text)
		_ = f.Close()
		h := &zip.FileHeader{Name: e.name, Method: zip.Deflate, CRC32: crc32.ChecksumIEEE([]byte(e.text)),
			CompressedSize64: uint64(packed.Len()), UncompressedSize64: uint64(len(e.text))}
		if e.change != nil {
			e.change(h)
		}
		w, err := z.CreateRaw(h)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = w.Write(packed.Bytes())
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	return buf.Bytes()
}

func openBytes(t *testing.T, data []byte) (*Container, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "c.zip")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	c, err := OpenZip(path, layout)
	if err == nil {
		t.Cleanup(func() { _ = c.Close() })
	}
	return c, err
}

func TestUnsafeZipsAreRefused(t *testing.T) {
	mark := entry{name: "mark"}
	for name, c := range map[string]struct {
		zip  []byte
		want string
	}{
		"parent":          {zipOf(t, mark, entry{name: "a/../../b"}), "escapes"},
		"absolute":        {zipOf(t, mark, entry{name: "/b"}), "escapes"},
		"backslashes":     {zipOf(t, mark, entry{name: `..\b`}), "escapes"},
		"drive":           {zipOf(t, mark, entry{name: `C:\b`}), "escapes"},
		"link":            {zipOf(t, mark, entry{"b", "mark", func(h *zip.FileHeader) { h.SetMode(fs.ModeSymlink) }}), "is a link"},
		"repeated":        {zipOf(t, mark, entry{name: "./mark"}), "repeated"},
		"file and folder": {zipOf(t, mark, entry{name: "mark/b"}), "repeated"},
		"huge":            {zipOf(t, entry{"mark", "x", func(h *zip.FileHeader) { h.UncompressedSize64 = 1 << 50 }}), "states a size"},
		"overlapping":     {zipOf(t, entry{"mark", "x", func(h *zip.FileHeader) { h.CompressedSize64 = 1 << 20 }}), "states a size"},
		"bomb":            {zipOf(t, entry{name: "mark", text: strings.Repeat("x", FreeSize+1)}), "the limit is 200 times"},
		"deep":            {zipOf(t, mark, entry{name: strings.Repeat("a/", 100) + "b"}), "limit of 100"},
		"encrypted":       {zipOf(t, entry{"mark", "x", func(h *zip.FileHeader) { h.Flags = 1 }}), "encrypted"},
		"cut":             {zipOf(t, mark)[:40], "cut short"},
		"no crate":        {zipOf(t, entry{name: "a/b/mark"}), "not a crate"},
		"two crates":      {zipOf(t, entry{name: "a/mark"}, entry{name: "b/mark"}), "several crates"},
	} {
		if _, err := openBytes(t, c.zip); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "\nhint: ") {
			t.Errorf("%s: got %v, want %q and a hint", name, err, c.want)
		}
	}
}

func TestASizeThatLiesFailsTheRead(t *testing.T) {
	for _, size := range []uint64{4, 6} {
		c, err := openBytes(t, zipOf(t, entry{"mark", "12345", func(h *zip.FileHeader) { h.UncompressedSize64 = size }}))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := fs.ReadFile(c, "mark"); err == nil || !strings.Contains(err.Error(), "does not have the size") {
			t.Errorf("size %d: got %v", size, err)
		}
	}
}

func TestAZipAsPeopleMakeIt(t *testing.T) {
	c, err := openBytes(t, zipOf(t, entry{name: `top\mark`}, entry{name: "top/cafe\u0301", text: "x"}, entry{name: "__MACOSX/top/._mark"}, entry{name: "stray"}))
	if err != nil {
		t.Fatal(err)
	}
	text, err := fs.ReadFile(c, "café")
	if !slices.Equal(c.Names(), []string{"café", "mark"}) || !slices.Equal(c.Outside, []string{"stray"}) || string(text) != "x" {
		t.Errorf("names %q, outside %q, text %q, %v", c.Names(), c.Outside, text, err)
	}
}

func TestWhatIsWrittenOpensPastTheLimits(t *testing.T) {
	const entries = 1<<16 + 1
	var buf bytes.Buffer
	z := NewZipWriter(&buf, time.Time{})
	for i := range entries {
		name, data := strconv.Itoa(i), []byte("x")
		if i == 0 {
			name, data = "mark", make([]byte, FreeSize+1)
		}
		w, err := z.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = w.Write(data)
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	c, err := openBytes(t, buf.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if data, err := fs.ReadFile(c, "mark"); len(c.Names()) != entries || len(data) != FreeSize+1 || err != nil {
		t.Errorf("%d entries, %d bytes, %v", len(c.Names()), len(data), err)
	}
}

func FuzzZip(f *testing.F) {
	f.Add(zipOf(f, entry{name: "top/mark", text: "some text"}, entry{name: "top/a/b"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		c, err := listZip(z, int64(len(data)), layout)
		if err != nil {
			return
		}
		for _, name := range c.Names() {
			if text, err := fs.ReadFile(c, name); Escapes(name) || err == nil && int64(len(text)) != c.Size(name) {
				t.Errorf("%q escapes, or has %d bytes for %d", name, len(text), c.Size(name))
			}
		}
	})
}
