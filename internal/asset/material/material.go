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

// The blend modes, as the language numbers them.
const (
	Half Blend = iota
	Add
	Sub
	Quarter
	Alpha
	BlendCount
)

// These amb numbers stand for the modes that have only names, since 4 to 255 all mean Alpha.
const (
	AmbScreen = 256 + iota
	AmbMultiply
)

// BlendOf returns the mode for an amb number, which is Alpha from 4 up.
func BlendOf(amb int) Blend { return Blend(min(amb, int(Alpha))) }

// Covers reports whether the mode does more than add light, so that the order of drawing shows.
func (b Blend) Covers() bool { return b != Add && b != Quarter }

// Strengths returns how much of the sprite's colour the mode adds, and how much of the background it hides. With
// premultiplied output, the modes differ only in these two numbers and in the sign of Sub.
func (b Blend) Strengths() (lay, cover float32) {
	s := [...][2]float32{Half: {0.5, 0.5}, Add: {1, 0}, Sub: {1, 0}, Quarter: {0.25, 0}, Alpha: {1, 1}}[b]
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
	// It writes depth and is shaded by one light. It excludes Soft and Distort, and its Blend must be Alpha.
	Solid bool
	// Pivot is the point of the image that is at the position: x runs from -1 on the left to 1 on the right,
	// and y from -1 at the bottom to 1 at the top. A mesh counts as one unit across, and a ribbon uses only x.
	Pivot [2]float32
	// Crossfade, unless 0, is the number of frames in use. Each blends into the next, and the last into the first.
	// An instance's frame is then in fixed point: see FrameShift.
	Crossfade int
	// Glow multiplies the colour, after it is limited to 1. Zero means 1.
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
