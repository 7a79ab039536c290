//go:build linux || darwin

package kernel

import (
	"os"
	"syscall"
	"testing"
	"unsafe"

	"github.com/anime/anime/ecs"
)

// fenced returns whole pages with room for count numbers, between two that fault when they are touched.
func fenced(t *testing.T, count int) []float32 {
	page := os.Getpagesize()
	size := (4*count + page - 1) &^ (page - 1)
	memory, err := syscall.Mmap(-1, 0, size+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := syscall.Munmap(memory); err != nil {
			t.Error(err)
		}
	})
	if err := syscall.Mprotect(memory[page:][:size], syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return unsafe.Slice((*float32)(unsafe.Pointer(&memory[page])), size/4)
}

// A kernel that strays outside an argument touches a fence, and the test crashes.
func TestKernelsStayWithinTheirArguments(t *testing.T) {
	forEachForm(t, func(t *testing.T) {
		for name := range twins {
			t.Run(name, func(t *testing.T) { runBetweenFences(t, name) })
		}
	})
}

func runBetweenFences(t *testing.T, name string) {
	atStart := func(count, _ int) []float32 { return fenced(t, count)[:count] }
	atEnd := func(count, _ int) []float32 {
		room := fenced(t, count)
		return room[len(room)-count:]
	}
	for seed, n := range []int{Group, Group, 1, Group + 9, ecs.ColumnRows} {
		for _, place := range []func(count, align int) []float32{atStart, atEnd} {
			in := newInputs(uint64(seed), n)
			in.place = place
			native, _ := twins[name](n, in)
			native()
		}
	}
}
