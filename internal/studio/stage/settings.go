package stage

import (
	"maps"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/syntax"
)

// Settings are what the user has set. They are never changed in place, since a take keeps every earlier version.
type Settings struct {
	// Params leaves out the parameters that the user hasn't set, so that editing a default in the file takes effect.
	Params map[string]float32
	// Target is nil until it is placed.
	Target *mgl32.Vec3
}

// Value returns what a parameter is set to, or else its default.
func (s Settings) Value(param syntax.Param) float32 {
	if value, set := s.Params[param.Name]; set {
		return value
	}
	return param.Default[0]
}

// WithParam returns the settings with a parameter set.
func (s Settings) WithParam(name string, value float32) Settings {
	params := map[string]float32{}
	maps.Copy(params, s.Params)
	params[name] = value
	return Settings{params, s.Target}
}

// WithTarget returns the settings with the target placed.
func (s Settings) WithTarget(point mgl32.Vec3) Settings { return Settings{s.Params, &point} }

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
