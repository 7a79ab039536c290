// Package material says how a sprite is drawn. The language, the engine and the renderers share its types.
package material

import (
	"math/bits"

	"github.com/anime/anime/internal/asset/mesh"
)

// Facing is how a sprite is turned for drawing.
type Facing uint8

// The facings.
const (
	FacingCamera Facing = iota
	FacingVelocity
	FacingGround
	FacingRibbon
	FacingUpright
	FacingEye
	FacingTumble
)

// Blend is a blend mode.
type Blend uint8

// The blend modes. The language numbers the first five in this order.
const (
	Half Blend = iota
	Add
	Sub
	Quarter
	Alpha
	Screen
	Multiply
	BlendCount
)

// These amb numbers stand for the modes that have only names, since 4 to 255 all mean Alpha.
const (
	AmbScreen = 256 + iota
	AmbMultiply
)

// BlendOf returns the mode for an amb number, which is Alpha from 4 to 255.
func BlendOf(amb int) Blend {
	if amb == AmbScreen || amb == AmbMultiply {
		return Screen + Blend(amb-AmbScreen)
	}
	return Blend(min(amb, int(Alpha)))
}

// Amb returns the mode's amb number.
func (b Blend) Amb() int {
	if b >= Screen {
		return AmbScreen + int(b-Screen)
	}
	return int(b)
}

// Basic returns the nearest of the five modes that Strengths and the sign of Sub describe in full.
func (b Blend) Basic() Blend {
	if b == Screen {
		return Add
	}
	return min(b, Alpha)
}

// Covers reports whether the mode does more than add light, so that the order of drawing shows.
func (b Blend) Covers() bool { return b != Add && b != Quarter }

// Hides reports whether the mode lays its colour in place of the background's. Fog tints such a sprite, and fades any other.
func (b Blend) Hides() bool { return b == Half || b == Alpha }

// Combines reports whether the mode needs another blend function or equation than the one that the others share.
func (b Blend) Combines() bool { return b == Sub || b >= Screen }

// Strengths returns how much of the sprite's colour the mode adds, and how much of the background it hides. With
// premultiplied output, the modes that don't combine differ only in these two numbers. See shade.Blend for the rest.
func (b Blend) Strengths() (lay, cover float32) {
	s := [...][2]float32{Half: {0.5, 0.5}, Add: {1, 0}, Sub: {1, 0}, Quarter: {0.25, 0}, Alpha: {1, 1}, Screen: {1, 0}, Multiply: {1, 1}}[b]
	return s[0], s[1]
}

// MaxCount is how many materials a draw list can have, since an instance stores its material's index in 16 bits.
const MaxCount = 1 << 16

// A Material is all that a renderer needs to know of a sprite, besides the position, size, colour and frame in its
// instance.
type Material struct {
	// Sheet indexes the draw list's sheets.
	Sheet int
	Blend Blend
	// Oriented says that the sprite lies along axes of its own, and doesn't face the camera.
	Oriented bool
	// Ribbon joins the sprite to the next of its strip: see drawlist.Knot. It excludes Oriented and Mesh.
	Ribbon bool
	// Tiled repeats a ribbon's image along it.
	Tiled bool
	// Solid is opaque where the image's alpha times the sprite's is a half or more, and absent elsewhere.
	// It writes depth and is always lit. It excludes Soft and Distort, and its Blend must be Alpha.
	Solid bool
	// Pivot is the point of the image that is at the position: x runs from -1 on the left to 1 on the right,
	// and y from -1 at the bottom to 1 at the top. A mesh counts as one unit across, and a ribbon uses only x.
	Pivot [2]float32
	// Crossfade, unless 0, is the number of frames in use. Each blends into the next, and the last into the first.
	// An instance's frame is then in fixed point: see FrameShift.
	Crossfade int
	// Glow multiplies the colour, after it is limited to 1 and lit. Zero means 1.
	Glow float32
	// Soft, unless 0, fades the sprite within that world distance of what is behind it, and of the near plane.
	// drawlist.Contents.Scales multiplies it.
	Soft float32
	// Distort, unless 0, shows the scene in place of the image, shifted by up to that share of the viewport's height.
	// The image's red and green say how far right and up to look, with 128 for neither, times its alpha and the sprite's.
	// The colour, Blend and Glow have no effect.
	Distort float32
	// Mesh, unless nil, is drawn in place of a quad. It needs Oriented: see drawlist.Plane.
	Mesh *mesh.Mesh
	// ExactColor says that 255 means 1.0 in the instance's four colour bytes, where otherwise 128 does. An animation that is
	// written with hex colours has two materials that differ only in this. A sprite takes the exact one unless a channel is over 1.0.
	ExactColor bool
	Shading    Shading
}

// ColorUnit returns the byte that means 1.0 in the colour of an instance with this material.
func (m *Material) ColorUnit() float32 {
	if m.ExactColor {
		return 255
	}
	return 128
}

// NotPlainQuad reports whether the material is a ribbon, a solid, a distortion or a mesh, and so not simply one blended
// quad for each sprite. A draw list keeps the instances of such materials at its front.
func (m *Material) NotPlainQuad() bool { return m.Ribbon || m.Solid || m.Distort != 0 || m.Mesh != nil }

// Brightness returns what Glow multiplies the colour by.
func (m *Material) Brightness() float32 {
	if m.Glow == 0 {
		return 1
	}
	return m.Glow
}

// FrameShift returns how many low bits of an instance's frame say how far it has blended into the next.
// It is 0 without Crossfade.
func (m *Material) FrameShift() int {
	if m.Crossfade == 0 {
		return 0
	}
	return min(max(16-bits.Len(uint(m.Crossfade-1)), 0), 8)
}

// Frames unpacks an instance's frame number. It returns the frame to show, the frame that it blends into, and how far that
// blend has gone, from 0 to 1.
func (m *Material) Frames(packed uint16) (frame, next int, fade float32) {
	if m.Crossfade == 0 {
		return int(packed), int(packed), 0
	}
	shift := m.FrameShift()
	frame = int(packed >> shift)
	if frame+1 < m.Crossfade {
		next = frame + 1
	}
	return frame, next, float32(int(packed)-frame<<shift) / float32(int(1)<<shift)
}

// Same reports whether a and b are the very same table of a draw list. A table's elements never change, so whatever a
// renderer made from a is then still valid for b.
func Same[T Material | Sheet](a, b []T) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
}
