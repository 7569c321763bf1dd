package chain

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"
)

// chunkSize keeps a chunk, and what is parsed from it, in a core's cache.
const chunkSize = 128 << 10

// ErrLongLine stops a scan at a line of more than MaxLine bytes.
var ErrLongLine = errors.New("the line is longer than the limit of 4 MiB")

// A Line is one line of a log, with what was parsed from it.
type Line[T any] struct {
	Text    []byte // without its end
	Start   int64
	Follows bool // its sum is right
	Parsed  T
}

// A chunk is a run of whole lines, on its way from the reader through a worker to the caller.
type chunk[T any] struct {
	data  []byte
	start int64
	prev  []byte // the sum stored by the line before it
	lines []Line[T]
	ready chan struct{}
	err   error // why no chunk follows
}

// Scan reads the lines of r from start, where a line begins, to end.
//
// Each of several workers calls newParser once, and its result for some of the
// lines. Then apply gets every line in order, until it returns false. Lines and
// their Parsed values are reused: apply must copy what it keeps.
func Scan[T any](r io.ReaderAt, start, end int64, newParser func() func(*Line[T]), apply func(*Line[T]) bool) error {
	prev, err := SumBefore(r, start)
	if err != nil {
		return err
	}
	workers := min(runtime.GOMAXPROCS(0), 8, 1+int((end-start)/chunkSize))
	free, work, ordered := make(chan *chunk[T], 4*workers), make(chan *chunk[T], 4*workers), make(chan *chunk[T], 4*workers)
	for range cap(free) {
		free <- &chunk[T]{ready: make(chan struct{}, 1)}
	}
	stop := make(chan struct{})
	var wg sync.WaitGroup
	defer wg.Wait()
	defer close(stop)
	wg.Go(func() {
		defer close(work)
		defer close(ordered)
		for start < end {
			select {
			case <-stop:
				return
			case c := <-free:
				c.start, c.prev = start, append(c.prev[:0], prev...)
				c.err = c.read(r, end)
				start, prev = start+int64(len(c.data)), append(prev[:0], Sum(Trim(c.data))...)
				failed := c.err != nil
				work <- c
				ordered <- c
				if failed {
					return
				}
			}
		}
	})
	for range workers {
		wg.Go(func() {
			var h Hasher
			parse := newParser()
			for c := range work {
				c.split(&h, parse)
				c.ready <- struct{}{}
			}
		})
	}
	for c := range ordered {
		<-c.ready
		for i := range c.lines {
			if len(c.lines[i].Text) > MaxLine {
				return ErrLongLine
			}
			if !apply(&c.lines[i]) {
				return nil
			}
		}
		if c.err != nil {
			return c.err
		}
		free <- c
	}
	return nil
}

// read fills the chunk with at least one whole line.
func (c *chunk[T]) read(r io.ReaderAt, end int64) error {
	for size := int64(chunkSize); size <= 2*MaxLine; size *= 2 {
		n := int(min(size, end-c.start))
		c.data = slices.Grow(c.data[:0], n)[:n]
		if got, err := r.ReadAt(c.data, c.start); got < n {
			c.data = nil
			return err
		}
		if c.start+int64(n) == end {
			return nil
		}
		if at := bytes.LastIndexByte(c.data, '\n'); at >= 0 {
			c.data = c.data[:at+1]
			return nil
		}
	}
	c.data = nil
	return ErrLongLine
}

// split checks and parses the chunk's lines. Of a chunk that is all but empty
// lines it takes only enough to show that, since each line costs memory.
func (c *chunk[T]) split(h *Hasher, parse func(*Line[T])) {
	c.lines = c.lines[:0]
	start, prev, sumless := c.start, c.prev, 0
	for raw := range bytes.Lines(c.data) {
		c.lines = slices.Grow(c.lines, 1)[:len(c.lines)+1]
		line := &c.lines[len(c.lines)-1]
		line.Text, line.Start = Trim(raw), start
		if start == 0 && bytes.HasPrefix(raw, []byte(BOM)) {
			line.Text, line.Start = line.Text[len(BOM):], int64(len(BOM))
		}
		line.Follows = h.Follows(prev, line.Text)
		parse(line)
		start, prev = start+int64(len(raw)), Sum(line.Text)
		if prev == nil {
			if sumless++; sumless > maxSumless {
				c.err = ErrNoChain
				return
			}
		}
	}
}

const maxSumless = 1000

// ErrNoChain stops a scan where too many lines have no sum for it to be a log at all.
var ErrNoChain = errors.New("the lines from here on are not chained")
