package drawlist

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
)

// A look is a material in the form that needs the fewest steps for each sprite. It is 32 bytes.
type look struct {
	// toLeft and toTop are how much of the size lies between the pivot and those edges.
	toLeft, toTop    float32
	oriented, ribbon bool
	// The frame is shifted down, and the next is step after it unless that is end. A unit of the bits under mask is fade.
	shift, step, end, mask uint32
	fade                   float32
}

func newLook(m *material.Material) look {
	shift := m.FrameShift()
	l := look{
		toLeft: (1 + m.Pivot[0]) / 2, toTop: (1 - m.Pivot[1]) / 2, oriented: m.Oriented, ribbon: m.Ribbon,
		shift: uint32(shift), end: math.MaxUint32, mask: 1<<shift - 1, fade: 1 / float32(int(1)<<shift),
	}
	if m.Crossfade > 0 {
		l.step, l.end = 1, uint32(m.Crossfade)
	}
	return l
}

func (l *look) writeFace(face *Face, in *Instance) {
	frame := uint32(in.Frame) >> l.shift
	next := frame + l.step
	if next >= l.end {
		next = 0
	}
	face.Material, face.Frame, face.Next, face.Fade = in.Material, uint16(frame), uint16(next), float32(uint32(in.Frame)&l.mask)*l.fade
}

// A spriteJob is a run of quads to write.
type spriteJob struct {
	instances []Instance
	// indexes has one for each face, stride bytes apart. If it is nil the instances are taken as they lie.
	indexes   *uint32
	stride    uintptr
	looks     []look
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

// expandSpritesPortably is Contents.Corners for many. It stops at a ribbon, and returns how many quads it wrote.
// It is spelled out in single numbers, which the compiler keeps in registers.
func expandSpritesPortably(job *spriteJob) int {
	for i := range job.faces {
		index := i
		if job.indexes != nil {
			// Among ribbons a run is often short, so it reads ahead only once it has lasted.
			if i%readAhead == 2 {
				job.prefetch(i, min(i+readAhead, len(job.faces)))
			}
			index = job.index(i)
		}
		in := &job.instances[index]
		l := &job.looks[in.Material]
		if l.ribbon {
			return i
		}
		l.writeFace(&job.faces[i], in)

		right, up := &job.right, &job.up
		if l.oriented {
			plane := &job.planes[in.Index()]
			right, up = &plane.Right, &plane.Up
		}
		rightX, rightY, rightZ, upX, upY, upZ := right[0], right[1], right[2], up[0], up[1], up[2]
		if in.Angle != 0 && !l.oriented {
			sin, cos := quickSinCos(in.Angle)
			rightX, upX = float32(cos*rightX)+float32(sin*upX), float32(cos*upX)-float32(sin*rightX)
			rightY, upY = float32(cos*rightY)+float32(sin*upY), float32(cos*upY)-float32(sin*rightY)
			rightZ, upZ = float32(cos*rightZ)+float32(sin*upZ), float32(cos*upZ)-float32(sin*rightZ)
		}
		c, width, height := (*[4]Corner)(job.corners[4*i:]), in.Size[0], in.Size[1]
		l.writeAxis(c, 0, in.Position[0], float32(rightX*width), float32(upX*height))
		l.writeAxis(c, 1, in.Position[1], float32(rightY*width), float32(upY*height))
		l.writeAxis(c, 2, in.Position[2], float32(rightZ*width), float32(upZ*height))
		c[0].UV, c[1].UV, c[2].UV, c[3].UV = wholeFrame[0], wholeFrame[1], wholeFrame[2], wholeFrame[3]
		for j := range c {
			c[j].Color = in.Color
		}
	}
	return len(job.faces)
}

var wholeFrame = [4]mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}, {1, 1}}

func (l *look) writeAxis(c *[4]Corner, axis int, position, right, up float32) {
	topLeft := position - float32(right*l.toLeft) + float32(up*l.toTop)
	c[0].Position[axis], c[1].Position[axis] = topLeft, topLeft+right
	c[2].Position[axis], c[3].Position[axis] = topLeft-up, topLeft+right-up
}

// turnSteps is fine enough that a straight line from a step is good to five places.
const turnSteps = 2048

// turns has each step's sine and cosine, and how those change toward the next.
var turns = func() (table [turnSteps][4]float32) {
	const step = 2 * math.Pi / turnSteps
	for i := range table {
		sin, cos := math.Sincos(step * float64(i))
		table[i] = [4]float32{float32(sin), float32(cos), float32(step * cos), float32(-step * sin)}
	}
	return table
}()

// stepsPerDegree is a variable so that assembly can read it.
var stepsPerDegree float64 = turnSteps / 360.0

func quickSinCos(degrees float32) (sin, cos float32) {
	steps := float64(float64(degrees) * stepsPerDegree)
	whole := int64(steps)
	turn, rest := &turns[whole&(turnSteps-1)], float32(steps-float64(whole))
	return turn[0] + float32(rest*turn[2]), turn[1] + float32(rest*turn[3])
}
