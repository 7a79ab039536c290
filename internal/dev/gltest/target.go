package gltest

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// A Target is a framebuffer with depth and stencil. It is freed with its context.
type Target struct {
	framebuffer   uint32
	width, height int32
}

// NewTarget makes and binds a target whose colour has a format such as gl.RGBA8.
func NewTarget(t testing.TB, width, height int, format uint32) *Target {
	t.Helper()
	target := &Target{width: int32(width), height: int32(height)}
	gl.GenFramebuffers(1, &target.framebuffer)
	target.Bind()
	target.Attach(gl.COLOR_ATTACHMENT0, format)
	target.Attach(gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH24_STENCIL8)
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		t.Fatalf("framebuffer status %#x", status)
	}
	target.Clear(color.RGBA{})
	return target
}

// Attach gives the bound target another buffer.
func (t *Target) Attach(attachment, format uint32) {
	var buffer uint32
	gl.GenRenderbuffers(1, &buffer)
	gl.BindRenderbuffer(gl.RENDERBUFFER, buffer)
	gl.RenderbufferStorage(gl.RENDERBUFFER, format, t.width, t.height)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer)
}

// Bind makes the whole target the place to draw and read.
func (t *Target) Bind() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.Viewport(0, 0, t.width, t.height)
}

// Clear fills the bound target with a colour, and its depth buffer with the clear depth.
func (t *Target) Clear(c color.RGBA) {
	gl.ClearColor(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, float32(c.A)/255)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
}

// Read returns the bound target's pixels, top row first.
func (t *Target) Read() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, int(t.width), int(t.height)))
	for y := range t.height {
		gl.ReadPixels(0, t.height-1-y, t.width, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(img.Pix[int(y)*img.Stride:]))
	}
	return img
}

// Light returns the r, g, b and a of a pixel of the bound target, unclamped. Rows count from the top.
func (t *Target) Light(x, y int) (value [4]float32) {
	gl.ReadPixels(int32(x), t.height-1-int32(y), 1, 1, gl.RGBA, gl.FLOAT, gl.Ptr(&value[0]))
	return value
}

// Copy returns a new texture with the bound target's colours or depths, in a format such as gl.DEPTH_COMPONENT24. It has one
// level and the default filters, which need mipmaps, so OpenGL counts it as incomplete.
func (t *Target) Copy(format uint32) (texture uint32) {
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.CopyTexImage2D(gl.TEXTURE_2D, 0, format, 0, 0, t.width, t.height, 0)
	return texture
}
