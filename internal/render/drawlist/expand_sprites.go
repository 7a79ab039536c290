package drawlist

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
)

// A quadMaterial holds what expandSprites needs from a material, worked out in advance.
// The assembly relies on the order of its fields, and on its size of 32 bytes.
type quadMaterial struct {
	// toLeft and toTop are the shares of the width and the height that lie between the pivot and the left and top edges.
	toLeft, toTop float32
	oriented      bool
	// apart says that the material's quads are no sprite's: they are a ribbon's pieces, or the blank that stands for a mesh.
	apart bool
	exact bool
	// These unpack Instance.Frame as Material.Frames does. The frame is Instance.Frame >> shift. The next frame is
	// that plus step, or 0 if that reaches end. The next frame's share is (Instance.Frame & mask) × fade.
	shift, step, end, mask uint32
	fade                   float32
}

func newQuadMaterial(m *material.Material) quadMaterial {
	shift := m.FrameShift()
	q := quadMaterial{
		toLeft: (1 + m.Pivot[0]) / 2, toTop: (1 - m.Pivot[1]) / 2, oriented: m.Oriented, apart: m.Ribbon || m.Mesh != nil, exact: m.ExactColor,
		shift: uint32(shift), end: math.MaxUint32, mask: 1<<shift - 1, fade: 1 / float32(int(1)<<shift),
	}
	if m.Crossfade > 0 {
		q.step, q.end = 1, uint32(m.Crossfade)
	}
	return q
}

func (q *quadMaterial) writeFace(face *Face, in *Instance) {
	frame := uint32(in.Frame) >> q.shift
	next := frame + q.step
	if next >= q.end {
		next = 0
	}
	face.Material, face.Frame, face.Next, face.Fade = in.Material, uint16(frame), uint16(next), float32(uint32(in.Frame)&q.mask)*q.fade
}

// A spriteJob holds the arguments of expandSprites: where to read instances, and where to write their quads.
type spriteJob struct {
	instances []Instance
	// indexes points to an instance's index for each face, stride bytes apart. If it is nil, the instances are taken in order.
	indexes   *uint32
	stride    uintptr
	materials []quadMaterial
	planes    []Plane
	right, up mgl32.Vec4
	faces     []Face
	corners   []Corner
}

func (job *spriteJob) index(i int) int {
	return int(*(*uint32)(unsafe.Add(unsafe.Pointer(job.indexes), uintptr(i)*job.stride)))
}

const readAhead = 64

// prefetch reads scattered instances in one tight loop, where their cache misses overlap.
// The result, and not being inlined, keep the compiler from dropping the reads.
//
//go:noinline
func (job *spriteJob) prefetch(from, to int) (sum uint16) {
	for i := from; i < to; i++ {
		sum += job.instances[job.index(i)].Material
	}
	return sum
}

// expandSpritesPortably writes a quad for each of the job's faces. It stops at the first that is apart, and returns how many it wrote.
//
// It repeats Contents.Corners for speed, with a table of sines, and with scalars that the compiler keeps in registers.
// TestExpandingAgreesWithCorners holds it to that definition.
func expandSpritesPortably(job *spriteJob) int {
	for i := range job.faces {
		index := i
		if job.indexes != nil {
			// Between ribbons there are often only one or two sprites, so prefetching starts with the third.
			if i%readAhead == 2 {
				job.prefetch(i, min(i+readAhead, len(job.faces)))
			}
			index = job.index(i)
		}
		in := &job.instances[index]
		q := &job.materials[in.Material]
		if q.apart {
			return i
		}
		q.writeFace(&job.faces[i], in)

		right, up := &job.right, &job.up
		if q.oriented {
			plane := &job.planes[in.Index()]
			right, up = &plane.Right, &plane.Up
		}
		rightX, rightY, rightZ, upX, upY, upZ := right[0], right[1], right[2], up[0], up[1], up[2]
		if in.Angle != 0 && !q.oriented {
			sin, cos := quickSinCos(in.Angle)
			rightX, upX = float32(cos*rightX)+float32(sin*upX), float32(cos*upX)-float32(sin*rightX)
			rightY, upY = float32(cos*rightY)+float32(sin*upY), float32(cos*upY)-float32(sin*rightY)
			rightZ, upZ = float32(cos*rightZ)+float32(sin*upZ), float32(cos*upZ)-float32(sin*rightZ)
		}
		c, width, height := (*[4]Corner)(job.corners[4*i:]), in.Size[0], in.Size[1]
		q.writeAxis(c, 0, in.Position[0], float32(rightX*width), float32(upX*height))
		q.writeAxis(c, 1, in.Position[1], float32(rightY*width), float32(upY*height))
		q.writeAxis(c, 2, in.Position[2], float32(rightZ*width), float32(upZ*height))
		c[0].UV, c[1].UV, c[2].UV, c[3].UV = wholeFrame[0], wholeFrame[1], wholeFrame[2], wholeFrame[3]
		for j := range c {
			c[j].Color = in.Color
		}
	}
	return len(job.faces)
}

var wholeFrame = [4]mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}, {1, 1}}

func (q *quadMaterial) writeAxis(c *[4]Corner, axis int, position, right, up float32) {
	topLeft := position - float32(right*q.toLeft) + float32(up*q.toTop)
	c[0].Position[axis], c[1].Position[axis] = topLeft, topLeft+right
	c[2].Position[axis], c[3].Position[axis] = topLeft-up, topLeft+right-up
}

// sineSteps is how many entries sineTable has for a full turn. Extrapolating from an entry is then accurate to five decimal places.
const sineSteps = 2048

// Each entry of sineTable holds a sine, a cosine, and the slope of each over one entry.
var sineTable = func() (table [sineSteps][4]float32) {
	const step = 2 * math.Pi / sineSteps
	for i := range table {
		sin, cos := math.Sincos(step * float64(i))
		table[i] = [4]float32{float32(sin), float32(cos), float32(step * cos), float32(-step * sin)}
	}
	return table
}()

// stepsPerDegree is a variable so that assembly can read it.
var stepsPerDegree float64 = sineSteps / 360.0

func quickSinCos(degrees float32) (sin, cos float32) {
	steps := float64(float64(degrees) * stepsPerDegree)
	whole := int64(steps)
	turn, rest := &sineTable[whole&(sineSteps-1)], float32(steps-float64(whole))
	return turn[0] + float32(rest*turn[2]), turn[1] + float32(rest*turn[3])
}
