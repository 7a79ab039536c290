// Package paint draws an effect on its stage, with bloom, in OpenGL 4.1 for the demo or WebGL 2 for the playground.
package paint

import (
	"image"
	"time"

	"github.com/anime/anime"
	"github.com/anime/anime/gpu"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/studio/hdr"
	"github.com/anime/anime/internal/studio/stage"
)

// A Shot is all that one picture shows.
type Shot struct {
	Subject stage.Subject
	// View is the one that Frame was collected with. Its Lighting, which is Weather's, lights the set too, and must not be nil.
	View    anime.View
	Size    image.Point
	Frame   *anime.Frame
	Weather stage.Weather
	// Solid says that the effect has solid sprites, which must sink into the floor. Other effects look better if the floor doesn't
	// cut their sprites.
	Solid bool
	// LDR draws as gpu.Renderer.Draw does on an 8-bit target.
	LDR bool
}

// A Painter draws shots off screen. Its textures and programs last as long as the OpenGL context.
type Painter struct {
	// Timed, if set, is told how long the sprites took. That makes the painter wait for the GPU.
	Timed func(time.Duration)

	set      *set
	renderer *gpu.Renderer
	bloom    *hdr.Bloom
	// Only the set is multisampled, since that is costly. It is drawn on smooth in linear light, and on smoothLDR in sRGB values.
	smooth, smoothLDR *hdr.Canvas
	// scene holds the set alone, which soft and distorting sprites read. light holds the set with the sprites.
	scene, light, final *hdr.Canvas
	transparent         bool
}

// NewPainter returns a painter for the current OpenGL context.
func NewPainter() (p *Painter, err error) {
	p = &Painter{
		smooth:    hdr.NewSmoothCanvas(hdr.OpaqueLight),
		smoothLDR: hdr.NewSmoothCanvas(hdr.Stored),
		scene:     hdr.NewCanvas(hdr.OpaqueLight).WithDepth(),
		light:     hdr.NewCanvas(hdr.Light).WithDepth(),
		final:     hdr.NewCanvas(hdr.Stored).WithDepth(),
	}
	if p.set, err = newSet(); err != nil {
		return nil, err
	}
	if p.bloom, err = hdr.NewBloom(); err != nil {
		return nil, err
	}
	if p.renderer, err = gpu.NewRenderer(); err != nil {
		return nil, err
	}
	return p, nil
}

// Paint draws a shot, and leaves its picture bound, to be drawn over.
func (p *Painter) Paint(shot Shot) error {
	p.transparent = shot.Weather.Backdrop == stage.Clear
	if shot.LDR {
		if err := p.paintSet(shot, p.smoothLDR, p.final); err != nil {
			return err
		}
		return p.paintSprites(shot.Frame, gpu.Options{})
	}
	if err := p.paintSet(shot, p.smooth, p.scene, p.light); err != nil {
		return err
	}
	options := gpu.Options{Linear: true}
	if !p.transparent {
		options.Scene = p.scene.Color
	}
	// A 2D effect's set is just behind it, so the set's depth would fade a soft sprite away completely.
	if !shot.Subject.Flat {
		p.scene.Bind()
		p.set.drawFloorDepth(shot.Subject, shot.View)
		p.light.Bind()
		options.Depth = p.scene.Depth
	}
	if err := p.paintSprites(shot.Frame, options); err != nil {
		return err
	}
	return p.bloom.Develop(p.light, p.final, p.transparent)
}

// paintSet draws on the first canvas, copies each to the next, and leaves the last bound.
func (p *Painter) paintSet(shot Shot, canvases ...*hdr.Canvas) error {
	for i, c := range canvases {
		if err := c.Use(shot.Size); err != nil {
			return err
		}
		if i == 0 {
			p.set.draw(shot, !shot.LDR)
		} else {
			canvases[i-1].CopyTo(c.Framebuffer, gl.COLOR_BUFFER_BIT|gl.DEPTH_BUFFER_BIT)
		}
	}
	if p.transparent {
		gl.ClearColor(0, 0, 0, 0)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	if shot.Solid && !shot.Subject.Flat {
		p.set.drawFloorDepth(shot.Subject, shot.View)
	}
	return nil
}

func (p *Painter) paintSprites(frame *anime.Frame, options gpu.Options) error {
	if p.Timed != nil {
		// OpenGL works in the background: waiting for it before and after times the sprites, and only them.
		gl.Finish()
		defer func(began time.Time) {
			gl.Finish()
			p.Timed(time.Since(began))
		}(time.Now())
	}
	return p.renderer.DrawWith(frame, options)
}

// Present copies the picture to the window or the canvas, which is of its size.
func (p *Painter) Present() { p.final.CopyTo(0, gl.COLOR_BUFFER_BIT) }

// Picture reads the picture back. It is opaque, unless its backdrop is Clear.
func (p *Painter) Picture() *image.RGBA { return p.final.Picture(p.transparent) }

// DrawCalls returns how many draw calls the last shot's sprites took.
func (p *Painter) DrawCalls() int { return p.renderer.Stats().DrawCalls }
