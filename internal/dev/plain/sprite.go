package plain

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// sprite's vectors are in its effect's frame if it is attached, and otherwise in the world's.
type sprite struct {
	position, speed, motion mgl32.Vec3
	angle, spin             float32
	color                   [4]float32
	size                    [2]float32
	scale                   float32
	wait, pc                int32
	rng, serial             uint32
	frame                   uint16
	blend                   material.Blend
	attached, opening       bool
	// floored and trails say that the script has a K, and that it has a rate or the animation has trail.
	floored, trails bool
	// steers says that the sprite has steering, and leaving that it is jumping out of a loop. mirrored says that it is an
	// unattached child of a mirrored effect.
	steers, leaving, mirrored bool
	// caused says that the script has an until, or a block that runs on a cause.
	caused bool
	script *script
	effect *Effect
	// loops holds how many more times each open loop repeats.
	loops [syntax.MaxLoopDepth]uint16
	// origin is what P measures from.
	origin mgl32.Vec3
	*extras
}

// extras is the state that most sprites don't need. Those sprites share noExtras, which is never written.
type extras struct {
	// age is how much of a tick's motion it is drawn ahead by. It is only kept if the world is watched.
	age float32
	// start is nil except while a child runs its opening on axes that aren't its own.
	start    *start
	floor    floor
	trail    trail
	steering *steering
}

var noExtras extras

func (s *sprite) extend() {
	if s.extras == &noExtras {
		s.extras = new(extras)
	}
}

// start is what turns a child's opening, which runs on its parent's axes, into its own coordinates.
type start struct {
	axes              mgl32.Mat3
	origin, inherited mgl32.Vec3
	scale             float32
	// surface is nil unless the parent has just hit the world. headStart is how much of a tick's move the child makes at once.
	surface   *surface
	headStart float32
}

// A surface is a plane in the world.
type surface struct{ point, normal mgl32.Vec3 }

// inFront mirrors a point in the surface if it is behind it.
func (s *surface) inFront(p mgl32.Vec3) mgl32.Vec3 {
	return p.Sub(s.normal.Mul(2 * min(p.Sub(s.point).Dot(s.normal), 0)))
}

// tick runs one tick of a sprite, and reports whether it lives on.
func (w *World) tick(s *sprite) bool {
	alive, newborn := true, s.opening
	s.wait--
	if s.wait > 0 && !s.caused {
		s.motion[0], s.motion[1], s.motion[2] = 0, 0, 0
	} else {
		lights := len(w.Lights)
		alive = w.run(s)
		if c := &s.color; s.script.wrap {
			w.settle(c, true)
		} else {
			c[0], c[1], c[2], c[3] = clamp(c[0], 255), clamp(c[1], 255), clamp(c[2], 255), clamp(c[3], 128)
		}
		for i := lights; i < len(w.Lights); i++ {
			w.Lights[i].Color = mgl32.Vec3(s.color[:3])
		}
	}
	switch {
	case s.steers && alive:
		w.travel(s, newborn)
	case s.floored:
		w.moveOverFloor(s, 1)
	default:
		s.move(s.speed[0], s.speed[1], s.speed[2])
	}
	s.angle += s.spin
	if s.angle > 360 || s.angle < -360 {
		s.angle = float32(math.Mod(float64(s.angle), 360))
	}
	return alive
}

func clamp(x, most float32) float32 {
	if x < 0 {
		return 0
	}
	if x > most {
		return most
	}
	return x
}

func (w *World) settle(color *[4]float32, wrap bool) {
	color[3] = clamp(color[3], 128)
	if !wrap {
		color[0], color[1], color[2] = clamp(color[0], 255), clamp(color[1], 255), clamp(color[2], 255)
		return
	}
	for i, x := range color[:3] {
		color[i] = x - 256*float32(math.Floor(float64(x)/256))
		if w.Watch && (color[i] > 0 && color[i] < 0.05 || color[i] > 255.95) {
			w.Fragile = true
		}
	}
}

func (fx *Effect) point(p mgl32.Vec3) mgl32.Vec3 {
	if fx.turned {
		return mgl32.TransformCoordinate(p, fx.matrix)
	}
	return mgl32.Vec3{p[0] + fx.matrix[12], p[1] + fx.matrix[13], p[2] + fx.matrix[14]}
}

func (s *sprite) worldPosition() mgl32.Vec3 {
	p := s.position
	if s.start != nil {
		p = s.start.axes.Mul3x1(p).Add(s.start.origin)
	}
	if s.attached {
		return s.effect.point(p)
	}
	return p
}

func (s *sprite) worldMotion(motion mgl32.Vec3) mgl32.Vec3 {
	if !s.attached {
		return motion
	}
	return s.effect.point(s.position).Sub(mgl32.TransformCoordinate(s.position.Sub(motion), s.effect.before))
}

