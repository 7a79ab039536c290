package framing

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/render/drawlist"
)

const (
	margin      = 1.06
	levelPitch  = 10 * math.Pi / 180
	groundPitch = 24 * math.Pi / 180
	// farthest is the reach of a camera that must see everything. A power of two costs no precision.
	farthest = 1 << 30
	// A run is sampled about this many times, in addition to its first ticks, where a flash would be.
	samplesPerRun = 60
)

var everything = mgl32.Ortho(-farthest, farthest, -farthest, farthest, -farthest, farthest)

// Options says which run of an effect to frame.
type Options struct {
	// Seed and Target are the effect's SpawnOptions, in a world of its own.
	Seed   uint64
	Target *mgl32.Vec3
	// Steer, if set, is called before each tick with that tick's number, counted from 1.
	Steer func(world *anime.World, tick int, effects ...anime.Handle)
	// Collider is that world's, if it has one.
	Collider collide.Collider
	// Skip ticks are ignored, and the Ticks after them are framed.
	Skip, Ticks int
	// Budget, unless it is 0, ends a run early once its live sprites, summed over its ticks, pass it.
	Budget int
	// Size is the picture's. Only its shape matters.
	Size image.Point
	// NoDistortion leaves out distorting sprites, for a picture in which they have nothing to bend.
	NoDistortion bool
	// Config configures the world. With YDown, a script that was written y-down is flipped, while Target, Collider and the shot
	// stay y-up.
	Config anime.Config
	// Tilt, unless it is 0, asks for a flat shot with that View.Tilt, whatever depth the effect has.
	Tilt float32
	// Bind, if set, gives each world its numbered textures and meshes.
	Bind func(*anime.World)
}

// A Run is an effect that plays in a world of its own.
type Run struct {
	World  *anime.World
	Handle anime.Handle
	steer  func(*anime.World, int, ...anime.Handle)
	tick   int
}

// Step runs one tick.
func (r *Run) Step() {
	if r.tick++; r.steer != nil {
		r.steer(r.World, r.tick, r.Handle)
	}
	r.World.Step()
}

// Start begins the run in a new world.
func (o Options) Start(effect *anime.Effect) *Run {
	world := anime.NewWorld(o.Config)
	world.SetCollider(o.Collider)
	if o.Bind != nil {
		o.Bind(world)
	}
	return &Run{World: world, Handle: world.Spawn(effect, anime.SpawnOptions{Seed: o.Seed, Target: o.Target}), steer: o.Steer}
}

// Find runs the effect up to three times, in worlds of its own, and returns the shot that fits it.
func Find(effect *anime.Effect, o Options) Shot {
	shot := survey(effect, o)
	// Moving the camera changes the perspective, so the second fit corrects the first.
	if shot.Seen {
		shot.fit(effect, o)
	}
	if shot.Seen && !shot.Flat {
		shot.fit(effect, o)
	}
	return shot
}

// FirstSeen returns the first of the framed ticks after which something is visible, or 0 if there is none.
func FirstSeen(effect *anime.Effect, o Options) int {
	var (
		frame anime.Frame
		seen  marks
	)
	run := o.Start(effect)
	for tick, spent := 1, 0; tick <= o.Skip+o.Ticks && run.Handle.Alive() && !o.exhausted(spent); tick++ {
		run.Step()
		spent += run.World.Len()
		run.World.Collect(&frame, anime.View{View: mgl32.Ident4(), Projection: everything, Tilt: o.Tilt})
		if tick > o.Skip && seen.add((*drawlist.List)(&frame).Contents(), farthest, o) > 0 {
			return tick
		}
	}
	return 0
}

func (o Options) exhausted(spent int) bool { return o.Budget > 0 && spent > o.Budget }

// play runs the effect and calls sample after some of the framed ticks. It returns the last tick after which the effect was alive.
func play(effect *anime.Effect, o Options, sample func(world *anime.World, tick int)) int {
	run := o.Start(effect)
	stride, spent := o.Ticks/samplesPerRun|1, 0
	for tick := range o.Skip + o.Ticks {
		if run.Step(); !run.Handle.Alive() {
			return tick
		}
		if age := tick - o.Skip; age >= 0 && (age < 8 || age%min(stride, age/8|1) == 0) {
			sample(run.World, tick+1)
		}
		if spent += run.World.Len(); tick >= o.Skip && o.exhausted(spent) {
			return tick + 1
		}
	}
	return o.Skip + o.Ticks
}

