// Package simdisk fails a test's writes one at a time, and knows which of them
// a power loss would keep.
//
// Writes go to a real folder. Beside it, the simulation keeps each file's bytes
// as they were at its last sync, and each folder's names likewise. It takes over
// disk.Observe, so tests that use it cannot run in parallel.
package simdisk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"github.com/claimwalk/claimwalk/provenance/internal/disk"
)

// A Fault is what goes wrong at one change.
type Fault string

// The faults. In each, the write that fails is made by half.
const (
	Kill      Fault = "kill"       // the process ends; what it wrote stays
	PowerLoss Fault = "power loss" // the same, and what was not synced is gone
	Full      Fault = "full disk"  // nothing more can be made or written, but the process lives
)

// ErrCrashed fails every change from a crash on.
var ErrCrashed = errors.New("simulated crash")

// A Disk watches one folder.
type Disk struct {
	t     testing.TB
	root  string
	mu    sync.Mutex
	nodes []*node
	fault Fault
	left  int // changes before the fault
	hit   bool
}

// A node is the lasting state of a file or folder.
type node struct {
	info    fs.FileInfo
	pin     *os.File // keeps its inode from being reused
	data    []byte
	entries map[string]*node
}

// New watches root, all of which counts as synced, until the test ends.
func New(t testing.TB, root string) *Disk {
	d := &Disk{t: t, root: root}
	d.Settle()
	disk.Observe = d.observe
	t.Cleanup(func() { disk.Observe = nil; d.forget() })
	return d
}

// FailAt arranges a fault at the nth change from now, counted from 1.
func (d *Disk) FailAt(n int, fault Fault) { d.fault, d.left, d.hit = fault, n, false }

// Recover ends the fault, as a restart or freed space does, and reports whether it struck.
func (d *Disk) Recover() bool {
	hit := d.hit
	if hit && d.fault == PowerLoss {
		d.CutPower()
	}
	d.FailAt(0, "")
	return hit
}

// CutPower leaves in the folder only what was synced.
func (d *Disk) CutPower() {
	top := d.node(d.root)
	names, err := os.ReadDir(d.root)
	d.check(err)
	for _, name := range names {
		d.check(os.RemoveAll(filepath.Join(d.root, name.Name())))
	}
	d.restore(d.root, top)
	d.Settle()
}

// Settle counts everything as synced, as the passing of time does.
func (d *Disk) Settle() {
	d.forget()
	d.check(filepath.WalkDir(d.root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type()&fs.ModeSymlink == 0 {
			d.sync(path)
		}
		return err
	}))
}

func (d *Disk) observe(op disk.Op) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.left--; d.left == 0 {
		d.hit = true
		if op.Kind == "write" {
			f, err := os.OpenFile(op.Path, os.O_WRONLY|os.O_APPEND, 0)
			d.check(err)
			_, err = f.Write(op.Data[:len(op.Data)/2])
			d.check(errors.Join(err, f.Close()))
		}
	}
	switch {
	case d.hit && d.fault != Full:
		return ErrCrashed
	case d.hit && (d.left == 0 || op.Kind == "write" || op.Kind == "mkdir" || op.Kind == "create"):
		return syscall.ENOSPC
	case op.Kind == "sync":
		d.sync(op.Path)
	}
	return nil
}

func (d *Disk) sync(path string) {
	n := d.node(path)
	switch {
	case n == nil:
	case !n.info.IsDir():
		var err error
		n.data, err = os.ReadFile(path)
		d.check(err)
	default:
		names, err := os.ReadDir(path)
		d.check(err)
		n.entries = map[string]*node{}
		for _, name := range names {
			if child := d.node(filepath.Join(path, name.Name())); child != nil {
				n.entries[name.Name()] = child
			}
		}
	}
}

// node returns the state of what is now at path, which is empty until it is synced.
func (d *Disk) node(path string) *node {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	for _, n := range d.nodes {
		if os.SameFile(n.info, info) {
			return n
		}
	}
	pin, err := os.Open(path)
	d.check(err)
	d.nodes = append(d.nodes, &node{info: info, pin: pin})
	return d.nodes[len(d.nodes)-1]
}

func (d *Disk) restore(path string, n *node) {
	if !n.info.IsDir() {
		d.check(os.WriteFile(path, n.data, n.info.Mode().Perm()))
		return
	}
	d.check(os.MkdirAll(path, 0o777))
	for name, child := range n.entries {
		d.restore(filepath.Join(path, name), child)
	}
}

func (d *Disk) forget() {
	for _, n := range d.nodes {
		d.check(n.pin.Close())
	}
	d.nodes = nil
}

func (d *Disk) check(err error) {
	if err != nil {
		d.t.Helper()
		d.t.Fatal("simdisk:", err)
	}
}
