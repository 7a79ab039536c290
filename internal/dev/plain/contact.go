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
}

// A loopEnd is what a wait needs to know of a loop that it is in.
type loopEnd struct {
	// at is the place of its last command.
	at             int32
	lands, reaches bool
}

func collides(c *syntax.Command) bool { return c.Does(syntax.Collides) }

// release ends the contacts that were in force for a loop with this body. A loop that a landing or a reach can end also ends those
// of its inner loops.
func (s *sprite) release(body syntax.Script) {
	holds := body.Holds
	if body.Arrives() {
		holds = body.Has
	}
	if holds(collides) {
		s.steering.meets = 0
	}
	if holds((*syntax.Command).Reaches) {
		s.steering.reach = -1
	}
}

// jumpOut takes a sprite out of the outermost of the loops that a landing, a reach or a system has ended.
func (s *sprite) jumpOut(landed, reached, broken bool) {
	to := int32(0)
	for _, loop := range s.script.around[s.pc-1] {
		if broken || landed && loop.lands || reached && loop.reaches {
			to = loop.at
			landed, reached, broken = landed && !loop.lands, reached && !loop.reaches, false
		}
	}
	if to != 0 {
		s.pc, s.wait, s.leaving = to, 1, true
	}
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
	landed := c.meets != 0 && w.collide(s, start, newborn) && c.meets == lands
	reached := false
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
	if (landed || reached) && s.pc > 0 {
		s.jumpOut(landed, reached, false)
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

func (w *World) collide(s *sprite, start mgl32.Vec3, newborn bool) (hit bool) {
	c, frame := &s.steering.contact, s.toWorld()
	from, to, speed := mgl32.TransformCoordinate(start, frame), s.worldPosition(), frame.Mat3().Mul3x1(s.speed)
	if s.attached && !newborn {
		from = mgl32.TransformCoordinate(start, s.effect.before)
	}
	for leg := 1; leg <= 3; leg++ {
		point, normal, found := w.firstHit(from, to)
		if !found {
			break
		}
		skin := program.Skin + program.SkinShare*point.Len()
		gap, bounce := from.Sub(point).Dot(normal), c.bounce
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
		from = point.Add(normal.Mul(skin))
		to, speed = from.Add(slide), across(speed).Add(normal.Mul(outward))
		c.normal, c.metOn, hit = normal, w.now, true
	}
	if hit {
		inverse := frame.Inv()
		s.move(mgl32.TransformCoordinate(to, inverse).Sub(s.position).Elem())
		s.speed = inverse.Mat3().Mul3x1(speed)
	}
	return hit
}

func (w *World) firstHit(from, to mgl32.Vec3) (point, normal mgl32.Vec3, found bool) {
	nearest := float32(2)
	for _, plane := range w.Planes {
		above, below := from.Sub(plane.Point).Dot(plane.Normal), to.Sub(plane.Point).Dot(plane.Normal)
		// A sprite that rests on the plane is a skin above it. Any other that comes so near could go either way with different
		// rounding.
		if resting := above > 0 && above < 2e-4; !resting {
			w.watchGap(mgl32.Abs(above) + 1e-9)
			w.watchGap(mgl32.Abs(below) + 1e-9)
		} else if mgl32.Abs(above-below) > 2e-6 {
			w.watchGap(above - below)
		}
		if above < 0 || below >= 0 {
			continue
		}
		t := above / (above - below)
		if found {
			w.watchGap((t - nearest) * to.Sub(from).Len())
		}
		if t < nearest {
			nearest, point, normal, found = t, from.Add(to.Sub(from).Mul(t)), plane.Normal, true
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
