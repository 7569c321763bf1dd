// Package index is a disposable table of keys and values in one bbolt file.
//
// It may be damaged in any way. bbolt then panics, or gives wrong bytes, so each
// entry has a checksum and every fault comes back as an error. The caller does
// without the index, and builds it anew.
package index

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"go.etcd.io/bbolt"
)

// An Entry is a key with its value.
type Entry struct{ Key, Value []byte }

// An Index is an open index file. The caller must be its only user.
type Index struct{ db *bbolt.DB }

const bucket = "index"

// Open opens an index that exists.
func Open(path string) (*Index, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	return open(path)
}

// Create replaces whatever is at path with an empty index.
func Create(path string) (*Index, error) {
	if err := errors.Join(os.RemoveAll(path), os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return nil, err
	}
	return open(path)
}

func open(path string) (*Index, error) {
	var x Index
	err := guard(func() (err error) {
		x.db, err = bbolt.Open(path, 0o666, &bbolt.Options{Timeout: time.Millisecond, NoStatistics: true})
		return err
	})
	if err != nil {
		return nil, err
	}
	return &x, nil
}

// Close closes the file.
func (x *Index) Close() { _ = guard(x.db.Close) } // every change is synced already

// Get returns the value of a key, or nil.
func (x *Index) Get(key []byte) (value []byte, err error) {
	err = guard(func() error {
		return x.db.View(func(tx *bbolt.Tx) error {
			c := tx.Bucket([]byte(bucket)).Cursor()
			k, v := c.Seek(key)
			if bytes.Equal(k, key) && sound(k, v) {
				value = bytes.Clone(v[:len(v)-crc32.Size])
				return nil
			}
			// A key is absent only if it lies between two sound ones.
			after := k == nil || sound(k, v)
			if k == nil {
				k, v = c.Last()
			} else {
				k, v = c.Prev()
			}
			if !after || k != nil && (!sound(k, v) || bytes.Compare(k, key) >= 0) {
				return errors.New("the index has a damaged entry")
			}
			return nil
		})
	})
	return value, err
}

// Put stores the entries, all or none of them.
func (x *Index) Put(entries []Entry) error {
	// Unsorted, a bulk insert is quadratic.
	slices.SortFunc(entries, func(a, b Entry) int { return bytes.Compare(a.Key, b.Key) })
	return guard(func() error {
		return x.db.Update(func(tx *bbolt.Tx) error {
			b, err := tx.CreateBucketIfNotExists([]byte(bucket))
			if err != nil {
				return err
			}
			b.FillPercent = 0.9
			for _, e := range entries {
				if err := b.Put(e.Key, binary.BigEndian.AppendUint32(slices.Clip(e.Value), checksum(e.Key, e.Value))); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

func checksum(key, value []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key), crc32.IEEETable, value)
}

func sound(key, stored []byte) bool {
	n := len(stored) - crc32.Size
	return n >= 0 && binary.BigEndian.Uint32(stored[n:]) == checksum(key, stored[:n])
}

// guard turns a panic, and a fault in the mapped file, into an error.
func guard(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("the index is damaged: %v", p)
		}
	}()
	return f()
}
