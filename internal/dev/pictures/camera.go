package main

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/anime/anime"
	"github.com/anime/anime/gpu"
	"github.com/anime/anime/internal/studio/hdr"
)

// A camera takes pictures as the demo does: in linear light, with bloom. It lasts as long as the OpenGL context.
type camera struct {
	backdrop backdrop
	renderer *gpu.Renderer
	bloom    *hdr.Bloom
	frame    anime.Frame
	// set holds the backdrop alone, which soft and distorting sprites read. light holds the backdrop with the sprites.
	set, light, final *hdr.Canvas
}

func newCamera() (c *camera, err error) {
	c = &camera{
		set:   hdr.NewCanvas(hdr.Light).WithDepth(),
		light: hdr.NewCanvas(hdr.Light).WithDepth(),
		final: hdr.NewCanvas(hdr.Stored),
	}
	if c.backdrop, err = newBackdrop(); err != nil {
		return nil, err
	}
	if c.bloom, err = hdr.NewBloom(); err != nil {
		return nil, err
	}
	c.renderer, err = gpu.NewRenderer()
	return c, err
}

// shoot draws at twice the size and halves that, which smooths the edges of meshes.
func (c *camera) shoot(s scene, world *anime.World, size image.Point) (*image.RGBA, error) {
	size = size.Mul(2)
	for _, canvas := range []*hdr.Canvas{c.light, c.set} {
		if err := canvas.Use(size); err != nil {
			return nil, err
		}
	}
	c.backdrop.draw(s, size, world.Lights())
	c.set.CopyTo(c.light.Framebuffer, gl.COLOR_BUFFER_BIT|gl.DEPTH_BUFFER_BIT)
	if s.unsliced {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
	}
	view := s.view(size)
	view.Lighting = s.lighting(world.Lights())
	world.Collect(&c.frame, view)
	if err := c.renderer.DrawWith(&c.frame, gpu.Options{Linear: true, Depth: c.set.Depth, Scene: c.set.Color}); err != nil {
		return nil, err
	}
	if err := c.bloom.Develop(c.light, c.final, false); err != nil {
		return nil, err
	}
	return halve(c.final.Picture(false)), nil
}

func halve(large *image.RGBA) *image.RGBA {
	small := image.NewRGBA(image.Rectangle{Max: large.Rect.Size().Div(2)})
	for i := range small.Pix {
		above := large.Pix[large.PixOffset(i%small.Stride/4*2, i/small.Stride*2)+i%4:]
		below := above[large.Stride:]
		small.Pix[i] = uint8((int(above[0]) + int(above[4]) + int(below[0]) + int(below[4]) + 2) / 4)
	}
	return small
}
