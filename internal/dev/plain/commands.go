package plain

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/syntax"
)

// run runs a sprite's commands up to its next wait, and reports whether it lives on.
func (w *World) run(s *sprite) bool {
	var aim mgl32.Vec3
	aimed, newborn := false, s.opening
	lastX, lastY, lastZ := s.motion[0], s.motion[1], s.motion[2]
	s.motion[0], s.motion[1], s.motion[2] = 0, 0, 0
	if s.trails {
		s.trail.openingSpeed = s.speed
	}
	pc := s.pc
	if s.caused {
		pc = w.nextCause(s)
	}
	for commands := s.script.commands; ; {
		c := &commands[pc]
		pc++
		x, y, z, a := c.x, c.y, c.z, c.a
		if c.random {
			x, y, z, a = s.operands(c.action)
		}
		switch c.op {
		case syntax.OpWait:
			s.pc, s.wait = pc, int32(x)
			return true
		case syntax.OpEnd:
			return false
		case syntax.OpRestart:
			if s.script.endsFloor[pc-1] {
				w.clearFloor(s)
			}
			for _, loop := range s.script.around[pc-1] {
				s.endLoop(loop)
			}
			s.pc, s.wait = 0, 1
			return !s.effect.Stopped
		case opLeave:
			if s.start != nil && aimed {
				aim = s.start.axes.Mul3x1(aim).Normalize()
			}
			if s.opening {
				s.leaveOpening()
				if s.steers {
					s.startPaths(s.script.source, true)
				}
			}
		case syntax.OpLoop:
			s.loops[c.level%4] = uint16(int32(x) - 1)
			if s.steers {
				if s.enterLoop(c, x); s.caused {
					pc = w.hearOnEntry(s, c.loop, pc)
				}
			}
		case syntax.OpEndLoop:
			if left := &s.loops[c.level%4]; *left > 0 && !s.leaving {
				*left--
				pc = c.jump
			} else {
				w.leaveLoop(s, pc-1)
			}
		case opRepeat:
			if (!c.stoppable || !s.effect.Stopped) && !s.leaving {
				pc = c.jump
			} else {
				w.leaveLoop(s, pc-1)
			}
		case opSpread:
			w.spread(s, c)
		case syntax.OpScale, syntax.OpTurn, syntax.OpAim, syntax.OpNoise, syntax.OpPull, syntax.OpToward, syntax.OpBounce, syntax.OpLand,
			syntax.OpSetSize, syntax.OpAlpha, syntax.OpBrake, syntax.OpLimit, syntax.OpSwirl, syntax.OpTilt, syntax.OpUntil:
			if w.runWord(s, c, x, y, z); c.block != 0 {
				pc = c.jump
			}
		case syntax.OpChance:
			if s.draw() >= x {
				pc = c.jump
			}
		case opReturn:
			// After a hit's or an arrival's block, the script starts its tick afresh.
			if c.action.Op != syntax.OpUntil {
				if aimed = false; s.trails {
					s.trail.openingSpeed = s.speed
				}
			}
			s.leaveBlock()
			pc = w.nextCause(s)
		case opResume:
			return true
		case opPass:
			pass, passes := s.pass(c.level - 1)
			s.steering.time = float32(pass / passes)
		case syntax.OpScaleAlong, syntax.OpAlphaAlong, syntax.OpColorAlong, syntax.OpSpeedAlong:
			s.along(c, x, y)
		case opOrbitAbout:
			s.orbitAbout(x, mgl32.Vec3{y, z, a})
		case syntax.OpBox:
			aim, aimed = w.scatter(s, s.inBox(x, y, z)), true
		case syntax.OpOutline:
			aim, aimed = w.scatter(s, s.onOutline(x, y)), true
		case syntax.OpFrame:
			s.frame = uint16(x)
		case opNextFrame:
			next := int32(s.frame) + 1
			if next == s.script.frames {
				next = 0
			}
			s.frame = uint16(next)
		case syntax.OpPlace:
			s.position, s.motion = s.origin.Add(mgl32.Vec3{x, y, z}.Mul(s.scale)), mgl32.Vec3{}
			if s.trails {
				s.trail.placedOn, s.trail.measuredOn = w.now, never
			}
			if s.steers {
				s.startPaths(s.script.source, true)
			}
		case syntax.OpMove:
			s.move(x*s.scale, y*s.scale, z*s.scale)
		case syntax.OpSpeed:
			s.speed[0], s.speed[1], s.speed[2] = x*s.scale, y*s.scale, z*s.scale
		case syntax.OpGravity:
			s.accelerate(x, y, z, s.scale)
		case syntax.OpDrag:
			// The engine's drag stops acting at tiny speeds. This one doesn't, but those speeds are far too small for a comparison
			// to notice.
			s.speed[0], s.speed[1], s.speed[2] = s.speed[0]*x, s.speed[1]*x, s.speed[2]*x
		case syntax.OpBlend:
			s.blend = material.BlendOf(int(x))
		case syntax.OpAddColor:
			s.color[0], s.color[1], s.color[2], s.color[3] = s.color[0]+x, s.color[1]+y, s.color[2]+z, s.color[3]+a
		case syntax.OpSetColor:
			s.color[0], s.color[1], s.color[2] = x, y, z
			if c.action.N%2 == 0 {
				s.color[3] = a
			}
		case syntax.OpHue:
			turnHue(&s.color, float64(x))
		case syntax.OpSize:
			s.size[0], s.size[1] = s.size[0]+x, s.size[1]+y
		case syntax.OpRotate:
			s.angle += x
			if c.action.N == 2 {
				s.spin = y
			}
		case syntax.OpOrbit:
			s.orbit(mgl32.DegToRad(x))
		case syntax.OpFloor:
			if c.loop == nil {
				w.bounce(s, x, y, s.script.endsFloor[pc-1])
			} else if w.land(s, y, s.script.endsFloor[pc-1], c.forever) {
				pc = c.end + 1
				s.endLoop(c.loop)
			}
		case syntax.OpOffset, syntax.OpBall, syntax.OpDisc:
			aim, aimed = mgl32.Vec3{y, z, a}, true
			s.move(y*x*s.scale, z*x*s.scale, a*x*s.scale)
		case syntax.OpBurst:
			if aimed && c.action.N == 1 {
				y, z, a = aim[0], aim[1], aim[2]
			}
			s.accelerate(y, z, a, x*s.scale)
		case syntax.OpLight:
			w.Lights = append(w.Lights, Signal{Position: s.worldPosition(), Value: x * s.worldScale()})
		case syntax.OpEvent:
			w.Events = append(w.Events, s.event(x))
		case syntax.OpChild:
			if c.stoppable && s.effect.Stopped {
				continue
			}
			var motion, span mgl32.Vec3
			last := mgl32.Vec3{lastX, lastY, lastZ}
			if !newborn {
				motion = last
			}
			if s.trails && !s.opening && (s.script.animation.Trail || c.action.Form == syntax.Rate) {
				span = w.trailSpan(s, last, newborn)
			}
			w.startChildren(s, c.source, motion, span, !newborn)
		}
	}
}

