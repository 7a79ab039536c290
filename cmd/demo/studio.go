package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/studio/stage"
)

const (
	// replayPause is how long the stage stays empty before a finished effect plays again.
	replayPause = 400 * time.Millisecond
	// longestFrame is the most that one frame plays, so a slow machine falls behind rather than stalls.
	longestFrame = 100 * time.Millisecond
	slowest      = 16
)

// A studio is all that the demo shows, and what the controls do to it. It makes no OpenGL call.
type studio struct {
	options options
	catalog *catalog
	player  stage.Player
	inputs  stage.Inputs
	subject stage.Subject
	camera  stage.Camera
	meters  meters
	// fault is why the files as they were last saved don't load.
	fault error

	paused bool
	// slowdown is how many times slower than real time the effect plays.
	slowdown int
	// idle is the time since the effect ended.
	idle     time.Duration
	showText bool
	// ldr turns off linear light and bloom, to show what gpu.Renderer.Draw gives on an 8-bit target.
	ldr     bool
	weather stage.Weather
	// scroll is the index of the script's first line on screen.
	scroll int
}

// newStudio plays a catalog, or waits for it to be put right if it was opened with a fault.
func newStudio(c *catalog, fault error, o options) (*studio, error) {
	s := &studio{catalog: c, options: o, slowdown: 1, showText: !o.bare, ldr: o.ldr, weather: o.weather}
	s.player.Seed, s.camera.FirstPerson = o.seed, o.firstPerson
	if fault != nil {
		s.await(fault)
		return s, nil
	}
	return s, s.begin()
}

// name returns the name of the effect that is playing, or "" if there is none yet.
func (s *studio) name() string {
	if s.waiting() {
		return ""
	}
	return s.player.Effect.Name()
}

func (s *studio) heading() string { return cmp.Or(s.name(), "nothing to play") }

func (s *studio) readInputs() {
	s.inputs = stage.InputsOf(s.player.Effect)
	s.inputs.Config.YDown, s.inputs.Tilt = s.options.plane.YDown, s.options.plane.Tilt
}

// place returns the index of the playing effect in the catalog's names, or -1.
func (s *studio) place() int { return slices.Index(s.catalog.names, s.name()) }

// show starts an effect, points the camera at it, and scrolls the script to its definition.
func (s *studio) show(effect *anime.Effect, set stage.Settings) {
	var t stage.Take
	s.player.Effect = effect
	s.readInputs()
	s.subject, t = stage.Prepare(effect, s.inputs, s.player.Seed, set, s.options.stress)
	s.play(t)
	s.camera.Reset()
	s.scroll, s.idle = s.catalog.scripts[s.name()].start, 0
}

// play starts a take in the subject's room, with the subject's drifting target.
func (s *studio) play(t stage.Take) { s.player.Start(s.subject.Set(t)) }

// browse plays the next effect (1) or the previous one (-1). If the playing effect isn't in the list, it plays the first.
func (s *studio) browse(places int) {
	names, place := s.catalog.names, 0
	if s.place() >= 0 {
		place = (s.place() + places + len(names)) % len(names)
	}
	if len(names) > 0 {
		s.switchTo(names[place])
	}
}

// switchTo plays another effect. The name must be one that the library has.
func (s *studio) switchTo(name string) {
	if s.waiting() || errors.As(s.fault, new(lostError)) {
		s.fault = nil
	}
	effect, _ := s.catalog.library.Effect(name)
	// Parameters belong to the library, but a place for the target and the times of signals suit only one effect.
	settings := s.player.Settings()
	settings.Target, settings.Cues = nil, nil
	s.show(effect, settings)
	s.paused = false
}

func (s *studio) restart() {
	t := s.player.Take
	t.First, t.Clicks, t.Changes = s.player.Settings(), nil, nil
	s.player.Start(t)
	s.idle = 0
}

// reframe puts the camera back, and fits it to the effect as it has been edited.
func (s *studio) reframe() {
	before, tick := s.subject, s.player.Tick
	s.subject, _ = stage.Prepare(s.player.Effect, s.inputs, s.player.Seed, s.player.Settings(), s.options.stress)
	if s.subject.Room != before.Room || s.subject.Breeze != before.Breeze || s.subject.Drift != before.Drift && s.player.Settings().Target == nil {
		// The walls, the wind or the target have changed, so the sprites that met the old ones are played again.
		s.play(s.player.Take)
		s.player.Seek(tick)
	}
	s.camera.Reset()
}

// advance lets real time pass.
func (s *studio) advance(dt time.Duration) {
	if s.paused || s.waiting() {
		return
	}
	dt = min(dt, longestFrame)
	s.timeTicks(func() { s.player.Advance(dt / time.Duration(s.slowdown)) })
	s.idle += dt
	if !s.player.Over() {
		s.idle = 0
	} else if s.idle >= replayPause {
		s.player.Seed++
		s.restart()
	}
}

func (s *studio) timeTicks(play func()) {
	began, first := time.Now(), s.player.Tick
	play()
	s.meters.step.add(time.Since(began), s.player.Tick-first)
}

// step pauses, and goes by ticks forward or back.
func (s *studio) step(ticks int) {
	s.paused = true
	s.player.Seek(max(0, s.player.Tick+ticks))
}

func (s *studio) changeSpeed() {
	s.slowdown *= 4
	if s.slowdown > slowest {
		s.slowdown = 1
	}
}

func (s *studio) changeBackdrop() { s.weather.Backdrop = (s.weather.Backdrop + 1) % stage.Clear }

func (s *studio) scrollBy(lines int) {
	s.scroll = max(0, min(s.scroll+lines, len(s.catalog.scripts[s.name()].lines)-1))
}

// modes names each way in which playing differs from the usual.
func (s *studio) modes() (modes []string) {
	if s.paused {
		modes = append(modes, "paused")
	}
	if s.slowdown > 1 {
		modes = append(modes, fmt.Sprintf("1/%d speed", s.slowdown))
	}
	if s.camera.FirstPerson {
		modes = append(modes, "first person")
	}
	if s.ldr {
		modes = append(modes, "LDR")
	}
	return modes
}

func (s *studio) title() string {
	parts := append([]string{s.heading()}, s.modes()...)
	if s.paused {
		parts = append(parts, fmt.Sprint("tick ", s.player.Tick))
	}
	if s.fault != nil {
		parts = append(parts, "error")
	}
	return strings.Join(parts, ", ") + " - anime"
}
