package evidence

import "sync"

// cacheBytes bounds the text that a Cache keeps. Parsed, it takes several times as much.
const cacheBytes = 128 << 20

// A Cache keeps documents, so that many bindings into one file parse it once.
// The zero value is ready, and safe for concurrent use.
type Cache struct {
	mu        sync.Mutex
	documents map[Key]*Document
	order     []Key // oldest first
	size      int
}

// A Key identifies a document: its bytes, and how they are read.
type Key struct {
	SHA256 string
	YAML   bool
}

// Select applies s to a document, calling read for its bytes if it is not kept.
func (c *Cache) Select(key Key, read func() ([]byte, error), s Selector) (Selection, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.documents[key] == nil {
		data, err := read()
		if err != nil {
			return Selection{}, err
		}
		c.add(key, NewDocument(data, key.YAML))
	}
	return c.documents[key].Select(s)
}

func (c *Cache) add(key Key, d *Document) {
	if c.documents == nil {
		c.documents = map[Key]*Document{}
	}
	c.documents[key], c.order, c.size = d, append(c.order, key), c.size+d.weight()
	for c.size > cacheBytes && len(c.order) > 1 {
		c.size -= c.documents[c.order[0]].weight()
		delete(c.documents, c.order[0])
		c.order = c.order[1:]
	}
}

// weight allows for the upkeep of a document, so that small ones are bounded too.
func (d *Document) weight() int { return len(d.text) + 16<<10 }
