package ingest

import "github.com/claimwalk/claimwalk/provenance/ingest/internal/native"

// auditPaper adds the claims of the paper that a reader named.
func auditPaper(_ *native.Source, l *native.Log, _ Options) error {
	l.Skipped("The numbers in %s were not read.", l.Paper.Path)
	return nil
}
