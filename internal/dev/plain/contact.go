package plain

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// A Plane is a part of the world that sprites meet. Its normal has length 1.
type Plane struct{ Point, Normal mgl32.Vec3 }

const (
	bounces = 1 + iota
	lands
)

// contact is what a sprite's !bounce, !land and !pull commands have left.
type contact struct {
	meets               int
	bounce, grip, reach float32
	// normal is that of the last surface that it met, on the tick metOn.
	normal mgl32.Vec3
	metOn  int
	// cutShort is the motion in the world that the sprite would have had on that tick.
	cutShort mgl32.Vec3
	// onHit and onArrival are the places of those commands' blocks, or 0.
	onHit, onArrival int32
}

func collides(c *syntax.Command) bool { return c.Does(syntax.Collides) }

// release ends the contacts and the speed along that were in force for a loop. One that can end during a wait also ends those of its inner loops.
func (s *sprite) release(l *loop) {
	holds := l.body.Holds
	if l.interrupted {
		holds = l.body.Has
	}
	if holds(collides) {
		s.steering.meets = 0
	}
	if holds((*syntax.Command).Reaches) {
		s.steering.reach = -1
	}
	if s.steering.pace != 1 && holds(func(c *syntax.Command) bool { return c.Op == syntax.OpSpeedAlong }) {
		s.steering.pace = 1
	}
}

// jumpOut takes a sprite out of the outermost of the loops that a landing, a reach or a system has ended. It reports whether
// a landing ended that one.
func (s *sprite) jumpOut(landed, reached, broken bool) (byLanding bool) {
	to := int32(0)
	for _, loop := range s.script.around[s.pc-1] {
		if broken || landed && loop.lands || reached && loop.reaches {
			to, byLanding = loop.end, landed && loop.lands
			landed, reached, broken = landed && !loop.lands, reached && !loop.reaches, false
		}
	}
	if to != 0 {
		s.pc, s.wait, s.leaving = to, 1, true
	}
	return byLanding
}

// Break does what a system's Batch.Break does, to every sprite.
func (w *World) Break() {
	for _, s := range w.sprites[:w.live] {
		if !s.leaving && s.pc > 0 {
			s.jumpOut(false, false, true)
		}
	}
}

// meet tests a tick's move, which began at start, against the planes and the target.
func (w *World) meet(s *sprite, start mgl32.Vec3, newborn bool) {
	c := &s.steering.contact
	var landed, rebounded, reached bool
	if c.meets != 0 {
		landed, rebounded = w.collide(s, start, newborn)
		landed = landed && c.meets == lands
	}
	if c.reach >= 0 && s.pc > 0 && s.inReachLoop() {
		offset, back := s.position.Sub(s.target()), mgl32.Vec3{}
		if s.motion != back {
			back = s.motion.Mul(-mgl32.Clamp(offset.Dot(s.motion)/s.motion.LenSqr(), 0, 1))
		}
		miss, outside := offset.Add(back).Len()-c.reach*s.scale, offset.Len()-c.reach*s.scale
		w.watchGap(mgl32.Abs(miss) + 1e-9)
		if reached = miss <= 0; reached {
			w.watchGap(mgl32.Abs(outside) + 1e-9)
		}
		if reached && outside > 0 {
			s.move(back.Elem())
		}
	}
	byLanding := (landed || reached) && s.pc > 0 && s.jumpOut(landed, reached, false)
	// One block runs at most: that of whatever has ended the outermost loop, or else a bounce's.
	switch {
	case !s.caused:
	case reached && !byLanding && c.onArrival != 0:
		s.steering.causes.due, s.steering.causes.dueToHit = c.onArrival, false
	case byLanding || rebounded:
		s.steering.causes.due, s.steering.causes.dueToHit = c.onHit, true
	}
}

func (s *sprite) inReachLoop() bool {
	for _, loop := range s.script.around[s.pc-1] {
		if loop.reaches {
			return true
		}
	}
	return false
}