// leaveOpening is called at each command that ends an opening.
func (s *sprite) leaveOpening() {
	var headStart float32
	if st := s.start; st != nil {
		s.position = st.axes.Mul3x1(s.position).Add(st.origin)
		s.speed = st.axes.Mul3x1(s.speed).Add(st.inherited)
		s.origin, s.scale, s.start, headStart = st.origin, st.scale, nil, st.headStart
		if st.surface != nil && s.attached {
			s.position = mgl32.TransformCoordinate(st.surface.inFront(s.worldPosition()), s.effect.matrix.Inv())
		} else if st.surface != nil {
			s.position = st.surface.inFront(s.position)
		}
	}
	s.opening, s.motion[0], s.motion[1], s.motion[2] = false, 0, 0, 0
	if headStart > 0 {
		s.move(s.speed.Mul(headStart).Elem())
	}
}

// startChildren runs an @ command. motion is the parent's last, and span is the path to spread the children
// over. Both are in the parent's own coordinates. moved says that the parent is old enough to have moved with its matrix.
func (w *World) startChildren(parent *sprite, c *syntax.Command, motion, span mgl32.Vec3, moved bool) {
	index := parent.script.animation.Children[c.Link].Index
	a, fx := w.animations[index], parent.effect
	script := w.scripts[index][a.Pre.Script]
	if c.N == 2 {
		script = w.scripts[index][parent.whole(c.Args[1])]
	}
	// A child that is left behind also takes the matrix's motion. A tick here is a Step, whose matrix is for the end of the tick.
	var ahead mgl32.Vec3
	switch {
	case parent.attached && (a.Attach || !moved):
		motion, span = fx.matrix.Mat3().Mul3x1(motion), fx.matrix.Mat3().Mul3x1(span)
	case parent.attached && (parent.opening || !parent.trails):
		motion, ahead = parent.worldMotion(motion), parent.worldMotion(ahead)
	case parent.attached:
		motion, span, ahead = parent.worldMotion(motion), parent.worldMotion(span), parent.worldMotion(ahead)
	}
	children := w.children(parent, c, span)
	count, spacing := children.count, children.spacing

	axes := mgl32.Ident3().Mul(parent.scale)
	if parent.start != nil {
		axes = parent.start.axes
	}
	if parent.attached {
		axes = fx.matrix.Mat3().Mul3(axes)
	}
	place, floor, scale := parent.worldPosition(), fx.matrix[13], fx.scale
	var hit *surface
	if parent.start != nil && parent.start.surface != nil {
		hit = parent.start.surface
		place = hit.inFront(place)
	}
	if parent.steers {
		if parent.steering.tilt != nil {
			axes = axes.Mul3(*parent.steering.tilt)
		}
		if onSurface, met := w.surfaceAxes(parent); met {
			axes, hit = onSurface.Mul(fx.scale), &surface{place, parent.steering.normal}
		}
	}
	emittedAt := place
	if a.Follow {
		children.ageStep = 0
	} else if a.Inherit != 0 {
		place = place.Sub(ahead.Mul(a.Inherit))
	}
	startsAhead := children.ageStep > 0 && script.collides && script.drawn
	if a.Attach {
		inverse := fx.matrix.Inv()
		place, floor, scale = mgl32.TransformCoordinate(place, inverse), 0, 1
		axes, motion, spacing = inverse.Mat3().Mul3(axes), inverse.Mat3().Mul3x1(motion), inverse.Mat3().Mul3x1(spacing)
	}
	ownAxes := axes == mgl32.Ident3().Mul(scale) && a.Inherit == 0 && hit == nil && !startsAhead

	for i := range count {
		parent.rng += program.Stride
		child := w.add(script, fx, program.ChildKey(parent.rng))
		child.attached = a.Attach
		origin := place
		if a.Follow {
			child.follow(parent, emittedAt)
		} else if parent.trails || parent.steers {
			origin = place.Sub(spacing.Mul(float32(count-1-i) + children.behind))
		}
		if child.steers {
			child.mirrored = !a.Attach && fx.matrix.Det() < 0
		}
		if ownAxes {
			for axis := range 3 {
				child.position[axis], child.speed[axis] = origin[axis]+a.Pre.Pos[axis]*scale, a.Pre.Speed[axis]*scale
			}
			child.origin, child.scale = origin, scale
		} else {
			child.extend()
			child.start = &start{axes, origin, motion.Mul(a.Inherit), scale, hit, 0}
			if startsAhead {
				child.start.headStart = (float32(count-1-i) + children.behind) * children.ageStep
			}
		}
		if w.Watch && !script.collides {
			child.extend()
			child.age = (float32(count-1-i) + children.behind) * children.ageStep
		}
		if child.floored {
			child.floor.base = floor
		}
		if a.Tint {
			child.color = parent.color
			w.settle(&child.color, parent.script.animation.Wrap)
			child.color[3] = 128
		}
	}
}
