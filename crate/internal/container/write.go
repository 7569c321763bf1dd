package container

import (
	"archive/zip"
	"io"
	"time"

	"github.com/klauspost/compress/flate"
)

// A ZipWriter streams files into a zip whose bytes depend only on theirs and on one date.
type ZipWriter struct {
	zip  *zip.Writer
	date time.Time
}

// NewZipWriter starts a zip whose entries all bear the date, or the nearest that a zip can hold.
func NewZipWriter(w io.Writer, date time.Time) *ZipWriter {
	first, last := time.Date(1980, 1, 2, 0, 0, 0, 0, time.UTC), time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC)
	if date.Before(first) {
		date = first
	} else if date.After(last) {
		date = last
	}
	z := &ZipWriter{zip.NewWriter(w), date.UTC()}
	var d deflater
	d.flate, _ = flate.NewWriter(nil, 4) // fails only for an unknown level
	z.zip.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		d.in, d.out = 0, Counter{W: w}
		d.flate.Reset(&d.out)
		return &d, nil
	})
	return z
}

// Create starts the next file, and ends the one before.
func (z *ZipWriter) Create(name string) (io.Writer, error) {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: z.date}
	header.SetMode(0o644)
	return z.zip.CreateHeader(header)
}

// Close ends the zip.
func (z *ZipWriter) Close() error { return z.zip.Close() }

// A deflater compresses one entry after another.
type deflater struct {
	flate *flate.Writer
	in    int64
	out   Counter
}

func (d *deflater) Write(p []byte) (int, error) {
	d.in += int64(len(p))
	return d.flate.Write(p)
}

// Close pads an entry with empty blocks until it is within MaxRatio, so that
// OpenZip takes whatever was written here.
func (d *deflater) Close() error {
	for d.in > 4<<10 && d.out.N*MaxRatio < d.in {
		if err := d.flate.Flush(); err != nil {
			return err
		}
	}
	return d.flate.Close()
}

// A Counter counts the bytes that pass to W.
type Counter struct {
	W io.Writer
	N int64
}

func (c *Counter) Write(p []byte) (int, error) {
	n, err := c.W.Write(p)
	c.N += int64(n)
	return n, err
}
