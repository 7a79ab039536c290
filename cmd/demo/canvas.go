package main

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// A canvas is an off-screen picture with a depth buffer. The window shows a copy of one,
// so a screenshot has the window's pixels, whether or not a window is on screen.
type canvas struct {
	framebuffer, color, depth uint32
	samples                   int32
	size                      image.Point
}

func newCanvas(samples int32) *canvas {
	c := &canvas{samples: samples}
	gl.GenFramebuffers(1, &c.framebuffer)
	gl.GenRenderbuffers(1, &c.color)
	gl.GenRenderbuffers(1, &c.depth)
	return c
}

// use makes the canvas the one to draw on, at this size.
func (c *canvas) use(size image.Point) error {
	gl.BindFramebuffer(gl.FRAMEBUFFER, c.framebuffer)
	gl.Viewport(0, 0, int32(size.X), int32(size.Y))
	if size == c.size {
		return nil
	}
	c.size = size
	c.attach(c.color, gl.RGBA8, gl.COLOR_ATTACHMENT0)
	c.attach(c.depth, gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT)
	if gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		return fmt.Errorf("OpenGL can't make a picture of %d×%d pixels", size.X, size.Y)
	}
	return nil
}

func (c *canvas) attach(buffer, format, attachment uint32) {
	gl.BindRenderbuffer(gl.RENDERBUFFER, buffer)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, c.samples, format, int32(c.size.X), int32(c.size.Y))
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer)
}

// copyTo copies the buffers in mask to a framebuffer of the same size, and leaves it bound.
func (c *canvas) copyTo(framebuffer, mask uint32) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, c.framebuffer)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
	width, height := int32(c.size.X), int32(c.size.Y)
	gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, mask, gl.NEAREST)
}

// picture reads the canvas back, opaque and top row first.
func (c *canvas) picture() *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: c.size})
	upsideDown := make([]byte, len(picture.Pix))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, c.framebuffer)
	gl.ReadPixels(0, 0, int32(c.size.X), int32(c.size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(upsideDown))
	for y := range c.size.Y {
		copy(picture.Pix[y*picture.Stride:][:picture.Stride], upsideDown[(c.size.Y-1-y)*picture.Stride:])
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	return picture
}