// collide reports whether the move hit a plane, and whether the sprite rebounded from one.
func (w *World) collide(s *sprite, start mgl32.Vec3, newborn bool) (hit, rebounded bool) {
	c, frame := &s.steering.contact, s.toWorld()
	from, to, speed := mgl32.TransformCoordinate(start, frame), s.worldPosition(), frame.Mat3().Mul3x1(s.speed)
	if s.attached && !newborn {
		from = mgl32.TransformCoordinate(start, s.effect.before)
	}
	motion, radius := to.Sub(from), s.script.animation.Radius*s.worldScale()
	for leg := 1; leg <= 3; leg++ {
		point, normal, found := w.firstHit(from, to, radius)
		if !found {
			break
		}
		skin := program.Skin + program.SkinShare*point.Len()
		gap, bounce := from.Sub(point).Dot(normal), c.bounce
		// Far from the origin, the engine takes a wider gap to be none.
		w.Fragile = w.Fragile || w.Watch && gap >= 1e-3 && gap < 2*program.Leeway*skin
		if gap < 1e-3 {
			point = from.Sub(normal.Mul(gap))
			if c.metOn >= w.now-1 && c.normal != (mgl32.Vec3{}) {
				bounce = 0
			}
		}
		across := func(v mgl32.Vec3) mgl32.Vec3 { return v.Sub(normal.Mul(v.Dot(normal))).Mul(1 - c.grip) }
		slide, outward := across(to.Sub(point)), speed.Dot(normal)
		if leg == 3 {
			slide = mgl32.Vec3{}
		}
		if outward < 0 || c.meets == lands {
			outward *= -bounce
		}
		stop := point.Add(normal.Mul(skin))
		// A ball that overlaps the plane has yet to rise to that point.
		if gap >= 0 {
			from = stop
		}
		to, speed = stop.Add(slide), across(speed).Add(normal.Mul(outward))
		c.normal, c.metOn, c.cutShort, hit = normal, w.now, motion, true
	}
	if hit && c.onHit != 0 && c.meets == bounces {
		outward, least := speed.Dot(c.normal), 1e-5+1e-4*speed.Len()
		rebounded = outward > least
		w.Fragile = w.Fragile || w.Watch && outward > least/4 && outward < 4*least+0.002
	}
	if hit {
		inverse := frame.Inv()
		s.position = mgl32.TransformCoordinate(to, inverse)
		s.motion = s.position.Sub(start)
		s.speed = inverse.Mat3().Mul3x1(speed)
	}
	return hit, rebounded
}

// firstHit returns where the centre of a ball is when its move first meets a plane.
func (w *World) firstHit(from, to mgl32.Vec3, radius float32) (point, normal mgl32.Vec3, found bool) {
	nearest := float32(2)
	for _, plane := range w.Planes {
		above, below := from.Sub(plane.Point).Dot(plane.Normal)-radius, to.Sub(plane.Point).Dot(plane.Normal)-radius
		// A sprite that rests on the plane is a skin above it. Any other that comes so near could go either way with different
		// rounding.
		if resting := above > 0 && above < 2e-4; !resting {
			w.watchGap(mgl32.Abs(above) + 1e-9)
			w.watchGap(mgl32.Abs(below) + 1e-9)
		} else if mgl32.Abs(above-below) > 2e-6 {
			w.watchGap(above - below)
		}
		if above < 0 && radius > 0 {
			w.watchGap(mgl32.Abs(above+radius) + 1e-9)
			w.watchGap(mgl32.Abs(above-below) + 1e-9)
		}
		// A ball that overlaps the plane hits it at once, if its centre is in front and it is heading in.
		if above < -radius || below >= min(above, 0) {
			continue
		}
		t := max(above, 0) / (above - below)
		if t > 0.01 {
			// A move that grazes the plane meets it at a point that the least difference in height would change.
			w.watchGap((above - below) / to.Sub(from).Len())
		}
		if found {
			w.watchGap(mgl32.Abs(t-nearest)*to.Sub(from).Len() + 1e-9)
		}
		if t < nearest {
			nearest, point, normal, found = t, from.Add(to.Sub(from).Mul(t)).Sub(plane.Normal.Mul(min(above, 0))), plane.Normal, true
		}
	}
	return point, normal, found
}

// surfaceAxes returns the shortest turn from +Y to the normal of a surface that was met on the last tick.
func (w *World) surfaceAxes(s *sprite) (axes mgl32.Mat3, met bool) {
	c := &s.steering.contact
	if c.metOn != w.now-1 || c.normal == (mgl32.Vec3{}) {
		return axes, false
	}
	return mgl32.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, c.normal).Mat4().Mat3(), true
}
