package main

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/studio/stage"
)

// steered is a square that sits on the target. A parameter sets its width, from 1 to 3.
const steered = `param unread 1 param width 0.5
anime steered { script { (L @follower W1) } }
anime follower { tex "builtin:square" size 1 script { Z0..2$width !toward 1 W1 } }`

func studioFor(t *testing.T, source string, args ...string) (s *studio, save func(source string)) {
	t.Helper()
	file := write(t, filepath.Join(t.TempDir(), "a.anime"), source)
	o, err := parseOptions(append(args, file))
	check(t, err)
	s = studioOf(t, o)
	return s, func(source string) {
		saveAndWait(t, s, file, source)
		check(t, s.fault)
	}
}

func (s *studio) setParam(name string, value float32) {
	s.player.Set(s.player.Settings().WithParam(name, value))
}

// wantSquares steps a tick, and checks every sprite.
func wantSquares(t *testing.T, s *studio, count int, width float32, at mgl32.Vec3) {
	t.Helper()
	s.player.Seek(s.player.Tick + 1)
	quads := corners(s)
	if len(quads) != count {
		t.Fatalf("there are %d sprites, want %d", len(quads), count)
	}
	for _, quad := range quads {
		if got, center := quad[1].Sub(quad[0]).Len(), quad[0].Add(quad[3]).Mul(0.5); mgl32.Abs(got-width) > 1e-4 || center.Sub(at).Len() > 1e-4 {
			t.Fatalf("a sprite is %v wide at %v, want %v at %v", got, center, width, at)
		}
	}
}

func TestInputsAreWhatTheEffectAndItsChildrenRead(t *testing.T) {
	s, _ := studioFor(t, steered)
	if in := s.inputs; len(in.Params) != 1 || in.Params[0].Name != "width" || !in.Target || in.Collider || s.player.Collider != nil {
		t.Errorf("got %+v, and the collider %v", in, s.player.Collider)
	}
}

func TestSettingsOutlastSavesAndRestarts(t *testing.T) {
	s, save := studioFor(t, steered, "-target", "4,5,0")
	at := mgl32.Vec3{4, 5, 0}
	wantSquares(t, s, 1, 2, at)
	save(strings.Replace(steered, "0.5", "0.25", 1))
	wantSquares(t, s, 1, 1.5, at)
	s.setParam("width", 1)
	wantSquares(t, s, 1, 3, at)
	for _, change := range []func(){func() { save(steered) }, s.restart, s.reframe, func() { s.step(3); save(steered) }} {
		change()
		wantSquares(t, s, 1, 3, at)
	}
}

func TestAllCopiesShareTheSettings(t *testing.T) {
	s, _ := studioFor(t, steered, "-stress", "7", "-param", "width=0", "-target", "1,2,0")
	wantSquares(t, s, 7, 1, mgl32.Vec3{1, 2, 0})
	s.player.Spawn(mgl32.Vec3{9, 0, 0})
	s.player.Set(s.player.Settings().WithParam("width", 1).WithTarget(mgl32.Vec3{-3, 1, 0}))
	wantSquares(t, s, 8, 3, mgl32.Vec3{-3, 1, 0})
}

func TestSteppingBackReplaysSlidersAndTheTarget(t *testing.T) {
	s, _ := studioFor(t, `param rate 1 anime a { script { (L @b,0..3$rate W1) } }
		anime b { tex "builtin:disc" size 0.1 script { B0.1 (90 !pull 0.01 !bounce 0.5 W1) } }`)
	for frame := range 100 {
		switch s.advance(7 * time.Millisecond); {
		case frame > 60:
			s.player.Set(s.player.Settings().WithTarget(mgl32.Vec3{float32(frame) / 50, 1, 0}))
		case frame > 20:
			s.setParam("rate", float32(frame)/100)
		}
	}
	s.step(1)
	tick, want := s.player.Tick, corners(s)
	s.step(1)
	if s.step(-1); len(want) < 50 || !slices.Equal(corners(s), want) {
		t.Errorf("a tick back shows another picture of the %d sprites", len(want))
	}
	if s.step(3 - tick); s.player.Settings().Params != nil || s.player.Settings().Target != nil {
		t.Errorf("before any change the settings are %+v", s.player.Settings())
	}
	s.setParam("rate", 0)
	if s.step(tick); s.player.Settings().Params["rate"] != 0 || s.player.Settings().Target != nil {
		t.Errorf("a new change left the old ones in force: %+v", s.player.Settings())
	}
}

func TestTheTargetDriftsInViewAndOffTheOrigin(t *testing.T) {
	for _, source := range []string{steered, `anime a { script { (L @b W1) } } anime b { tex "builtin:disc" size 9 script { B3 (30 !pull 0.1 W1) } }`} {
		s, _ := studioFor(t, source)
		var h hud
		check(t, h.fit(image.Pt(1280, 720), 1))
		var last mgl32.Vec3
		for range stage.DriftTicks / 20 {
			s.step(20)
			at, marker := s.player.TargetNow(), h.marker(s)
			if at == last || at.Len() < s.subject.Radius()/2 || marker.Empty() || !marker.In(h.free(s)) {
				t.Fatalf("at tick %d the target is at %v, and its marker at %v", s.player.Tick, at, marker)
			}
			last = at
		}
	}
}

func TestSlidersFitAndSayHowManyDoNot(t *testing.T) {
	var params, script string
	for i := range 40 {
		params, script = params+fmt.Sprintf("param p%d 0 ", i), script+fmt.Sprintf("R0..1$p%d ", i)
	}
	s, _ := studioFor(t, params+"anime a { script { "+script+"W9 } }")
	for size, want := range map[image.Point]int{{1280, 720}: 18, {480, 360}: 4, {100, 100}: 0} {
		var h hud
		check(t, h.fit(size, 1))
		sliders, text := h.sliders(s), ""
		for _, p := range h.panels(s, 1) {
			for _, l := range p.lines {
				text += l.text()
			}
		}
		if len(sliders) != want || want > 0 && !strings.Contains(text, fmt.Sprint(42-want, "\u00a0sliders")) {
			t.Errorf("at %v there are %d sliders, want %d, with the text %q", size, len(sliders), want, text)
		}
		for i, slider := range sliders {
			if !slider.box.In(h.free(s)) || i > 0 && slider.box.Overlaps(sliders[i-1].box) {
				t.Errorf("at %v slider %d is at %v", size, i, slider.box)
			}
		}
	}
}
