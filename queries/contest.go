package queries

import (
	"container/heap"
	"unique"

	"github.com/claimwalk/claimwalk/provenance"
)

// A contest replays the scores in the order in which they became known, and
// says who led a field at any event.
type contest struct {
	t        *provenance.Trace
	pending  []record
	now      seq
	latest   map[seq]*record // each individual's latest record with an objective
	measured map[seq]bool    // those that have scores with none
	failed   failures
	invalid  map[seq]seq             // since when
	archives map[seq]map[string]bool // that each individual is in
	heaps    map[field]*leaders
}

// A field is a set of rivals on one scale: an archive's members, what a stream made, or else everyone.
type field struct {
	archive string
	stream  seq
	scale   unique.Handle[scale]
}

func newContest(b *scoreboard) *contest {
	return &contest{t: b.t, pending: b.records, latest: map[seq]*record{}, measured: map[seq]bool{}, failed: failures{}, invalid: invalidations(b.t),
		archives: map[seq]map[string]bool{}, heaps: map[field]*leaders{}}
}

// advance takes in the records before an event.
func (c *contest) advance(to seq) {
	for c.now = to; len(c.pending) > 0 && c.pending[0].seq < to; c.pending = c.pending[1:] {
		r := &c.pending[0]
		if r.lapsed {
			continue
		}
		c.failed.note(r)
		if r.ranks {
			c.latest[r.target] = r
		} else if r.hasScores {
			c.measured[r.target] = true
		}
		c.enter(field{}, r.target)
		if stream := streamOf(c.t, r.target); stream != 0 {
			c.enter(field{stream: stream}, r.target)
		}
		for archive := range c.archives[r.target] {
			c.enter(field{archive: archive}, r.target)
		}
	}
}

// faults says what is wrong with an individual now.
func (c *contest) faults(s seq) Flags {
	var flags Flags
	if c.failed.has(s) {
		flags = append(flags, "failed")
	} else if r := c.latest[s]; !r.scored() && (r != nil || !c.measured[s]) {
		flags = append(flags, "unscored")
	}
	if taint, is := c.t.Taint(s); is && c.invalid[taint.Source] < c.now {
		flags = append(flags, "tainted")
	}
	return flags
}

// score returns the record by which an individual ranks now, or nil.
func (c *contest) score(s seq) *record {
	if r := c.latest[s]; r != nil && len(c.faults(s)) == 0 {
		return r
	}
	return nil
}

func (c *contest) join(archive string, s seq) {
	if c.archives[s] == nil {
		c.archives[s] = map[string]bool{}
	}
	c.archives[s][archive] = true
	c.enter(field{archive: archive}, s)
}

func (c *contest) leave(archive string, s seq) (held bool) {
	held = c.archives[s][archive]
	delete(c.archives[s], archive)
	return held
}

func (c *contest) enter(f field, s seq) {
	if r := c.score(s); r != nil {
		f.scale = r.scale
		if c.heaps[f] == nil {
			c.heaps[f] = new(leaders)
		}
		heap.Push(c.heaps[f], r)
	}
}

// leader returns the best of a field on the scale of like, or nil. Entries
// that no longer hold are dropped when they reach the top.
func (c *contest) leader(f field, like *record) *record {
	if like == nil {
		return nil
	}
	f.scale = like.scale
	for h := c.heaps[f]; h != nil && h.Len() > 0; heap.Pop(h) {
		if r := (*h)[0]; c.score(r.target) == r && (f.archive == "" || c.archives[r.target][f.archive]) {
			return r
		}
	}
	return nil
}

// outsider is leader among those that were not chosen.
func (c *contest) outsider(f field, like *record, chosen map[seq]bool) *record {
	f.scale = like.scale
	aside := map[*record]bool{}
	r := c.leader(f, like)
	for ; r != nil && chosen[r.target]; r = c.leader(f, like) {
		aside[heap.Pop(c.heaps[f]).(*record)] = true
	}
	for member := range aside {
		heap.Push(c.heaps[f], member)
	}
	return r
}

// beats reports whether a is strictly better than b, on the same scale.
func beats(a, b *record) bool { return a != nil && b != nil && a.scale == b.scale && a.merit > b.merit }

// leaders is a heap with the best record on top, and of equals the earliest.
type leaders []*record

func (h leaders) Len() int      { return len(h) }
func (h leaders) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h leaders) Less(i, j int) bool {
	return h[i].merit > h[j].merit || h[i].merit == h[j].merit && h[i].seq < h[j].seq
}
func (h *leaders) Push(r any) { *h = append(*h, r.(*record)) }
func (h *leaders) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
