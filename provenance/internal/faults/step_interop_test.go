//go:build unix && interop

package faults

import "github.com/claimwalk/claimwalk/provenance/internal/disk/simdisk"

func init() { stepFaults = append(stepFaults, simdisk.PowerLoss, simdisk.Full) }
