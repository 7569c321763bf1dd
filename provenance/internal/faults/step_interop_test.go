//go:build unix && interop

package faults

import (
	"testing"

	"github.com/claimwalk/claimwalk/provenance/internal/disk/simdisk"
)

// These need no judge, but are too slow for every test run.
func TestInteropStepSurvivesPowerLossAndAFullDisk(t *testing.T) {
	failEachWriteOfStep(t, simdisk.PowerLoss, simdisk.Full)
}
