package kernel

import (
	"unsafe"

	"github.com/anime/anime/internal/affine"
)

// A Frame is an effect's frame as an entry of a table, one cache line long. gen/owners.go depends on the order of its fields.
type Frame struct {
	affine.Frame
	// Flip is negative if the frame is Mirrored. Only a table of the frames that are drawn needs to keep it.
	Flip float32
	_    float32
}

// This fails to compile unless a Frame is four Lanes.
var _ [4 * unsafe.Sizeof(Lanes{})]byte = [unsafe.Sizeof(Frame{})]byte{}

// Set copies a frame in.
func (f *Frame) Set(frame *affine.Frame) {
	f.Frame = *frame
	f.UpdateFlip()
}

// UpdateFlip must be called after Mirrored may have changed.
func (f *Frame) UpdateFlip() {
	if f.Flip = 1; f.Mirrored {
		f.Flip = -1
	}
}
