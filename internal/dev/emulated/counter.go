// Package emulated counts the instructions that code runs under qemu-user, where times mean nothing.
package emulated

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// request is a special offset to seek to. The plugin in plugin/count.c answers that seek by writing the thread's count to the file.
const request = 0x636f756e

// A Counter counts the instructions of one goroutine.
type Counter struct {
	tb       testing.TB
	file     *os.File
	overhead uint64
}

// NewCounter skips the benchmark unless QEMU has loaded the plugin.
func NewCounter(tb testing.TB) *Counter {
	file, err := os.Create(filepath.Join(tb.TempDir(), "count"))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = file.Close() })
	c := &Counter{tb: tb, file: file}
	c.overhead = c.Least(func() func() { return func() {} })
	return c
}

// Count returns how many instructions work runs.
func (c *Counter) Count(work func()) uint64 {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	before := c.read()
	work()
	return c.read() - before - c.overhead
}

// Least counts work that is so short that the scheduler's instructions would distort Count. It returns the smallest count of
// several tries, each prepared afresh.
func (c *Counter) Least(prepare func() (work func())) uint64 {
	least := c.Count(prepare())
	for range 6 {
		least = min(least, c.Count(prepare()))
	}
	return least
}

func (c *Counter) read() uint64 {
	var count [8]byte
	if _, err := c.file.Seek(request, io.SeekStart); err != nil {
		c.tb.Fatal(err)
	}
	if _, err := c.file.ReadAt(count[:], 0); errors.Is(err, io.EOF) {
		c.tb.Skip("only scripts/count-arm64 can count instructions")
	} else if err != nil {
		c.tb.Fatal(err)
	}
	return binary.NativeEndian.Uint64(count[:])
}