// leaveLoop runs the end of a loop for the last time.
func (w *World) leaveLoop(s *sprite, at int32) {
	s.leaving = false
	if s.script.endsFloor[at] {
		w.clearFloor(s)
	}
	s.endLoop(s.script.commands[at].loop)
}

func (s *sprite) endLoop(l *loop) {
	if s.steers {
		s.release(l)
	}
}

func (s *sprite) worldScale() float32 {
	switch {
	case s.attached:
		return s.effect.scale
	case s.start != nil:
		return s.start.scale
	}
	return s.scale
}

func (s *sprite) move(x, y, z float32) {
	s.position[0], s.position[1], s.position[2] = s.position[0]+x, s.position[1]+y, s.position[2]+z
	s.motion[0], s.motion[1], s.motion[2] = s.motion[0]+x, s.motion[1]+y, s.motion[2]+z
}

func (s *sprite) accelerate(x, y, z, k float32) {
	s.speed[0], s.speed[1], s.speed[2] = s.speed[0]+x*k, s.speed[1]+y*k, s.speed[2]+z*k
}

func (s *sprite) turn(radians float32) mgl32.Mat3 {
	if s.script.animation.Flat {
		return mgl32.Rotate3DZ(radians)
	}
	return mgl32.Rotate3DY(radians)
}

func (s *sprite) orbit(radians float32) { s.revolve(s.turn(radians)) }

func (s *sprite) revolve(turn mgl32.Mat3) {
	s.move(turn.Mul3x1(s.position.Sub(s.origin)).Add(s.origin).Sub(s.position).Elem())
	s.speed = turn.Mul3x1(s.speed)
	if s.trails {
		s.trail.span = turn.Mul3x1(s.trail.span)
	}
}

// turnHue goes through HSV in the textbook way.
func turnHue(color *[4]float32, degrees float64) {
	r, g, b := float64(color[0]), float64(color[1]), float64(color[2])
	most, least := max(r, g, b), min(r, g, b)
	chroma := most - least
	if chroma == 0 {
		return
	}
	hue := 240 + 60*(r-g)/chroma
	switch most {
	case r:
		hue = 60 * (g - b) / chroma
	case g:
		hue = 120 + 60*(b-r)/chroma
	}
	sector := math.Mod(math.Mod(hue+degrees, 360)+360, 360) / 60
	middle := least + chroma*(1-math.Abs(math.Mod(sector, 2)-1))
	for i, x := range [6][3]float64{
		{most, middle, least}, {middle, most, least}, {least, most, middle},
		{least, middle, most}, {middle, least, most}, {most, least, middle},
	}[int(sector)%6] {
		color[i] = float32(x)
	}
}