// survey bounds the effect from the front and the side, and returns a shot from well back.
func survey(effect *anime.Effect, o Options) Shot {
	zAcross := mgl32.Mat4FromRows(mgl32.Vec4{0, 0, 1, 0}, mgl32.Vec4{0, 1, 0, 0}, mgl32.Vec4{-1, 0, 0, 0}, mgl32.Vec4{0, 0, 0, 1})
	var (
		frame        anime.Frame
		front, side  marks
		deep, smooth bool
		most         float64
		fullest      int
		nearZ, farZ  = float32(math.Inf(-1)), float32(math.Inf(1))
	)
	contents := (*drawlist.List)(&frame).Contents()
	ticks := play(effect, o, func(world *anime.World, tick int) {
		world.Collect(&frame, anime.View{View: mgl32.Ident4(), Projection: everything, Tilt: o.Tilt})
		if weight := front.add(contents, farthest, o); weight > most {
			most, fullest = weight, tick
		}
		for i := range contents.Instances {
			deep = deep || hasDepth(contents, &contents.Instances[i])
		}
		// Depth is measured from the side, because from the front a sprite's raise field moves it along z.
		world.Collect(&frame, anime.View{View: zAcross, Projection: everything})
		side.add(contents, farthest, o)
		for i := range contents.Instances {
			in := &contents.Instances[i]
			_, sheet := contents.MaterialOf(in)
			smooth = smooth || !sheet.Nearest
			nearZ, farZ = max(nearZ, in.Position.Z()), min(farZ, in.Position.Z())
		}
	})

	shot := Shot{Lo: mgl32.Vec3{-0.5, -0.5, -0.5}, Hi: mgl32.Vec3{0.5, 0.5, 0.5}, Pitch: levelPitch, Ticks: ticks, Fullest: fullest}
	shot.Seen = len(front) > 0 && len(side) > 0
	if shot.Seen {
		frontLo, frontHi := front.extent()
		sideLo, sideHi := side.extent()
		shot.Lo, shot.Hi = frontLo.Vec3(sideLo.X()), frontHi.Vec3(sideHi.X())
	}
	// Far from the origin, a float32 may be too coarse to tell a small sprite's edges apart, so the size has a minimum.
	diagonal := max(shot.Hi.Sub(shot.Lo).Len(), shot.Hi.Len()/1e5, 1e-9)
	shot.Center, shot.Distance = shot.Lo.Add(shot.Hi).Mul(0.5), diagonal/2/float32(math.Tan(FieldOfView/2))
	if o.Tilt != 0 || !deep && shot.Seen && nearZ-farZ <= diagonal/1e4 {
		shot.Pitch, shot.Flat, shot.PixelArt, shot.Tilt = 0, true, !smooth, o.Tilt
	} else if deep {
		shot.Pitch = groundPitch
	}
	return shot
}

// fit centres what the shot sees, and moves in or out until it fills the picture.
func (s *Shot) fit(effect *anime.Effect, o Options) {
	unsnapped := *s
	unsnapped.PixelArt = false
	view := unsnapped.View(image.Pt(1, 1))
	var frame anime.Frame
	var seen marks
	play(effect, o, func(world *anime.World, _ int) {
		world.Collect(&frame, view)
		seen.add((*drawlist.List)(&frame).Contents(), 1, o)
	})
	if len(seen) == 0 {
		return
	}
	lo, hi := seen.extent()
	middle, half := lo.Add(hi).Mul(s.halfHeight()/2), hi.Sub(lo).Mul(margin/2)
	s.Center = s.Center.Add(mgl32.Rotate3DX(-s.Pitch).Mul3x1(middle.Vec3(0)))
	if fill := max(half.X()*float32(o.Size.Y)/float32(o.Size.X), half.Y()); fill > 0 {
		s.Distance *= fill
	}
}
