package plain

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/syntax"
)

// A leader is what a parent shows the children that follow it.
type leader struct {
	// world and local are its place and motion in the world and in the effect's space, as of the tick movedOn.
	world, local stride
	movedOn      int
	// generation counts the leaders above it.
	generation int
}

// A stride is a tick's motion, and the position at which it ended.
type stride struct{ position, motion mgl32.Vec3 }

// A follower is what a child keeps that follows its parent.
type follower struct {
	leader *leader
	// seen is where the parent was when the child last looked.
	seen mgl32.Vec3
	// start and newborn are for the collision test, which must wait for the parent's.
	start   mgl32.Vec3
	newborn bool
}

// follow makes a newborn child follow a parent that is at a place in the world.
func (child *sprite) follow(parent *sprite, place mgl32.Vec3) {
	if child.attached {
		place = mgl32.TransformCoordinate(place, child.effect.matrix.Inv())
	}
	child.steering.follower = &follower{leader: parent.steering.leader, seen: place}
	if own := child.steering.leader; own != nil {
		own.generation = parent.steering.leader.generation + 1
	}
}

// lead shows the followers where a sprite's move has ended.
func (w *World) lead(s *sprite) {
	l, fx := s.steering.leader, s.effect
	l.movedOn, l.world, l.local = w.now, stride{s.worldPosition(), s.worldMotion(s.motion)}, stride{s.position, s.motion}
	if !s.attached {
		now := mgl32.TransformCoordinate(s.position, fx.matrix.Inv())
		l.local = stride{now, now.Sub(mgl32.TransformCoordinate(s.position.Sub(s.motion), fx.before.Inv()))}
	}
}

// moveFollowers ends the tick of every follower, each after its parent.
func (w *World) moveFollowers() {
	for generation := range syntax.MaxNesting {
		for _, s := range w.sprites[:w.live] {
			if !s.steers || s.steering.follower == nil || s.steering.follower.leader.generation != generation {
				continue
			}
			f := s.steering.follower
			if f.leader.movedOn == w.now {
				parent := f.leader.world
				if s.attached {
					parent = f.leader.local
				}
				moved := parent.position.Sub(f.seen)
				s.position, s.origin, s.motion = s.position.Add(moved), s.origin.Add(moved), s.motion.Add(parent.motion)
				// What the parent has jumped is a jump for the follower too.
				f.seen, f.start = parent.position, f.start.Add(moved).Sub(parent.motion)
			}
			w.endMove(s, f.start, f.newborn)
		}
	}
}
