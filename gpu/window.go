package gpu

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/anime/anime/internal/render/gl"
)

// A window is how the host maps normalised device coordinates to its framebuffer.
// Sprites must follow that, or they wouldn't meet the scene that the host drew with the same matrices.
type window struct {
	x, y, width, height float64
	near, far           float64
	// flipped and zeroToOne are true if the host has used ClipControl to choose UPPER_LEFT and ZERO_TO_ONE.
	flipped, zeroToOne bool
	multisampled       bool
	// roundedAway is how much a sprite can add to or take from a pixel, in 255ths, and leave it as it is.
	roundedAway float32
}

func (s *hostState) get(name uint32) uint32 {
	gl.GetIntegerv(name, &s.answer[0])
	return uint32(s.answer[0])
}

func (s *hostState) window(clipControl, linear bool) window {
	gl.GetFloatv(gl.VIEWPORT, &s.floats[0])
	w := window{x: float64(s.floats[0]), y: float64(s.floats[1]), width: float64(s.floats[2]), height: float64(s.floats[3])}
	gl.GetFloatv(gl.DEPTH_RANGE, &s.floats[0])
	w.near, w.far = float64(s.floats[0]), float64(s.floats[1])
	w.multisampled = s.get(gl.SAMPLE_BUFFERS) > 0
	// A target of bytes rounds after each sprite, so under half a level never shows, however many sprites overlap.
	// In linear light the darkest levels are far finer.
	if !linear && s.targetHasBytes() {
		w.roundedAway = 0.48
	}
	if clipControl {
		w.flipped, w.zeroToOne = s.get(gl.CLIP_ORIGIN) == gl.UPPER_LEFT, s.get(gl.CLIP_DEPTH_MODE) == gl.ZERO_TO_ONE
	}
	return w
}

// upward is how far a point moves in the window's y, from the bottom of the picture to its top.
func (w *window) upward() float64 {
	if w.flipped {
		return -w.height
	}
	return w.height
}

// toDevice returns the matrix from window coordinates to normalised device ones.
func (w *window) toDevice() mgl64.Mat4 {
	depthScale, depthOffset := (w.far-w.near)/2, (w.far+w.near)/2
	if w.zeroToOne {
		depthScale, depthOffset = w.far-w.near, w.near
	}
	return mgl64.Scale3D(2/w.width, 2/w.upward(), 1/depthScale).
		Mul4(mgl64.Translate3D(-w.x-w.width/2, -w.y-w.height/2, -depthOffset))
}
