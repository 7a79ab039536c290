package paint

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/render/gl"
)

type vertex struct{ position, normal mgl32.Vec3 }

// lathe turns an outline about the Y axis. Each point of the outline is a radius, a height,
// and the outward and upward parts of its normal. With few sides it gives flat faces.
func lathe(sides int, outline ...mgl32.Vec4) []vertex {
	var triangles []vertex
	turn := func(side float32, out, up float32) mgl32.Vec3 {
		return mgl32.Rotate3DY(2 * math.Pi * side / float32(sides)).Mul3x1(mgl32.Vec3{out, up, 0})
	}
	for side := range sides {
		for row := range len(outline) - 1 {
			for _, corner := range [6][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}} {
				point, at := outline[row+corner[1]], float32(side+corner[0])
				facing := at
				if sides <= 8 {
					facing = float32(side) + 0.5
				}
				triangles = append(triangles, vertex{turn(at, point[0], point[1]), turn(facing, point[2], point[3])})
			}
		}
	}
	return triangles
}

// prism stands on the origin, and has a bevelled top that catches the light.
func prism(sides int, radius, height float32) []vertex {
	bevel := radius / 14
	return lathe(sides,
		mgl32.Vec4{radius, 0, 1, 0}, mgl32.Vec4{radius, height - bevel, 1, 0},
		mgl32.Vec4{radius, height - bevel, 1, 1}, mgl32.Vec4{radius - bevel, height, 1, 1},
		mgl32.Vec4{radius - bevel, height, 0, 1}, mgl32.Vec4{0, height, 0, 1})
}

// ball rests on the origin.
func ball(radius float32) []vertex {
	outline := make([]mgl32.Vec4, 21)
	for i := range outline {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(len(outline)-1))
		out, up := float32(sin), float32(-cos)
		outline[i] = mgl32.Vec4{radius * out, radius * (1 + up), out, up}
	}
	return lathe(40, outline...)
}

// cube reaches from -1 to 1. Its triangles run anticlockwise, seen from outside.
func cube() (triangles []vertex) {
	for face := range 6 {
		axis := face / 2
		for _, corner := range [6][2]float32{{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}} {
			var v vertex
			v.normal[axis] = float32(face%2*2 - 1)
			v.position[axis], v.position[(axis+1)%3], v.position[(axis+2)%3] = v.normal[axis], corner[0]*v.normal[axis], corner[1]
			triangles = append(triangles, v)
		}
	}
	return triangles
}

// A mesh is triangles that OpenGL holds.
type mesh struct {
	vertexArray uint32
	vertices    int32
}

func uploadMesh(triangles []vertex) mesh {
	const vectorBytes = 12
	m := mesh{vertices: int32(len(triangles))}
	var buffer uint32
	gl.GenVertexArrays(1, &m.vertexArray)
	gl.GenBuffers(1, &buffer)
	gl.BindVertexArray(m.vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	gl.BufferData(gl.ARRAY_BUFFER, 2*vectorBytes*len(triangles), unsafe.Pointer(&triangles[0].position[0]), gl.STATIC_DRAW)
	for attribute := range uint32(2) {
		gl.EnableVertexAttribArray(attribute)
		gl.VertexAttribPointerWithOffset(attribute, 3, gl.FLOAT, false, 2*vectorBytes, uintptr(attribute*vectorBytes))
	}
	return m
}

func (m mesh) draw() {
	gl.BindVertexArray(m.vertexArray)
	gl.DrawArrays(gl.TRIANGLES, 0, m.vertices)
}
