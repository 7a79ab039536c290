package stage

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// A Backdrop is what an effect is seen against.
type Backdrop int

const (
	// Dusk is dark enough for added light to glow, and light enough for black smoke to show.
	Dusk Backdrop = iota
	// Bricks adds a wall, which gives distortion something to bend.
	Bricks
	// Day shows how an effect holds up in a bright scene.
	Day
	// Black has nothing but the room of an effect that collides.
	Black
	// Clear has nothing at all, and is transparent. Distorting sprites are left out.
	Clear
)

// Backdrops lists every backdrop.
var Backdrops = []Backdrop{Dusk, Bricks, Day, Black, Clear}

// BackdropNamed returns the backdrop that has a name, in either case. If there is none, it returns Dusk and false.
func BackdropNamed(name string) (Backdrop, bool) {
	i := slices.IndexFunc(Backdrops, func(b Backdrop) bool { return strings.EqualFold(name, b.String()) })
	return Backdrops[max(i, 0)], i >= 0
}

func (b Backdrop) String() string { return [...]string{"dusk", "bricks", "day", "black", "clear"}[b] }

// Bare reports whether the backdrop has no floor, sky or scenery.
func (b Backdrop) Bare() bool { return b == Black || b == Clear }

// A Palette is the colours of a stage. They are sRGB values, not linear light.
type Palette struct {
	Horizon, Zenith, Fog mgl32.Vec3
	Ambient, Sun         mgl32.Vec3
	// Stone is how pale the floor and the solids are. They are dark by night, so that a light that keeps them dim still shows lit sprites.
	Stone float32
}

var (
	duskHorizon, duskZenith, duskFog = mgl32.Vec3{0.085, 0.098, 0.140}, mgl32.Vec3{0.030, 0.036, 0.066}, mgl32.Vec3{0.17, 0.20, 0.27}
	// A bare stage has the white light that solid sprites have in a scene without any.
	bare = Palette{Ambient: mgl32.Vec3{0.3, 0.3, 0.3}, Sun: mgl32.Vec3{0.7, 0.7, 0.7}, Stone: 0.27}
	// noon is what the sun turns every backdrop into.
	noon = Palette{
		Horizon: mgl32.Vec3{0.78, 0.84, 0.90}, Zenith: mgl32.Vec3{0.36, 0.58, 0.90}, Fog: mgl32.Vec3{0.86, 0.86, 0.84},
		Ambient: mgl32.Vec3{0.46, 0.52, 0.64}, Sun: mgl32.Vec3{0.86, 0.74, 0.52}, Stone: 1.02,
	}
)

var palettes = [...]Palette{
	Dusk:   {duskHorizon, duskZenith, duskFog, mgl32.Vec3{0.21, 0.24, 0.34}, mgl32.Vec3{0.27, 0.29, 0.35}, 0.48},
	Bricks: {duskHorizon, duskZenith, duskFog, mgl32.Vec3{0.30, 0.285, 0.345}, mgl32.Vec3{0.34, 0.30, 0.30}, 0.6},
	Day: {
		Horizon: mgl32.Vec3{0.70, 0.76, 0.83}, Zenith: mgl32.Vec3{0.40, 0.57, 0.82}, Fog: mgl32.Vec3{0.74, 0.77, 0.81},
		Ambient: mgl32.Vec3{0.54, 0.59, 0.68}, Sun: mgl32.Vec3{0.49, 0.44, 0.33}, Stone: 1.15,
	},
	Black: bare,
	Clear: {Fog: noon.Fog, Ambient: bare.Ambient, Sun: bare.Sun},
}
