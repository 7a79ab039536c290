package main

import (
	"image"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/anime/anime"
	"github.com/anime/anime/gpu"
)

// A painter draws a studio. What it makes lasts as long as the OpenGL context.
type painter struct {
	stage    *stage
	renderer *gpu.Renderer
	overlay  *overlay
	frame    anime.Frame
	// Only the stage has edges to smooth, so only it pays for multisampling.
	smooth, final *canvas
}

func newPainter() (p *painter, err error) {
	p = &painter{smooth: newCanvas(4), final: newCanvas(0)}
	if p.stage, err = newStage(); err != nil {
		return nil, err
	}
	if p.overlay, err = newOverlay(); err != nil {
		return nil, err
	}
	p.renderer, err = gpu.NewRenderer()
	return p, err
}

// paintScene leaves the stage and the sprites on the final canvas.
func (p *painter) paintScene(s *studio, view anime.View, size image.Point) error {
	if err := p.final.use(size); err != nil {
		return err
	}
	if err := p.smooth.use(size); err != nil {
		return err
	}
	p.stage.draw(s.subject, view, s.player.world.Lights())
	p.smooth.copyTo(p.final.framebuffer, gl.COLOR_BUFFER_BIT|gl.DEPTH_BUFFER_BIT)

	// OpenGL works in the background: waiting for it before and after times the sprites, and only them.
	gl.Finish()
	began := time.Now()
	s.player.world.Collect(&p.frame, view)
	s.meters.collect.add(time.Since(began), 1)

	began = time.Now()
	err := p.renderer.Draw(&p.frame)
	gl.Finish()
	s.meters.draw.add(time.Since(began), 1)
	return err
}

// paintText adds the text, if it is on, and any fault to the final canvas.
func (p *painter) paintText(s *studio, h hud) {
	p.overlay.draw(h.panels(s, p.renderer.Stats().DrawCalls), h.size)
}
