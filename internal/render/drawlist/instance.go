package drawlist

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Instance is one sprite in 32 bytes, laid out for a vertex shader.
type Instance struct {
	Position mgl32.Vec3
	// Angle is in degrees, anticlockwise on screen. An oriented sprite or a ribbon's has no use for an angle, so the field
	// holds an index into Contents.Planes or Contents.Knots instead. Only SetIndex and Index know how that is stored.
	Angle float32
	// Size is the full width and height in world units. A negative one mirrors.
	Size [2]float32
	// Frame is in fixed point if the material crossfades. Material.Frames unpacks it.
	Frame uint16
	// Material indexes Contents.Materials.
	Material uint16
	// Color is r, g, b and a, not premultiplied. The material's ColorUnit means 1.0: see Contents.Color.
	Color [4]uint8
}

// Color returns an instance's r, g, b and a, in which 1 leaves the image as it is.
func (c *Contents) Color(in *Instance) mgl32.Vec4 {
	unit := c.Materials[in.Material].ColorUnit()
	return mgl32.Vec4{float32(in.Color[0]) / unit, float32(in.Color[1]) / unit, float32(in.Color[2]) / unit, float32(in.Color[3]) / unit}
}

// Coarse converts a colour in which 255 means 1.0 to one in which 128 does.
func Coarse(exact [4]uint8) (coarse [4]uint8) {
	// Rounding level × 128/255 gives half the level, rounded up. This does that for all four bytes at once.
	levels := binary.LittleEndian.Uint32(exact[:])
	binary.LittleEndian.PutUint32(coarse[:], levels>>1&0x7f7f7f7f+levels&0x01010101)
	return coarse
}

// An Age is how long a sprite has lived, in 256ths of a tick. Unlike a float, it is as fine after hours as at first.
// It starts again from 0 after 2²⁴ ticks.
type Age uint32

// AgePerTick is the Age of one tick.
const AgePerTick = 256

// Ticks returns the age in ticks.
func (a Age) Ticks() float64 { return float64(a) / AgePerTick }

// AgeOf returns the age of the instance at an index, which means nothing unless its material uses it.
func (c *Contents) AgeOf(index int) Age {
	if index < len(c.Ages) {
		return c.Ages[index]
	}
	return 0
}

// indexZero is the bits that Angle has for the index 0. Each further index adds 1 to them, which is exact where a float's own value
// would stop at 2²⁴. They are the bits of the smallest normal float, so that an index below 2³¹ − 2²⁴ is always an ordinary number
// and comes through the packing kernels unchanged when they subtract 0 from it. The assembly and shaders/tables.glsl use this too.
const indexZero = 1 << 23

// IndexBits returns the bits that Angle has for an index, for kernels that write many at once. Consecutive indexes have consecutive bits.
func IndexBits(index int) uint32 { return uint32(index) + indexZero }

// SetIndex stores an index in place of the angle: that of the instance's plane if its material is oriented, or of its knot if it is a ribbon's.
func (in *Instance) SetIndex(index int) { in.Angle = math.Float32frombits(IndexBits(index)) }

// Index returns the index that SetIndex stored.
func (in *Instance) Index() int { return int(math.Float32bits(in.Angle) - indexZero) }

// PlaneOf returns the plane of an instance whose material is oriented.
func (c *Contents) PlaneOf(in *Instance) *Plane { return &c.Planes[in.Index()] }

// KnotOf returns the knot of a ribbon's instance.
func (c *Contents) KnotOf(in *Instance) *Knot { return &c.Knots[in.Index()] }

// SegmentEnd returns the next instance along a ribbon, at which this one's segment ends. The instance must have a segment.
func (c *Contents) SegmentEnd(in *Instance) *Instance {
	return &c.Instances[c.Knots[in.Index()+1].Instance]
}

// A Plane holds the world directions in which an oriented sprite's image runs right and up, after turning by the sprite's angle.
//
// For a mesh, Right and Up are its X and Y axes, of length 1 and at right angles. Its Z axis is Right × Up, or the opposite
// if Right[3] is negative. The sprite's width scales X, the width's magnitude scales Z, and the height scales Y.
// Nothing else reads the fourth components.
type Plane struct{ Right, Up mgl32.Vec4 }
