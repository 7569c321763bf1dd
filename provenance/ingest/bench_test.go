package ingest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/claimwalk/claimwalk/provenance/ingest"
)

// BenchmarkLongLog reads a log in which every row is kept, so that its lineage is one chain.
func BenchmarkLongLog(b *testing.B) {
	for _, rows := range []int{20_000, 200_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			var log strings.Builder
			log.WriteString("commit\tloss\tmemory_gb\tstatus\tdescription\n")
			for i := range rows {
				fmt.Fprintf(&log, "c%06x\t%d.5\t44.0\tkeep\texperiment %d\n", i, rows-i, i)
			}
			dir := writeFiles(b, b.TempDir(), map[string]string{"results.tsv": log.String()})
			b.ReportAllocs()
			for b.Loop() {
				mustRead(b, dir, ingest.Options{})
			}
		})
	}
}
