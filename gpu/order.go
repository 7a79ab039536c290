package gpu

import (
	"math/bits"
	"unsafe"

	"github.com/anime/anime/internal/render/gl"
)

const (
	orderAttribute = 0
	indexBytes     = 4
)

// An orderArray feeds the drawing order to the vertex shader, as an attribute that advances once for each instance.
// The attribute is enabled even for a frame that has no order, because in a compatibility context some drivers draw nothing without attribute 0.
type orderArray struct {
	array uint32
	// current is the buffer with the loaded frame's order. It is one of ring, or identity.
	current uint32
	ring    [shortestRing]uint32
	turn    int
	// identity holds the numbers from 0 up to identityLength, which are the order of a frame that needs no sorting.
	identity       uint32
	identityLength int
}

func (a *orderArray) create() {
	gl.GenBuffers(shortestRing, &a.ring[0])
	gl.GenBuffers(1, &a.identity)
	gl.GenVertexArrays(1, &a.array)
	// A name becomes a buffer when it is first bound.
	for _, buffer := range append(a.ring[:], a.identity) {
		gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	}
	gl.BindVertexArray(a.array)
	gl.EnableVertexAttribArray(orderAttribute)
	gl.VertexAttribDivisor(orderAttribute, 1)
}

// upload makes order the current one, and binds as bind does. If order is empty, it stands for so many instances, one after another.
func (a *orderArray) upload(order []uint32, instances int) {
	if len(order) > 0 {
		a.turn = (a.turn + 1) % len(a.ring)
		a.current = a.ring[a.turn]
		a.bind()
		fillOrder(order, gl.STREAM_DRAW)
		return
	}
	a.current = a.identity
	if a.bind(); instances > a.identityLength {
		a.identityLength = 1 << bits.Len(uint(instances-1))
		numbers := make([]uint32, a.identityLength)
		for i := range numbers {
			numbers[i] = uint32(i)
		}
		fillOrder(numbers, gl.STATIC_DRAW)
	}
}

func fillOrder(order []uint32, usage uint32) {
	gl.BufferData(gl.ARRAY_BUFFER, len(order)*indexBytes, unsafe.Pointer(unsafe.SliceData(order)), usage)
}

// bind binds the array for drawing, and the current buffer for startAt.
func (a *orderArray) bind() {
	gl.BindVertexArray(a.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, a.current)
}

// startAt points the attribute at a run's first entry. OpenGL 4.1 has no base instance that would do this.
func (a *orderArray) startAt(first int) {
	gl.VertexAttribIPointerWithOffset(orderAttribute, 1, gl.UNSIGNED_INT, indexBytes, uintptr(first*indexBytes))
}

func (a *orderArray) free() {
	gl.DeleteVertexArrays(1, &a.array)
	gl.DeleteBuffers(shortestRing, &a.ring[0])
	gl.DeleteBuffers(1, &a.identity)
}
