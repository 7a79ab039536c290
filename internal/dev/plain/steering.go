package plain

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// steering is what a sprite keeps for $, ~ and the commands that have names.
type steering struct {
	key uint32
	// passes is how many each open loop makes in all, and spreads has what it read for each ~ and each along.
	passes  [syntax.MaxLoopDepth]float64
	spreads map[*syntax.Command][4]float32
	// fractions and paths have what each @ carries over.
	fractions map[*syntax.Command]float64
	paths     map[*syntax.Command]*path
	contact
	// time is the point at which the present command reads its curves.
	time float32
	// pace is how many times its speed the sprite moves.
	pace float32
	// Each of these is nil in a sprite that has no use for it.
	tilt     *mgl32.Mat3
	causes   *causes
	leader   *leader
	follower *follower
}

func newSteering(script *script, key uint32) *steering {
	s := &steering{
		key: key, spreads: map[*syntax.Command][4]float32{}, fractions: map[*syntax.Command]float64{},
		paths: map[*syntax.Command]*path{}, contact: contact{reach: -1}, pace: 1,
	}
	if script.newborn.caused {
		s.causes = new(causes)
	}
	if script.leads {
		s.leader = new(leader)
	}
	return s
}

func steers(c *syntax.Command) bool {
	return c.Op >= syntax.FirstWord || c.Ease != syntax.AtOnce || c.Picked() || c.ByDistance() || c.KeepsFraction()
}

// picked returns the point of a range that its $ picks.
func (s *sprite) picked(o syntax.Operand) float32 {
	point := float32(1)
	if die, ok := o.Pick.Die(); ok && die == 0 {
		point = program.Die(s.effect.key, 0)
	} else if ok {
		point = program.Die(s.steering.key, uint32(die))
	} else if index, ok := o.Pick.Param(); ok {
		a := s.script.animation
		param := &a.Declared[a.Params[index].Index]
		value := s.effect.value(param, a.Params[index].Lane)
		switch {
		case o.Itself && o.Reversed:
			return -value
		case o.Itself:
			return value
		}
		point = (value - param.Min) / (param.Max - param.Min)
	} else if o.Pick >= syntax.FirstCurve {
		value, _ := s.curveAt(o)
		point = value[0]
	}
	first, second := o.Ends()
	return first + float32((second-first)*point)
}

// value returns one of a parameter's numbers.
func (fx *Effect) value(param *syntax.Param, lane int) float32 {
	value, set := fx.Params[param.Name]
	if param.Kind != syntax.NumberParam {
		var lanes [4]float32
		lanes, set = fx.Vectors[param.Name]
		value = lanes[lane]
	}
	if !set {
		return param.Default[lane]
	}
	return mgl32.Clamp(value, param.Min, param.Max)
}

// enterLoop reads the operands of each ~ in a loop and what each along multiplies, and starts the paths of its @ commands.
func (s *sprite) enterLoop(c *command, passes float32) {
	s.steering.passes[c.level] = float64(passes)
	for i := 0; i < len(c.body); i = c.body.After(i) {
		switch inner := &c.body[i]; {
		case inner.Ease != syntax.AtOnce:
			x, y, z, a := s.operands(inner.Action)
			if inner.Op == syntax.OpFrame {
				y = float32(s.frame)
			}
			s.steering.spreads[inner] = [4]float32{x, y, z, a}
		case inner.Op == syntax.OpScaleAlong:
			s.steering.spreads[inner] = [4]float32{s.size[0], s.size[1]}
		case inner.Op == syntax.OpAlphaAlong || inner.Op == syntax.OpColorAlong:
			s.steering.spreads[inner] = s.color
		}
	}
	if c.body.Waits() {
		s.startPaths(c.body, false)
	}
}

func eased(ease syntax.Ease, t float64) float64 {
	switch ease {
	case syntax.EaseIn:
		return t * t
	case syntax.EaseOut:
		return 1 - (1-t)*(1-t)
	case syntax.EaseInOut:
		return 3*t*t - 2*t*t*t
	default:
		return t
	}
}

// spread runs one pass of a command that has a ~.
func (w *World) spread(s *sprite, c *command) {
	source := c.source
	pass, passes := s.pass(c.level - 1)
	before, now := eased(source.Ease, (pass-1)/passes), eased(source.Ease, pass/passes)
	o, part, share := s.steering.spreads[source], float32(now-before), float32((now-before)/(1-before))
	vector := mgl32.Vec3(o[:3]).Mul(s.scale)
	switch source.Op {
	case syntax.OpAddColor:
		s.color = mgl32.Vec4(s.color).Add(mgl32.Vec4(o).Mul(part))
	case syntax.OpSize:
		s.size[0], s.size[1] = s.size[0]+o[0]*part, s.size[1]+o[1]*part
	case syntax.OpMove:
		s.move(vector.Mul(part).Elem())
	case syntax.OpRotate:
		s.angle += o[0] * part
	case syntax.OpHue:
		turnHue(&s.color, float64(o[0]*part))
	case syntax.OpGravity:
		s.speed = s.speed.Add(vector.Mul(part))
	case syntax.OpOrbit:
		if source.N == 4 {
			s.orbitAbout(o[0]*part, mgl32.Vec3(o[1:]))
		} else {
			s.orbit(mgl32.DegToRad(o[0] * part))
		}
	case syntax.OpSetSize:
		s.size[0], s.size[1] = s.size[0]+(o[0]-s.size[0])*share, s.size[1]+(o[1]-s.size[1])*share
	case syntax.OpAlpha:
		s.color[3] += (128*o[0] - s.color[3]) * share
	case syntax.OpFrame:
		if s.frame = uint16(o[0]); pass < passes {
			s.frame = frameOnTheWay(o[1], o[0], before)
		}
	case syntax.OpTilt:
		degrees := mgl32.Vec3(o[:3])
		s.tiltBy(tiltOf(degrees.Mul(float32(before))).Transpose().Mul3(tiltOf(degrees.Mul(float32(now)))))
	case syntax.OpSetColor:
		for channel := range 4 - int(source.N%2) {
			s.color[channel] += (o[channel] - s.color[channel]) * share
		}
	case syntax.OpSpeed:
		s.speed = s.speed.Add(vector.Sub(s.speed).Mul(share))
	case syntax.OpPlace:
		s.move(s.origin.Add(vector).Sub(s.position).Mul(share).Elem())
	case syntax.OpScale:
		for side, k := range o[:2] {
			from := 1 + float64(k-1)*before
			w.watchGap(float32(math.Abs(from) + 1e-9))
			s.size[side] *= float32((1 + float64(k-1)*now) / from)
		}
	default:
		s.toTarget(float32(float64(o[0]) * (now - before) / (1 - float64(o[0])*before)))
	}
}

