package running

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
)

// Targets holds each effect's target in a dense table by slot, because targets are read for every sprite that
// seeks one. They are kept up to date only for the effects that play a library that has Seeks.
type Targets struct {
	set *Set
	// World has each target in world coordinates. The fourth lane is 1 if the game gave the point, and 0 if it is the effect's origin.
	World []program.Lanes
	// trackers are the effects whose SpawnOptions.Target is read on every update.
	trackers []ecs.Entity
}

func (ts *Targets) copyFrom(o *Targets) {
	ts.World, ts.trackers = reuse.Copy(ts.World, o.World), reuse.Copy(ts.trackers, o.trackers)
}

const givenLane = 3

func (ts *Targets) admit(slot uint32) { ts.World = reuse.Cover(ts.World, slot, program.Lanes{}) }

func (ts *Targets) forget(slot uint32) {
	if int(slot) < len(ts.World) {
		ts.World[slot][givenLane] = 0
	}
}

// refresh must be called after any change to an effect's origin on the last tick.
func (ts *Targets) refresh(slot uint32, fx *Effect) {
	if fx.seeks {
		ts.setOrigin(slot, fx.Frame().Origin)
	}
}

// setOrigin makes an effect's origin its target, unless the game has given it one.
func (ts *Targets) setOrigin(slot uint32, origin affine.Vec) {
	if world := &ts.World[slot]; world[givenLane] == 0 {
		*affine.At(world) = origin
	}
}

// Set gives an effect a target, in place of any that it was reading.
func (ts *Targets) Set(entity ecs.Entity, point mgl32.Vec3) {
	if fx := ts.set.Alive(entity); fx != nil && ts.store(entity.Index(), &point) && fx.target != nil {
		fx.target = nil
	}
}

func (ts *Targets) store(slot uint32, point *mgl32.Vec3) (usable bool) {
	if !affine.Usable(point[:]...) {
		return false
	}
	ts.admit(slot)
	world := &ts.World[slot]
	*affine.At(world), world[givenLane] = ts.set.FlipY(affine.At(point).Tamed()), 1
	return true
}

func (ts *Targets) track(entity ecs.Entity, fx *Effect, target *mgl32.Vec3) {
	ts.set.ownExtras(fx)
	fx.target, ts.trackers = target, append(ts.trackers, entity)
	ts.store(entity.Index(), target)
}

// Read reads each target that an effect was started with.
func (ts *Targets) Read() {
	ts.trackers = slices.DeleteFunc(ts.trackers, func(entity ecs.Entity) bool {
		fx := ts.set.Alive(entity)
		if fx == nil || fx.target == nil {
			return true
		}
		ts.store(entity.Index(), fx.target)
		return false
	})
}
