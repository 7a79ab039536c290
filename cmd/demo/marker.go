package main

import (
	"image"
	"image/color"

	"github.com/anime/anime/internal/studio/stage"
)

var markerInk = color.RGBA{120, 255, 190, 255}

// marker returns the box that the target is drawn in and picked up by. It is empty if there is none to see.
func (h hud) marker(s *studio) image.Rectangle {
	if !s.showText || !s.inputs.Target {
		return image.Rectangle{}
	}
	point, visible := stage.Locate(h.view(s), s.player.TargetNow())
	if !visible {
		return image.Rectangle{}
	}
	at := image.Pt(int(point.X()*float32(h.size.X)), int(point.Y()*float32(h.size.Y)))
	return image.Rectangle{at, at}.Inset(-h.px(20))
}

// markerPanel draws the target as a crosshair, which is open in the middle so that it hides few of the arriving sprites.
func (h hud) markerPanel(box image.Rectangle) panel {
	p := panel{box: box}
	middle := box.Size().Div(2)
	// A dark edge keeps it in sight against a flash.
	for edge, ink := range []color.RGBA{markerInk, glass} {
		edge = h.px(edge)
		ring := disc(middle, h.px(12)+edge, ink)
		ring.stroke = h.px(2) + 2*edge
		shapes := []shape{ring}
		for _, out := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			tick := image.Rectangle{middle.Add(out.Mul(h.px(9))), middle.Add(out.Mul(h.px(17)))}.Canon()
			shapes = append(shapes, shape{box: tick.Inset(-h.px(1) - edge), ink: ink})
		}
		p.shapes = append(shapes, p.shapes...)
	}
	return p
}
