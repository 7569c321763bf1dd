package parquet

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/claimwalk/claimwalk/export/internal/shared"
)

// maxPartition keeps a folder's name well inside the 255 bytes that file systems allow.
const maxPartition = 160

// partitionName returns the name of a run's folders. Engines decode it in
// different ways, and read "007" as a number, so every row has the exact run_id too.
func partitionName(run string) string {
	name := shared.Escape(run)
	if rest, ok := strings.CutSuffix(name, "."); ok {
		name = rest + "%2E" // Windows drops a final dot
	}
	if len(name) > maxPartition {
		// The cut must not fall inside a character, or the rest would not decode.
		name = ""
		for _, r := range run {
			if name += shared.Escape(string(r)); len(name) > maxPartition-48 {
				break
			}
		}
		sum := sha256.Sum256([]byte(run))
		name = fmt.Sprintf("%s~%x", name, sum[:16])
	}
	return "run=" + name
}

// runIn returns the run that a file of ours holds, if there is a readable one at path.
func runIn(path string) (string, bool) {
	f, err := os.Open(path)
	if err != nil {
		return "", false
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return "", false
	}
	file, err := parquet.OpenFile(f, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return "", false
	}
	return file.Lookup(keyRun)
}
