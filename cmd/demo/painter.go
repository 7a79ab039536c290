package main

import (
	"image"
	"time"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/studio/paint"
)

// A painter draws a studio with OpenGL. Its textures and programs last as long as the context.
type painter struct {
	*paint.Painter
	overlay *overlay
	frame   anime.Frame
}

func newPainter() (p *painter, err error) {
	p = new(painter)
	if p.Painter, err = paint.NewPainter(); err != nil {
		return nil, err
	}
	p.overlay, err = newOverlay()
	return p, err
}

// paintScene draws the stage and the sprites.
func (p *painter) paintScene(s *studio, view anime.View, size image.Point) error {
	view.Lighting = s.weather.Lighting(s.subject, view, s.player.World.Lights())
	began := time.Now()
	s.player.World.Collect(&p.frame, view)
	s.meters.collect.add(time.Since(began), 1)
	p.Timed = func(took time.Duration) { s.meters.draw.add(took, 1) }
	return p.Paint(paint.Shot{
		Subject: s.subject, View: view, Size: size, Frame: &p.frame,
		Weather: s.weather, Solid: s.inputs.Solid, LDR: s.ldr,
	})
}

// paintText adds the text, if it is on, and any fault.
func (p *painter) paintText(s *studio, h hud) { p.overlay.draw(h.panels(s, p.DrawCalls()), h.size) }
