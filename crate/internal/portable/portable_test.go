package portable

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNames(t *testing.T) {
	var names Names
	for _, c := range [][2]string{
		{"out/a b%20c.json", "out/a b%20c.json"},
		{"out/A B%20C.json", "out/A B%20C-tag.json"},
		{"out/a b%20c.JSON", "out/a b%20c-tag-2.JSON"},
		{"Out/x", "Out-2/x"},
		{"Out/y", "Out-2/y"},
		{"out", "out-tag"},
		{"out-tag/z", "out-tag-2/z"},
		{"cafe\u0301.txt", "café.txt"},
		{"café.txt", "café-tag.txt"},
		{`a\b:c?.txt`, "a_b_c_.txt"},
		{"nul.txt", "_nul.txt"},
		{"COM1/end. ", "_COM1/end_"},
		{"../../up", "_/_/up"},
		{".git/config", "_.git/config"},
		{strings.Repeat("é", 200) + ".csv", strings.Repeat("é", 48) + ".csv"},
	} {
		if got := names.File(c[0], "tag"); got != c[1] {
			t.Errorf("File(%q) = %q, want %q", c[0], got, c[1])
		}
	}
}

func TestNamesNeverClash(t *testing.T) {
	step := rapid.SampledFrom([]string{"a", "A", "a-2", "a-t", "a.", "a_", "..", "", "é", "e\u0301", "ß", "SS", "a\n", strings.Repeat("x", 90)})
	rapid.Check(t, func(t *rapid.T) {
		var names Names
		files, folders := map[string]bool{}, map[string]string{}
		for _, steps := range rapid.SliceOf(rapid.SliceOfN(step, 1, 4)).Draw(t, "paths") {
			name := names.File(strings.Join(steps, "/"), "t")
			if !fs.ValidPath(name) || len(name) > 220 || files[fold(name)] || folders[fold(name)] != "" {
				t.Fatalf("%q is invalid, too long or taken", name)
			}
			files[fold(name)] = true
			for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
				if other := folders[fold(dir)]; files[fold(dir)] || other != "" && other != dir {
					t.Fatalf("the folder %q clashes", dir)
				}
				folders[fold(dir)] = dir
			}
		}
	})
}
