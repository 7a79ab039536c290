package main

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestEachNumberOfAParameterHasASlider(t *testing.T) {
	s, _ := studioFor(t, `param width 40 in 20..520  param area 1,-2,0  param team "#ff0000"
		anime a { tex "builtin:square" size 1 script { forever { size $width place $area color $team } } }`, "-param", "area=3,2,1")
	var h hud
	check(t, h.fit(image.Pt(1280, 720), 1))
	var values []float32
	for _, slider := range h.sliders(s) {
		values = append(values, slider.value)
	}
	if want := []float32{40, 3, 2, 1, 255, 0, 0, 255, 0, 0}; !slices.Equal(values, want) {
		t.Fatalf("the sliders show %v, want %v", values, want)
	}
	for i, x := range map[int]int{0: 9999, 2: -9999, 6: 9999} {
		slider := h.sliders(s)[i]
		slider.set(slider.valueAt(x))
	}
	wantSquares(t, s, 1, 520, mgl32.Vec3{3, -8, 1})
	if got := s.player.Settings().Colors["team"]; got != (color.NRGBA{R: 255, B: 255, A: 255}) {
		t.Errorf("the colour is %v", got)
	}
}

func TestSignalsReachEveryCopyAndAreReplayed(t *testing.T) {
	s, _ := studioFor(t, `anime a { tex "builtin:square" size 1 script { repeat { forever { until grow } grow 1 wait 1 } } }`, "-signal", "grow@3")
	s.player.Spawn(mgl32.Vec3{})
	for _, width := range []float32{1, 1, 2, 2} {
		wantSquares(t, s, 2, width, mgl32.Vec3{})
	}
	s.player.Signal("grow")
	wantSquares(t, s, 2, 3, mgl32.Vec3{})
	s.player.Seek(3)
	wantSquares(t, s, 2, 2, mgl32.Vec3{})
	wantSquares(t, s, 2, 3, mgl32.Vec3{})
}

func TestTheStageHasABreezeUntilAWindIsGiven(t *testing.T) {
	const leaf = `anime a { tex "builtin:square" size 1 wind 1 script { wait 99 } }`
	s, _ := studioFor(t, leaf)
	if s.subject.Breeze.X() <= 0 {
		t.Fatalf("the breeze is %v", s.subject.Breeze)
	}
	wantSquares(t, s, 1, 1, s.subject.Breeze)
	s, _ = studioFor(t, leaf, "-wind", "0,2,0")
	wantSquares(t, s, 1, 1, mgl32.Vec3{0, 2, 0})
}

func TestTheWindTheSunAndTheFogHaveSliders(t *testing.T) {
	s, _ := studioFor(t, `anime a { tex "builtin:square" size 1 wind 1 script { wait 99 } }`, "-y-down", "-wind", "0.5,0,0", "-fog", "0.25")
	set := map[string]float32{"wind y /s": 15, "sun": 0.5}
	var values []float32
	for i := range s.dials() {
		if d := s.dials()[i]; set[d.label] != 0 {
			d.set(set[d.label])
		}
		values = append(values, mgl32.Round(s.dials()[i].value, 3))
	}
	if want := []float32{30, 15, 0, 0.5, 0.25}; !slices.Equal(values, want) || s.weather.Sun != 0.5 {
		t.Errorf("the sliders show %v, want %v, and the weather is %+v", values, want, s.weather)
	}
	wantSquares(t, s, 1, 1, mgl32.Vec3{0.5, -0.25, 0})
}
