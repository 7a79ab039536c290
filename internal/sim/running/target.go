package running

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
)

// Targets holds each effect's target in dense tables by slot, because targets are read for every sprite that
// seeks one. They are kept up to date only for the effects that play a library that has ReadsWorld.
type Targets struct {
	set *Set
	// World has each target in world coordinates. The fourth lane is 1 if the game gave the point, and 0 if it is the effect's origin.
	World []program.Lanes
	// Local has each target in its effect's frame, for the effects that are Local.
	Local []program.Lanes
	// trackers are the effects whose SpawnOptions.Target is read on every update.
	trackers []ecs.Entity
}

func (ts *Targets) copyFrom(o *Targets) {
	ts.World, ts.Local, ts.trackers = reuse.Copy(ts.World, o.World), reuse.Copy(ts.Local, o.Local), reuse.Copy(ts.trackers, o.trackers)
}

const givenLane = 3

func (ts *Targets) admit(slot uint32) {
	for len(ts.World) <= int(slot) {
		ts.World, ts.Local = append(ts.World, program.Lanes{}), append(ts.Local, program.Lanes{})
	}
}

func (ts *Targets) forget(slot uint32) {
	if int(slot) < len(ts.World) {
		ts.World[slot][givenLane] = 0
	}
}

// refresh must be called after any change to an effect's target or frame.
func (ts *Targets) refresh(slot uint32, fx *Effect) {
	if !fx.readsWorld {
		return
	}
	world, origin := &ts.World[slot], fx.Origin
	if fx.Local() {
		origin, fx.mover.toLocal = fx.mover.now.Origin, fx.ToLocal()
	}
	if world[givenLane] == 0 {
		*affine.At(world) = origin
	}
	if fx.Local() {
		*affine.At(&ts.Local[slot]) = fx.mover.toLocal.Point(*affine.At(world))
	}
}

// Set gives an effect a target, in place of any that it was reading.
func (ts *Targets) Set(entity ecs.Entity, point mgl32.Vec3) {
	if fx := ts.set.Alive(entity); fx != nil && ts.store(entity.Index(), fx, &point) && fx.target != nil {
		fx.target = nil
	}
}

func (ts *Targets) store(slot uint32, fx *Effect, point *mgl32.Vec3) (usable bool) {
	if !affine.Usable(point[:]...) {
		return false
	}
	ts.admit(slot)
	world := &ts.World[slot]
	*affine.At(world), world[givenLane] = ts.set.FlipY(affine.At(point).Tamed()), 1
	ts.refresh(slot, fx)
	return true
}

func (ts *Targets) track(entity ecs.Entity, fx *Effect, target *mgl32.Vec3) {
	ts.set.ownExtras(fx)
	fx.target, ts.trackers = target, append(ts.trackers, entity)
	ts.store(entity.Index(), fx, target)
}

// Read reads each target that an effect was started with.
func (ts *Targets) Read() {
	ts.trackers = slices.DeleteFunc(ts.trackers, func(entity ecs.Entity) bool {
		fx := ts.set.Alive(entity)
		if fx == nil || fx.target == nil {
			return true
		}
		ts.store(entity.Index(), fx, fx.target)
		return false
	})
}
