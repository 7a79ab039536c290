package plain

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/sim/program"
)

// floor is what a sprite's K commands have left.
type floor struct {
	// base is the height that K measures from.
	base, level, bounce float32
	// guards says that the floor stops moves, and ending that it lasts only until this tick's.
	inForce, guards, ending bool
	// hit says that the last move hit a floor, and lifted that the sprite has been lifted since its opening.
	hit, lifted bool
	// setOn is the last tick on which a K ran.
	setOn int
	// lastSpeed is the vertical speed that the last move left.
	lastSpeed float32
}

// bounce runs any K but a K0 in a loop.
func (w *World) bounce(s *sprite, bounce, height float32, thenClear bool) {
	w.setFloor(s, bounce, height, true)
	if thenClear {
		w.clearFloor(s)
	}
}

// land runs a K0 in a loop, and reports whether the sprite leaves the loop.
func (w *World) land(s *sprite, height float32, thenClear, givesUp bool) bool {
	if w.setFloor(s, 0, height, false) {
		s.speed[1] = max(s.speed[1], 0)
	} else if !givesUp || !s.effect.Stopped || w.now-s.effect.stoppedOn < program.Patience {
		return false
	}
	if thenClear {
		w.clearFloor(s)
	}
	return true
}

// setFloor does what every K does, and reports whether it lifted the sprite.
func (w *World) setFloor(s *sprite, bounce, height float32, guards bool) bool {
	f := &s.floor
	level := f.base + height*s.scale
	liftTo := level
	if st := s.start; st != nil {
		level, liftTo = f.base+height*st.scale, (f.base-st.origin[1])/st.scale+height
	}
	if outranked := f.inForce && f.setOn == w.now && f.level > level; !outranked {
		f.level, f.bounce, f.inForce, f.guards, f.ending = level, bounce, true, guards, false
	}
	f.setOn = w.now
	// Only a landing, or the loss of an upward motion, makes a small lift matter.
	if !guards || s.motion[1] > 0 {
		w.watchGap(s.position[1] - liftTo)
		// On turned axes, only a lift or the effect's origin is sure to be exactly on the floor.
		if w.Watch && s.position[1] == liftTo && s.effect.everTurned && !f.lifted && (s.origin != mgl32.Vec3{} || !s.attached) {
			w.Fragile = true
		}
	}
	return s.lift(liftTo)
}

func (w *World) clearFloor(s *sprite) {
	if f := &s.floor; f.guards && f.setOn == w.now {
		f.ending = true
	} else {
		f.inForce = false
	}
}

// lift cancels the tick's motion downward, and beyond that is a jump.
func (s *sprite) lift(level float32) bool {
	below := level - s.position[1]
	if below <= 0 {
		return false
	}
	s.position[1], s.motion[1] = level, min(s.motion[1]+below, 0)
	s.floor.lifted = !s.opening
	return true
}

// liftOntoFloor lifts a sprite that something other than its own speed has put under a floor that stops moves.
func (w *World) liftOntoFloor(s *sprite) {
	if f := &s.floor; f.inForce && f.guards {
		if s.motion[1] > 0 {
			w.watchGap(s.position[1] - f.level)
		}
		s.lift(f.level)
	}
}

// moveOverFloor is the tick's move for a sprite that may have a floor. pace is how many times its speed it moves.
func (w *World) moveOverFloor(s *sprite, pace float32) {
	f, hit := &s.floor, false
	x, fall, z := s.speed[0]*pace, s.speed[1]*pace, s.speed[2]*pace
	if w.liftOntoFloor(s); f.inForce && f.guards {
		// A fall that ends exactly on the floor, as K1's often do, is as near as can be. So is a speed that has only
		// just become 0, since that may be a sum whose terms happened to cancel.
		if fall != 0 || f.lastSpeed != 0 {
			w.watchGap(max(mgl32.Abs(s.position[1]-f.level+fall), 1e-9))
		}
		hit = s.position[1]+fall < f.level
	}
	if hit {
		bounce := f.bounce
		if f.hit {
			bounce = 0
		}
		y := f.level + clamp(bounce, 1)*(s.position[1]-f.level)
		s.move(x, 0, z)
		s.motion[1] += y - s.position[1]
		s.position[1], s.speed[1] = y, -bounce*s.speed[1]
	} else {
		s.move(x, fall, z)
	}
	f.hit, f.inForce, f.lastSpeed = hit, f.inForce && !f.ending, s.speed[1]
}

// watchGap marks the world as Fragile if a choice depends on the sign of a gap that is small enough for rounding to have changed.
func (w *World) watchGap(gap float32) {
	if w.Watch && gap != 0 && mgl32.Abs(gap) < 0.002 {
		w.Fragile = true
	}
}
