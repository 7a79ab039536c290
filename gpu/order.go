package gpu

import (
	"unsafe"

	"github.com/anime/anime/internal/render/gl"
)

const (
	orderAttribute = 0
	indexBytes     = 4
)

// An orderArray feeds the drawing order to the vertex shader, as an attribute that advances once for each instance.
type orderArray struct{ array, buffer uint32 }

func newOrderArray() orderArray {
	var a orderArray
	gl.GenBuffers(1, &a.buffer)
	gl.GenVertexArrays(1, &a.array)
	gl.BindVertexArray(a.array)
	gl.VertexAttribDivisor(orderAttribute, 1)
	return a
}

// upload replaces the buffer's storage, so that the driver needn't wait for draws that still read the old.
// It leaves the array bound for drawing, and the buffer for startAt. An empty order switches the attribute off.
func (a *orderArray) upload(order []uint32) {
	gl.BindVertexArray(a.array)
	if len(order) == 0 {
		gl.DisableVertexAttribArray(orderAttribute)
		return
	}
	gl.EnableVertexAttribArray(orderAttribute)
	gl.BindBuffer(gl.ARRAY_BUFFER, a.buffer)
	gl.BufferData(gl.ARRAY_BUFFER, len(order)*indexBytes, unsafe.Pointer(unsafe.SliceData(order)), gl.STREAM_DRAW)
}

// bind binds the array and the buffer again, as upload left them.
func (a *orderArray) bind() {
	gl.BindVertexArray(a.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, a.buffer)
}

// startAt points the attribute at a run's first entry. OpenGL 4.1 has no base instance that would do this.
func (a *orderArray) startAt(first int) {
	gl.VertexAttribIPointerWithOffset(orderAttribute, 1, gl.UNSIGNED_INT, indexBytes, uintptr(first*indexBytes))
}

func (a *orderArray) free() {
	gl.DeleteVertexArrays(1, &a.array)
	gl.DeleteBuffers(1, &a.buffer)
}
