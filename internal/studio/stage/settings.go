package stage

import (
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/lang/syntax"
)

// Settings are what the user has set. They are never changed in place, since a take keeps every earlier version.
type Settings struct {
	// These leave out the parameters that the user hasn't set, so that editing a default in the file takes effect.
	Params  map[string]float32
	Vectors map[string]mgl32.Vec3
	Colors  map[string]color.NRGBA
	// Target is nil until it is placed, and Wind until it is set.
	Target, Wind *mgl32.Vec3
	// Cues are the signals that are given at set times.
	Cues []Cue
}

// A Cue is a signal that is given just before a tick, counted from 1.
type Cue struct {
	Signal string
	Tick   int
}

// Steer gives a world the parameters and the wind, and gives effects the signals that are due before a tick. The target is
// left to the caller.
func (s Settings) Steer(world *anime.World, tick int, effects ...anime.Handle) {
	for name, value := range s.Params {
		world.SetParam(name, value)
	}
	for name, value := range s.Vectors {
		world.SetVector(name, value)
	}
	for name, value := range s.Colors {
		world.SetColor(name, value)
	}
	if s.Wind != nil {
		world.SetWind(*s.Wind)
	}
	for _, cue := range s.Cues {
		if cue.Tick == tick {
			signal(cue.Signal, effects)
		}
	}
}

func signal(name string, effects []anime.Handle) {
	for _, h := range effects {
		// An edit may have taken the signal out of the files, and then there is nothing to give it to.
		_ = h.Signal(name)
	}
}

// Equal reports whether two settings would play alike.
func (s Settings) Equal(other Settings) bool {
	same := func(a, b *mgl32.Vec3) bool { return a == b || a != nil && b != nil && *a == *b }
	return maps.Equal(s.Params, other.Params) && maps.Equal(s.Vectors, other.Vectors) && maps.Equal(s.Colors, other.Colors) &&
		same(s.Target, other.Target) && same(s.Wind, other.Wind) && slices.Equal(s.Cues, other.Cues)
}

// Number returns what a parameter that is a number is set to, or else its default.
func (s Settings) Number(param syntax.Param) float32 {
	if value, set := s.Params[param.Name]; set {
		return mgl32.Clamp(value, param.Min, param.Max)
	}
	return param.Default[0]
}

// Vector is Number for a vector.
func (s Settings) Vector(param syntax.Param) mgl32.Vec3 {
	value, set := s.Vectors[param.Name]
	if !set {
		return mgl32.Vec3(param.Default[:3])
	}
	for i := range value {
		value[i] = mgl32.Clamp(value[i], param.Min, param.Max)
	}
	return value
}

// Color is Number for a colour.
func (s Settings) Color(param syntax.Param) color.NRGBA {
	if value, set := s.Colors[param.Name]; set {
		return value
	}
	level := func(lane int) uint8 {
		return uint8(math.Round(float64(param.Default[lane] / param.Max * math.MaxUint8)))
	}
	return color.NRGBA{R: level(0), G: level(1), B: level(2), A: level(3)}
}

// with returns a copy of a map that has one more entry.
func with[T any](old map[string]T, name string, value T) map[string]T {
	values := map[string]T{}
	maps.Copy(values, old)
	values[name] = value
	return values
}

// WithParam returns the settings with a number set.
func (s Settings) WithParam(name string, value float32) Settings {
	s.Params = with(s.Params, name, value)
	return s
}

// WithVector returns the settings with a vector set.
func (s Settings) WithVector(name string, value mgl32.Vec3) Settings {
	s.Vectors = with(s.Vectors, name, value)
	return s
}

// WithColor returns the settings with a colour set.
func (s Settings) WithColor(name string, value color.NRGBA) Settings {
	s.Colors = with(s.Colors, name, value)
	return s
}

// WithTarget returns the settings with the target placed.
func (s Settings) WithTarget(point mgl32.Vec3) Settings {
	s.Target = &point
	return s
}

// WithWind returns the settings with the wind set.
func (s Settings) WithWind(wind mgl32.Vec3) Settings {
	s.Wind = &wind
	return s
}

// DriftTicks is how many ticks the target takes to go once round its figure of eight.
const DriftTicks = 8 * TickRate

// A Drift is the figure of eight that the target follows until it is placed.
type Drift struct {
	Home mgl32.Vec3
	Half mgl32.Vec2
}

// At returns where the target is after a tick.
func (d Drift) At(tick int) mgl32.Vec3 {
	angle := 2 * math.Pi * float64(tick%DriftTicks) / DriftTicks
	return d.Home.Add(mgl32.Vec3{d.Half.X() * float32(math.Sin(2*angle)), d.Half.Y() * float32(math.Sin(angle)), 0})
}
