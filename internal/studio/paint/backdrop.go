package paint

import "github.com/go-gl/mathgl/mgl32"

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

func (b Backdrop) String() string { return styles[b].name }

func (b Backdrop) bare() bool { return b == Black || b == Clear }

// A style is the colours and the scenery of a backdrop. Its colours are sRGB values, not linear light.
type style struct {
	name              string
	horizon, zenith   mgl32.Vec3
	ambient, keyLight mgl32.Vec3
	bricks            bool
}

var (
	duskHorizon, duskZenith = mgl32.Vec3{0.085, 0.098, 0.140}, mgl32.Vec3{0.030, 0.036, 0.066}
	duskAmbient, moonlight  = mgl32.Vec3{0.105, 0.120, 0.170}, mgl32.Vec3{0.125, 0.135, 0.165}
)

var styles = [...]style{
	Dusk:   {"dusk", duskHorizon, duskZenith, duskAmbient, moonlight, false},
	Bricks: {"bricks", duskHorizon, duskZenith, mgl32.Vec3{0.20, 0.19, 0.23}, mgl32.Vec3{0.17, 0.15, 0.15}, true},
	Day:    {"day", mgl32.Vec3{0.70, 0.76, 0.83}, mgl32.Vec3{0.40, 0.57, 0.82}, mgl32.Vec3{0.62, 0.68, 0.78}, mgl32.Vec3{0.56, 0.50, 0.38}, false},
	Black:  {name: "black", ambient: duskAmbient, keyLight: moonlight},
	Clear:  {name: "clear"},
}
