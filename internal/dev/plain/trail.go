package plain

import "github.com/go-gl/mathgl/mgl32"

// never is a tick that is neither this one nor the last.
const never = -1

// trail is what a parent needs to spread its children over the path that it travelled.
type trail struct {
	// placedOn is the tick of the last P, and measuredOn that of the last @ since.
	placedOn, measuredOn int
	// span is the path up to that tick's first @, and early the part of it that the tick's own commands made.
	span, early mgl32.Vec3
	// openingSpeed is the speed as this tick began.
	openingSpeed mgl32.Vec3
}

// trailSpan returns the path, in the sprite's own coordinates, to spread an @'s children over. last is the last tick's motion.
func (w *World) trailSpan(s *sprite, last mgl32.Vec3, newborn bool) mgl32.Vec3 {
	t := &s.trail
	if t.measuredOn != w.now {
		switch {
		case newborn || t.placedOn == w.now:
			last = mgl32.Vec3{}
		case t.measuredOn == w.now-1:
			last = last.Sub(t.early)
		case s.motion != mgl32.Vec3{}:
			w.watchGap(s.motion.Len())
			last = t.openingSpeed
		}
		t.span, t.early, t.measuredOn = last.Add(s.motion), s.motion, w.now
	}
	return t.span
}
