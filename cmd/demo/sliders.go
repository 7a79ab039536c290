package main

import (
	"fmt"
	"image"
	"image/color"
	"math"
)

var groove = color.RGBA{62, 70, 90, 255}

// A slider is the control on screen for one dial.
type slider struct {
	dial
	box, track image.Rectangle
}

// valueAt returns the value for a pointer, with no more decimals than the slider shows.
func (s slider) valueAt(x int) float32 {
	share := float64(x-s.track.Min.X) / float64(max(s.track.Dx(), 1))
	unit := math.Pow10(s.decimals())
	value := math.Round((float64(s.least)+share*float64(s.most-s.least))*unit) / unit
	return min(max(float32(value), s.least), s.most)
}

// sliders lays out a slider for as many dials as have room, in columns from the top right.
func (h hud) sliders(s *studio) (sliders []slider) {
	if !s.showText {
		return nil
	}
	area := h.free(s).Inset(h.px(10))
	size := image.Pt(min(h.px(210), area.Dx()/2), h.px(56))
	if size.X < h.px(60) {
		return nil
	}
	rows, columns := area.Dy()*3/4/size.Y, area.Dx()*3/5/size.X
	dials := s.dials()
	for i, d := range dials[:min(len(dials), rows*columns)] {
		corner := image.Pt(area.Max.X-(i/rows+1)*size.X, area.Min.Y+i%rows*size.Y)
		track := image.Rect(h.px(12), h.px(39), size.X-h.px(12), h.px(43))
		sliders = append(sliders, slider{d, image.Rectangle{Max: size}.Add(corner), track.Add(corner)})
	}
	return sliders
}

func (h hud) sliderPanel(s slider) panel {
	track := s.track.Sub(s.box.Min)
	share := min(max((s.value-s.least)/(s.most-s.least), 0), 1)
	knob := image.Pt(track.Min.X+int(share*float32(track.Dx())+0.5), (track.Min.Y+track.Max.Y)/2)
	filled := track
	filled.Max.X = knob.X
	return panel{
		box: s.box, padding: h.px(12), background: glass,
		lines:  []line{{h.faces.body, []span{{fmt.Sprintf("%.*f  ", s.decimals(), s.value), bright}, {s.label, dim}}}},
		shapes: []shape{{box: track, ink: groove}, {box: filled, ink: accent}, disc(knob, h.px(7), bright)},
	}
}
