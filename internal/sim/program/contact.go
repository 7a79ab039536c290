package program

// The lanes of a sprite's contact, which SetContact and Pull set.
const (
	ContactBounce = iota
	ContactGrip
	// ContactMode is 0, Bounces or Stops.
	ContactMode
	// ContactReach is NoReach unless a reach is in force.
	ContactReach
)

// EndsPace is a further bit of a ClearContact's lanes.
const EndsPace = 1 << 4

// What a sprite does on meeting the world.
const (
	Bounces = 1
	Stops   = 2
)

// NoReach is the reach of a sprite that has none in force.
const NoReach = -1

// SurfaceAge is the lane of a sprite's surface that says when it last met the world: 0, or one of these.
const (
	SurfaceAge = 3
	// HitNow says that the other lanes hold the normal.
	HitNow    = 1
	HitBefore = 2
)

// A sprite that meets the world stops short of it by Skin, plus SkinShare of the size of its coordinates, so that rounding never
// leaves it inside. The colliders of package collide allow for Leeway times as much.
const (
	Skin      = 1e-5
	SkinShare = 1e-6
	Leeway    = 4
)
