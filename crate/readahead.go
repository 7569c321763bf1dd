package crate

import (
	"context"

	"github.com/claimwalk/claimwalk/provenance"
)

// Opening a small file costs more than packing it, so small payloads are read while the companions are made.
const (
	smallPayload   = 64 << 10
	readAheadBytes = 32 << 20
)

// readAhead starts to read small payloads. Calling wait gives those that were read, by digest.
func readAhead(ctx context.Context, b *provenance.Bundle, list []stored) (wait func() map[string][]byte) {
	read, done := map[string][]byte{}, make(chan struct{})
	go func() {
		defer close(done)
		room := readAheadBytes
		for _, s := range list {
			if room <= 0 || ctx.Err() != nil {
				return
			}
			if p := s.payload; p.Size != nil && *p.Size <= smallPayload && read[p.SHA256] == nil {
				if data, err := b.ReadPayload(p); err == nil { // a failure is met again, and reported, when it is packed
					read[p.SHA256], room = data, room-cap(data)
				}
			}
		}
	}()
	return func() map[string][]byte {
		<-done
		return read
	}
}
