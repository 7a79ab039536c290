package main

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/anime/anime/internal/lang/syntax"
)

var groove = color.RGBA{62, 70, 90, 255}

// A slider is the control on screen for one parameter.
type slider struct {
	param      syntax.Param
	box, track image.Rectangle
}

// valueAt returns the value for a pointer, in the hundredths that the slider shows.
func (s slider) valueAt(x int) float32 {
	share := float64(x-s.track.Min.X) / float64(max(s.track.Dx(), 1))
	return float32(math.Round(100*min(max(share, 0), 1)) / 100)
}

// sliders lays out a slider for as many parameters as have room, in columns from the top right.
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
	for i, param := range s.inputs.Params[:min(len(s.inputs.Params), rows*columns)] {
		corner := image.Pt(area.Max.X-(i/rows+1)*size.X, area.Min.Y+i%rows*size.Y)
		track := image.Rect(h.px(12), h.px(39), size.X-h.px(12), h.px(43))
		sliders = append(sliders, slider{param, image.Rectangle{Max: size}.Add(corner), track.Add(corner)})
	}
	return sliders
}

func (h hud) sliderPanel(s slider, value float32) panel {
	track := s.track.Sub(s.box.Min)
	knob := image.Pt(track.Min.X+int(value*float32(track.Dx())+0.5), (track.Min.Y+track.Max.Y)/2)
	filled := track
	filled.Max.X = knob.X
	return panel{
		box: s.box, padding: h.px(12), background: glass,
		lines:  []line{{h.faces.body, []span{{fmt.Sprintf("%.2f  ", value), bright}, {shorten(s.param.Name), dim}}}},
		shapes: []shape{{box: track, ink: groove}, {box: filled, ink: accent}, disc(knob, h.px(7), bright)},
	}
}
