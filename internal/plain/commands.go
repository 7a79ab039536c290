package plain

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/drawlist"
	"github.com/anime/anime/internal/syntax"
)

// run runs a sprite's commands up to its next wait, and reports whether it lives on.
func (w *World) run(s *sprite, lastMotion mgl32.Vec3) bool {
	var aim mgl32.Vec3
	aimed, newborn := false, s.opening
	for int(s.pc) < len(s.script) {
		c := &s.script[s.pc]
		s.pc++
		if s.opening && (c.Op == syntax.OpLoop || c.Op == syntax.OpWait || c.Op == syntax.OpRestart) {
			if s.start != nil && aimed {
				aim = s.start.axes.Mul3x1(aim).Normalize()
			}
			s.leaveOpening()
		}
		switch c.Op {
		case syntax.OpWait:
			s.wait = int32(s.ticks(c))
			return true
		case syntax.OpEnd:
			return false
		case syntax.OpRestart:
			s.pc, s.depth, s.wait = 0, 0, 1
			return !s.effect.Stopped
		case syntax.OpLoop:
			s.loops[s.depth] = loop{at: s.pc - 1}
			if c.Form != syntax.Forever {
				s.loops[s.depth].left = int32(s.whole(c.Args[0]))
			}
			s.depth++
		case syntax.OpEndLoop:
			// A forever-loop's count stays at 0.
			switch l := &s.loops[s.depth-1]; {
			case l.left > 1:
				l.left--
				s.pc = l.at + 1
			case l.left == 0 && (!s.effect.Stopped || s.script.Body(int(l.at)).Lands()):
				s.pc = l.at + 1
			default:
				s.depth--
			}
		case syntax.OpFrame:
			s.changeFrame(c)
		case syntax.OpPlace:
			x, y, z := s.vector(c, 1)
			s.position, s.motion = s.origin.Add(mgl32.Vec3{x, y, z}), mgl32.Vec3{}
		case syntax.OpMove:
			x, y, z := s.vector(c, 1)
			s.move(mgl32.Vec3{x, y, z})
		case syntax.OpSpeed:
			s.speed[0], s.speed[1], s.speed[2] = s.vector(c, 10)
		case syntax.OpGravity:
			x, y, z := s.vector(c, 100)
			s.speed[0], s.speed[1], s.speed[2] = s.speed[0]+x, s.speed[1]+y, s.speed[2]+z
		case syntax.OpDrag:
			k := s.even(c.Args[0])
			s.speed[0], s.speed[1], s.speed[2] = s.speed[0]*k, s.speed[1]*k, s.speed[2]*k
		case syntax.OpBlend:
			s.tag = drawlist.BlendTag(s.whole(c.Args[0]))
		case syntax.OpAddColor:
			r, g, b, a := s.channels(c, 0)
			s.color[0], s.color[1], s.color[2], s.color[3] = s.color[0]+r, s.color[1]+g, s.color[2]+b, s.color[3]+a
		case syntax.OpSetColor:
			s.color[0], s.color[1], s.color[2], s.color[3] = s.channels(c, s.color[3])
		case syntax.OpHue:
			turnHue(&s.color, float64(s.even(c.Args[0])))
		case syntax.OpSize:
			width := s.even(c.Args[0])
			height := width
			if c.N == 2 {
				height = s.even(c.Args[1])
			}
			s.size[0], s.size[1] = s.size[0]+width, s.size[1]+height
		case syntax.OpRotate:
			if s.angle += s.even(c.Args[0]); c.N == 2 {
				s.spin = s.even(c.Args[1])
			}
		case syntax.OpOrbit:
			s.orbit(mgl32.DegToRad(s.even(c.Args[0])))
		case syntax.OpFloor:
			if w.hitFloor(s, c) && c.Lands() && s.depth > 0 {
				s.depth--
				at := s.loops[s.depth].at
				s.pc = at + s.script[at].Link + 1
			}
		case syntax.OpOffset:
			radius := s.even(c.Args[0]) * s.scale
			aim, aimed = s.direction(c), true
			s.move(aim.Mul(radius))
		case syntax.OpBurst:
			speed := s.even(c.Args[0]) * s.scale
			direction := s.direction(c)
			if aimed && c.N == 1 {
				direction = aim
			}
			s.speed = s.speed.Add(direction.Mul(speed))
		case syntax.OpLight:
			w.Lights = append(w.Lights, Signal{Position: s.worldPosition(), Value: s.even(c.Args[0]) * s.worldScale()})
		case syntax.OpEvent:
			w.Events = append(w.Events, Signal{Position: s.worldPosition(), Value: float32(s.whole(c.Args[0]))})
		case syntax.OpChild:
			if s.effect.Stopped && s.inWaitingLoop() {
				continue
			}
			var motion mgl32.Vec3
			if !newborn {
				motion = s.worldMotion(lastMotion)
			}
			w.startChildren(s, c, motion)
		}
	}
	return false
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

func (s *sprite) inWaitingLoop() bool {
	return s.depth > 0 && s.script.Body(int(s.loops[0].at)).Waits()
}

func (s *sprite) changeFrame(c *syntax.Command) {
	switch frames := s.animation.Frames; c.Form {
	case syntax.Next:
		if s.frame++; int(s.frame) == frames {
			s.frame = 0
		}
	case syntax.Random:
		s.frame = int32(s.toward(float32(frames)))
	default:
		s.frame = int32(s.whole(c.Args[0]))
	}
}

func (s *sprite) move(by mgl32.Vec3) { s.position, s.motion = s.position.Add(by), s.motion.Add(by) }

func (s *sprite) orbit(radians float32) {
	turn := mgl32.Rotate3DY(radians)
	if s.animation.Flat {
		turn = mgl32.Rotate3DZ(radians)
	}
	s.move(turn.Mul3x1(s.position.Sub(s.origin)).Add(s.origin).Sub(s.position))
	s.speed = turn.Mul3x1(s.speed)
}

func (w *World) hitFloor(s *sprite, c *syntax.Command) bool {
	bounce, floor := s.even(c.Args[0]), s.floor
	if c.N == 2 {
		floor += s.even(c.Args[1]) * s.scale
	}
	below := floor - s.position[1]
	if w.Watch && (mgl32.Abs(below) < 0.05 || below > 0 && s.speed[1] != 0 && mgl32.Abs(s.speed[1]) < 0.05) {
		w.Fragile = w.Fragile || below != 0 || s.effect.turned || s.animation.Flat
	}
	if below <= 0 {
		return false
	}
	s.position[1] = floor
	if s.motion[1] += below; s.speed[1] < 0 {
		s.speed[1] *= -bounce
	}
	return true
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
