package provenance

import (
	"bytes"
	"io"
	"sync"
)

// Opening a small file costs more than anything that is then done with it.
const (
	smallPayload = 64 << 10
	memoBytes    = 32 << 20
)

// A memo is a store that keeps the small payloads that are read from it, while it has room.
type memo struct {
	under Payloads

	mu   sync.Mutex
	kept map[string][]byte
	size int
}

// remembering returns a copy of b that reads a small payload only once.
func (b *Bundle) remembering() *Bundle {
	c := *b
	if b.payloads != nil {
		c.payloads = &memo{under: b.payloads, kept: map[string][]byte{}}
	}
	return &c
}

func (m *memo) Open(sha256 string) (io.ReadCloser, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if data, ok := m.kept[sha256]; ok {
		return io.NopCloser(bytes.NewReader(data)), nil
	}
	r, err := m.under.Open(sha256)
	if err != nil || m.size >= memoBytes {
		return r, err
	}
	start, err := io.ReadAll(io.LimitReader(r, smallPayload))
	if err == nil && len(start) == smallPayload {
		return struct {
			io.Reader
			io.Closer
		}{io.MultiReader(bytes.NewReader(start), r), r}, nil
	}
	_ = r.Close() // it was only read
	if err != nil {
		return nil, err
	}
	m.kept[sha256], m.size = start, m.size+cap(start)
	return io.NopCloser(bytes.NewReader(start)), nil
}
