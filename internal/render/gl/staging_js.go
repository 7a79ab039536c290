package gl

import (
	"math/bits"
	"syscall/js"
	"unsafe"
)

// staging is the one JavaScript buffer through which all data passes, since syscall/js can't give JavaScript a view of Go's memory.
// WebGL reads as much of it as it needs, through a typed array of the right kind.
type staging struct {
	size                int
	bytes, ints, floats js.Value
}

func (s *staging) reserve(size int) {
	if size <= s.size {
		return
	}
	s.size = 1 << max(bits.Len(uint(size-1)), 16)
	buffer := js.Global().Get("ArrayBuffer").New(s.size)
	view := func(kind string) js.Value { return js.Global().Get(kind).New(buffer) }
	s.bytes, s.ints, s.floats = view("Uint8Array"), view("Int32Array"), view("Float32Array")
}

// copyToStaging copies memory to the staging buffer, and returns the typed array that suits a type of component.
func copyToStaging(data unsafe.Pointer, size int, component uint32) js.Value {
	s := &current.staging
	s.reserve(max(size, 1))
	js.CopyBytesToJS(s.bytes, unsafe.Slice((*byte)(data), size))
	switch component {
	case INT:
		return s.ints
	case FLOAT:
		return s.floats
	}
	return s.bytes
}

func stageFloats(first *float32, count int32) js.Value {
	return copyToStaging(unsafe.Pointer(first), 4*int(count), FLOAT)
}

// copyPixelsToStaging is copyToStaging for pixels. The rows must be tightly packed, and have one channel (RED) or four.
func copyPixelsToStaging(data unsafe.Pointer, pixels int32, layout, component uint32) js.Value {
	size := int(pixels)
	if layout != RED && layout != RED_INTEGER {
		size *= 4
	}
	if component != UNSIGNED_BYTE {
		size *= 4
	}
	return copyToStaging(data, size, component)
}
