package hdr

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/anime/anime/internal/render/gl"
)

// A Format is what TexImage2D calls internalformat, format and type. WebGL takes only those that go together.
type Format struct{ internal, layout, component uint32 }

// The formats of a canvas's colours.
var (
	// Stored holds 8-bit sRGB values, as a screen shows them.
	Stored = Format{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	// Light holds linear light, with no limit.
	Light = Format{gl.RGBA16F, gl.RGBA, gl.FLOAT}
	// OpaqueLight has no alpha and no sign, and takes half the memory.
	OpaqueLight = Format{gl.R11F_G11F_B10F, gl.RGB, gl.FLOAT}

	depthFormat = Format{gl.DEPTH_COMPONENT24, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT}
)

// A Canvas is an off-screen picture. The window shows a copy of one,
// so a screenshot has the window's pixels, whether or not a window is on screen.
type Canvas struct {
	// Color and Depth are textures, or a smooth canvas's renderbuffers. Without a depth buffer, Depth is 0.
	Framebuffer, Color, Depth uint32
	format                    Format
	smooth                    bool
	size                      image.Point
}

// NewCanvas takes no memory for pixels until the canvas is used.
func NewCanvas(format Format) *Canvas {
	c := &Canvas{format: format}
	gl.GenFramebuffers(1, &c.Framebuffer)
	gl.GenTextures(1, &c.Color)
	return c
}

// WithDepth gives a new canvas a depth buffer.
func (c *Canvas) WithDepth() *Canvas {
	gl.GenTextures(1, &c.Depth)
	return c
}

// NewSmoothCanvas returns a multisampled canvas with a depth buffer. It can only be drawn on, or copied to a canvas of the
// same format.
func NewSmoothCanvas(format Format) *Canvas {
	c := &Canvas{format: format, smooth: true}
	gl.GenFramebuffers(1, &c.Framebuffer)
	gl.GenRenderbuffers(1, &c.Color)
	gl.GenRenderbuffers(1, &c.Depth)
	return c
}

// Use makes the canvas the one to draw on, at this size.
func (c *Canvas) Use(size image.Point) error {
	if size == c.size && size != (image.Point{}) {
		c.Bind()
		return nil
	}
	if c.size = size; !c.allocate() {
		c.size = image.Point{}
		return fmt.Errorf("the graphics driver can't make a picture of %d×%d pixels", size.X, size.Y)
	}
	return nil
}

func (c *Canvas) allocate() bool {
	var forTextures, forRenderbuffers int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &forTextures)
	gl.GetIntegerv(gl.MAX_RENDERBUFFER_SIZE, &forRenderbuffers)
	// Outside these limits OpenGL would keep the old images and still report a complete framebuffer, so the size is checked here.
	if min(c.size.X, c.size.Y) < 1 || max(c.size.X, c.size.Y) > int(min(forTextures, forRenderbuffers)) {
		return false
	}
	c.Bind()
	c.attach(c.Color, c.format, gl.COLOR_ATTACHMENT0)
	if c.Depth != 0 {
		c.attach(c.Depth, depthFormat, gl.DEPTH_ATTACHMENT)
	}
	return gl.CheckFramebufferStatus(gl.FRAMEBUFFER) == gl.FRAMEBUFFER_COMPLETE
}

// Bind makes the canvas the one to draw on, at the size that it has.
func (c *Canvas) Bind() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, c.Framebuffer)
	gl.Viewport(0, 0, int32(c.size.X), int32(c.size.Y))
}

func (c *Canvas) attach(name uint32, format Format, attachment uint32) {
	width, height := int32(c.size.X), int32(c.size.Y)
	if c.smooth {
		samples := min(4, gl.MostSamples(c.format.internal), gl.MostSamples(depthFormat.internal))
		gl.BindRenderbuffer(gl.RENDERBUFFER, name)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, format.internal, width, height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, name)
		return
	}
	gl.BindTexture(gl.TEXTURE_2D, name)
	gl.TexImage2D(gl.TEXTURE_2D, 0, int32(format.internal), width, height, 0, format.layout, format.component, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, name, 0)
}

// CopyTo copies the buffers in mask to a framebuffer of the same size, and leaves it bound.
func (c *Canvas) CopyTo(framebuffer, mask uint32) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, c.Framebuffer)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
	width, height := int32(c.size.X), int32(c.size.Y)
	gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, mask, gl.NEAREST)
}

// Picture reads a Stored canvas back, top row first. If it is to be transparent,
// added light gets the least alpha that carries it.
func (c *Canvas) Picture(transparent bool) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: c.size})
	upsideDown := make([]byte, len(picture.Pix))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, c.Framebuffer)
	gl.ReadPixels(0, 0, int32(c.size.X), int32(c.size.Y), gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(unsafe.SliceData(upsideDown)))
	for y := range c.size.Y {
		copy(picture.Pix[y*picture.Stride:][:picture.Stride], upsideDown[(c.size.Y-1-y)*picture.Stride:])
	}
	for pixel := picture.Pix; len(pixel) >= 4; pixel = pixel[4:] {
		if pixel[3] = max(pixel[0], pixel[1], pixel[2], pixel[3]); !transparent {
			pixel[3] = 255
		}
	}
	return picture
}
