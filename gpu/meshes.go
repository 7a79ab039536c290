package gpu

import (
	"fmt"
	"unsafe"

	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/gl"
)

// A meshCache keeps vertex and index buffers for the meshes that were drawn recently.
type meshCache struct {
	byMesh map[*mesh.Mesh]*meshBuffers
	draws  int
}

type meshBuffers struct {
	array, vertices, indices uint32
	repeats                  bool
	lastDrawn                int
}

// age frees the meshes that haven't been drawn for keptFor draws. It is called once for each draw.
func (c *meshCache) age() {
	c.draws++
	for m, b := range c.byMesh {
		if c.draws-b.lastDrawn > keptFor {
			b.free()
			delete(c.byMesh, m)
		}
	}
}

// admit uploads any mesh that these runs need and the cache lacks. It may change the bound vertex array and buffer.
func (c *meshCache) admit(runs []run) error {
	for i := range runs {
		m := runs[i].mesh
		if m == nil {
			continue
		}
		b := c.byMesh[m]
		if b == nil {
			b = new(meshBuffers)
			if !b.upload(m) {
				b.free()
				return fmt.Errorf("gpu: the driver has no room for a mesh of %d vertices", len(m.Vertices))
			}
			if c.byMesh == nil {
				c.byMesh = map[*mesh.Mesh]*meshBuffers{}
			}
			c.byMesh[m] = b
		}
		b.lastDrawn = c.draws
	}
	return nil
}

func (b *meshBuffers) upload(m *mesh.Mesh) bool {
	var v mesh.Vertex
	b.repeats = drawlist.Repeats(m)
	gl.GenVertexArrays(1, &b.array)
	gl.BindVertexArray(b.array)
	if !fillBuffer(gl.ARRAY_BUFFER, &b.vertices, m.Vertices) || !fillBuffer(gl.ELEMENT_ARRAY_BUFFER, &b.indices, m.Indices) {
		return false
	}
	attribute := func(location uint32, floats int, offset uintptr) {
		gl.EnableVertexAttribArray(location)
		gl.VertexAttribPointerWithOffset(location, int32(floats), gl.FLOAT, false, int32(unsafe.Sizeof(v)), offset)
	}
	attribute(1, len(v.Position), unsafe.Offsetof(v.Position))
	attribute(2, len(v.Normal), unsafe.Offsetof(v.Normal))
	attribute(3, len(v.UV), unsafe.Offsetof(v.UV))
	gl.EnableVertexAttribArray(orderAttribute)
	gl.VertexAttribDivisor(orderAttribute, 1)
	return true
}

func fillBuffer[T mesh.Vertex | uint32](target uint32, buffer *uint32, items []T) bool {
	var (
		item T
		size int64
	)
	bytes := len(items) * int(unsafe.Sizeof(item))
	gl.GenBuffers(1, buffer)
	gl.BindBuffer(target, *buffer)
	gl.BufferData(target, bytes, unsafe.Pointer(unsafe.SliceData(items)), gl.STATIC_DRAW)
	// GetError would swallow an error that the host has yet to read.
	gl.GetBufferParameteri64v(target, gl.BUFFER_SIZE, &size)
	return size == int64(bytes)
}

func (b *meshBuffers) free() {
	gl.DeleteVertexArrays(1, &b.array)
	gl.DeleteBuffers(1, &b.vertices)
	gl.DeleteBuffers(1, &b.indices)
}

func (c *meshCache) free() {
	for _, b := range c.byMesh {
		b.free()
	}
	*c = meshCache{}
}
