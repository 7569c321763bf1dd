package crate

import (
	"io"
	"io/fs"
	"sync"

	"github.com/claimwalk/claimwalk/crate/internal/container"
	"github.com/claimwalk/claimwalk/crate/internal/metadata"
)

// payloads finds a crate's files by their digests. The bundle checks the bytes that it reads.
type payloads struct {
	files *container.Container

	mu        sync.Mutex
	names     map[string]string // by digest; nil until it is needed
	described bool              // names has the metadata's digests too
	opened    map[string]string // the digest that each file was opened for
}

func (p *payloads) Open(sha256 string) (io.ReadCloser, error) {
	name := p.find(sha256)
	if name == "" {
		return nil, fs.ErrNotExist
	}
	return p.files.Open(name)
}

// find asks SHA256SUMS, which is quick to read, and then the metadata, which may have survived it.
func (p *payloads) find(sha256 string) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.opened == nil {
		p.opened = map[string]string{}
	}
	if p.names == nil {
		p.names = map[string]string{}
		sums, _ := readSums(p.files) // Verify reports what is wrong with it
		for _, s := range sums {
			p.learn(s.sha256, s.name)
		}
	}
	if p.names[sha256] == "" && !p.described {
		p.described = true
		_, data, _ := readMetadata(p.files)
		_, _ = metadata.Read(data, func(e *metadata.Entity) { p.learn(e.Text("sha256"), metadata.Path(e.ID)) })
		for _, name := range p.files.Names() { // a run folder that someone has added metadata to
			if len(name) == len("payloads/00/")+64 {
				p.learn(name[len(name)-64:], name)
			}
		}
	}
	name := p.names[sha256]
	p.opened[name] = sha256
	return name
}

func (p *payloads) learn(sha256, name string) {
	if p.names[sha256] == "" && p.files.Has(name) {
		p.names[sha256] = name
	}
}

// takeOpened returns the files opened since it was last called, with their digests.
func (p *payloads) takeOpened() map[string]string {
	p.mu.Lock()
	defer p.mu.Unlock()
	opened := p.opened
	p.opened = nil
	return opened
}