// toWorld returns the matrix that takes a sprite's coordinates to the world's.
func (s *sprite) toWorld() mgl32.Mat4 {
	m := mgl32.Ident4()
	if s.start != nil {
		m = mgl32.Translate3D(s.start.origin.Elem()).Mul4(s.start.axes.Mat4())
	}
	if s.attached {
		return s.effect.matrix.Mul4(m)
	}
	return m
}

// target returns the effect's target, in the sprite's coordinates.
func (s *sprite) target() mgl32.Vec3 {
	target := s.effect.matrix.Col(3).Vec3()
	if s.effect.Target != nil {
		target = *s.effect.Target
	}
	frame := s.toWorld()
	return frame.Mat3().Inv().Mul3x1(target.Sub(frame.Col(3).Vec3()))
}

func (s *sprite) toTarget(share float32) { s.move(s.target().Sub(s.position).Mul(share).Elem()) }

// runWord runs a command that has no letter, unless it sets the direction that a B reuses.
func (w *World) runWord(s *sprite, c *command, x, y, z float32) {
	switch c.op {
	case syntax.OpSetSize:
		s.size[0], s.size[1] = x, y
	case syntax.OpAlpha:
		s.color[3] = 128 * x
	case syntax.OpBrake:
		w.brake(s, x)
	case syntax.OpLimit:
		s.limit(x)
	case syntax.OpSwirl:
		w.swirl(s, x)
	case syntax.OpTilt:
		s.tiltBy(tiltOf(mgl32.Vec3{x, y, z}))
	case syntax.OpUntil: // It covers its whole loop, and so does nothing where it stands.
	case syntax.OpScale:
		s.size[0], s.size[1] = s.size[0]*x, s.size[1]*y
	case syntax.OpTurn:
		s.speed = s.turn(mgl32.DegToRad(x)).Mul3x1(s.speed)
	case syntax.OpAim:
		w.aim(s)
	case syntax.OpNoise:
		w.noise(s, x, y, z)
	case syntax.OpPull:
		toTarget := s.target().Sub(s.position)
		if toTarget.Len() > 0 {
			s.speed = s.speed.Add(toTarget.Normalize().Mul(x * s.scale))
		}
		// Near the target, the direction depends on rounding.
		w.watchGap((toTarget.Len() + 1e-9) / (10 + 20*mgl32.Abs(x)))
		if c.action.Reaches() {
			s.steering.reach, s.steering.onArrival = y, c.block
		}
	case syntax.OpToward:
		s.toTarget(x)
	case syntax.OpBounce:
		s.steering.meets, s.steering.bounce, s.steering.grip, s.steering.onHit = bounces, x, y, c.block
	default:
		s.steering.meets, s.steering.bounce, s.steering.grip, s.steering.onHit = lands, 0, 1, c.block
	}
}

func (w *World) aim(s *sprite) {
	if s.speed == (mgl32.Vec3{}) {
		// The engine's drag may have left a tiny speed where this one left none.
		w.Fragile = w.Fragile || w.Watch && !s.opening
		return
	}
	heading := s.toWorld().Mat3().Mul3x1(s.speed)
	if s.mirrored || s.attached && s.effect.matrix.Det() < 0 {
		heading[0] = -heading[0]
	}
	w.watchGap((heading.Vec2().Len() + 1e-9) / 100)
	s.angle = float32(math.Atan2(float64(-heading[0]), float64(heading[1])) * 180 / math.Pi)
}

var fields = map[bool][]program.Wave{false: program.Waves(false), true: program.Waves(true)}

func (w *World) noise(s *sprite, strength, size, pace float32) {
	flat, scale := s.script.animation.Flat, s.worldScale()
	point := s.worldPosition().Mul(1 / (size * scale))
	var field mgl32.Vec3
	for _, wave := range fields[flat] {
		p := math.Remainder(float64(wave.Across.Array().Dot(point)+wave.Start)+float64(wave.Pace*pace)*float64(w.now), 1)
		field = field.Add(wave.Push.Array().Mul(float32(p * (0.25 - p*p))))
	}
	push := s.toWorld().Mat3().Inv().Mul3x1(field.Mul(strength * scale))
	if flat {
		push[2] = 0
	}
	s.speed = s.speed.Add(push)
}
