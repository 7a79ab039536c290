// Package plain is the obvious way to run the language: a pointer for each sprite and a switch
// for each command, straight from the syntax tree. Tests take its word for what is right, and
// benchmarks measure the engine against it. It shares only the engine's random numbers and the waves of its noise.
package plain

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/program"
)

// Effect is a started effect.
type Effect struct {
	// Stopped may be set between ticks.
	Stopped bool
	// These may be set between ticks too. A nil Target stands for the effect's origin.
	Params map[string]float32
	Target *mgl32.Vec3
	// Vectors has the parameters that are vectors, and the colours, in which 128 means 1.0.
	Vectors map[string][4]float32
	// signals are those that wait to be heard.
	signals []string
	key     uint32
	world   *World
	// matrix is this tick's matrix, before is the last tick's, and next is the coming tick's.
	matrix, before, next mgl32.Mat4
	// turned is false if the matrix only moves.
	turned, everTurned bool
	scale              float32
	live               int
	// stoppedOn is the first tick on which a sprite of it ran stopped, or 0.
	stoppedOn int
}

// Signal is a light or an event.
type Signal struct {
	Position mgl32.Vec3
	// Value is the light's radius or the event's number.
	Value float32
	Color mgl32.Vec3
	// Normal and Speed are zero except for an event from the block of a hit.
	Normal, Speed mgl32.Vec3
}

// World is a set of running sprites.
type World struct {
	// Lights and Events are the last tick's.
	Lights, Events []Signal
	// Fragile is set once a sprite has come so near to a floor, or a colour
	// to wrapping, that different rounding could have sent it the other way.
	Fragile bool
	// Watch asks for Fragile to be kept.
	Watch bool
	// Planes are what !bounce and !land meet.
	Planes []Plane
	// Wind is in units a tick.
	Wind mgl32.Vec3

	animations []*syntax.Animation
	scripts    [][]*script
	// sprites holds the live ones, then spares. They stay in the order they were allocated in,
	// because a removal copies the last sprite over the dead one: a shuffled list misses the cache.
	sprites []*sprite
	live    int
	serial  uint32
	// now counts the ticks.
	now          int
	spareEffects []*Effect
	moved        []*Effect
	order        []sortKey
	heard        []heardSignal
	// following says that some sprite follows its parent on this tick.
	following bool
}

// NewWorld returns an empty world for checked animations.
func NewWorld(animations []*syntax.Animation) *World {
	w := &World{animations: animations, scripts: make([][]*script, len(animations))}
	for i, a := range animations {
		for _, source := range a.Scripts {
			w.scripts[i] = append(w.scripts[i], decode(animations, a, source))
		}
	}
	return w
}

// Len returns the number of live sprites.
func (w *World) Len() int { return w.live }

// Spawn starts an animation in the frame of a matrix that scales evenly.
// The effect may be used only while it has sprites.
func (w *World) Spawn(animation int, matrix *mgl32.Mat4, seed uint64) *Effect {
	var fx *Effect
	if last := len(w.spareEffects) - 1; last >= 0 {
		fx, w.spareEffects = w.spareEffects[last], w.spareEffects[:last]
	} else {
		fx = &Effect{world: w}
	}
	fx.Stopped, fx.everTurned, fx.Params, fx.Target, fx.key = false, false, nil, nil, program.SeedKey(seed)
	fx.stoppedOn, fx.Vectors, fx.signals = 0, nil, nil
	fx.setMatrix(matrix)
	fx.before, fx.next = *matrix, *matrix
	w.add(w.scripts[animation][w.animations[animation].Pre.Script], fx, fx.key).attached = true
	return fx
}

func (fx *Effect) setMatrix(m *mgl32.Mat4) {
	fx.matrix, fx.scale = *m, 1
	fx.turned = m[0] != 1 || m[5] != 1 || m[10] != 1 || m[1] != 0 || m[2] != 0 || m[6] != 0
	if fx.turned {
		fx.scale, fx.everTurned = m.Col(0).Len(), true
	}
}

// Move sets an effect's matrix from the next tick on.
func (w *World) Move(fx *Effect, matrix mgl32.Mat4) {
	fx.next = matrix
	if !slices.Contains(w.moved, fx) {
		w.moved = append(w.moved, fx)
	}
}

func (w *World) add(script *script, fx *Effect, key uint32) *sprite {
	if w.live == len(w.sprites) {
		w.sprites = append(w.sprites, new(sprite))
	}
	s := w.sprites[w.live]
	*s = script.newborn
	s.effect, s.rng, s.serial = fx, key, w.serial
	if s.floored || s.trails {
		s.extend()
		s.trail.placedOn, s.trail.measuredOn = never, never
	}
	if s.steers {
		s.extend()
		s.steering = newSteering(script, key)
	}
	w.live++
	w.serial++
	fx.live++
	return s
}

// Step runs one tick. Children join the end of the list, and so run within it.
func (w *World) Step() {
	w.now++
	w.Lights, w.Events = w.Lights[:0], w.Events[:0]
	for _, fx := range w.moved {
		fx.before = fx.matrix
		fx.setMatrix(&fx.next)
	}
	for i := 0; i < w.live; {
		s := w.sprites[i]
		if s.effect.Stopped && s.effect.stoppedOn == 0 {
			s.effect.stoppedOn = w.now
		}
		if w.tick(s) {
			i++
			continue
		}
		s.effect.live--
		if s.effect.live == 0 {
			w.spareEffects = append(w.spareEffects, s.effect)
		}
		w.live--
		*s = *w.sprites[w.live]
	}
	if w.following {
		w.following = false
		w.moveFollowers()
	}
	w.clearHeard()
}

type sortKey struct {
	depth  float32
	serial uint32
	index  int32
}

// Collect packs the drawn sprites into out as they were lag ticks ago,
// and sorts them by depth and then age if their blend modes need it. A Material is the number of a blend mode.
func (w *World) Collect(out, spare []drawlist.Instance, depth mgl32.Vec3, lag float32) (sorted, unused []drawlist.Instance) {
	out = slices.Grow(out[:0], w.live)[:w.live]
	n, blends := 0, uint8(0)
	for _, s := range w.sprites[:w.live] {
		if !s.script.drawn {
			continue
		}
		in, scale := &out[n], s.scale
		n++
		x, y, z := s.position[0]-s.motion[0]*lag, s.position[1]-s.motion[1]*lag, s.position[2]-s.motion[2]*lag
		if s.floored && s.floor.inForce {
			y = max(y, s.floor.level)
		}
		if fx := s.effect; s.attached {
			if m := &fx.matrix; fx.turned {
				x, y, z = m[0]*x+m[4]*y+m[8]*z, m[1]*x+m[5]*y+m[9]*z, m[2]*x+m[6]*y+m[10]*z
			}
			x, y, z, scale = x+fx.matrix[12], y+fx.matrix[13], z+fx.matrix[14], fx.scale
		}
		in.Position[0], in.Position[1], in.Position[2] = x, y, z
		in.Angle, in.Size[0], in.Size[1] = s.angle-s.spin*lag, s.size[0]*scale, s.size[1]*scale
		in.Frame, in.Material = s.frame, uint16(s.blend)
		in.Color[0], in.Color[1], in.Color[2], in.Color[3] = uint8(s.color[0]), uint8(s.color[1]), uint8(s.color[2]), uint8(s.color[3])
		blends |= 1 << (s.blend % 8)
	}
	out = out[:n]
	if blends&^(1<<material.Add|1<<material.Quarter) == 0 {
		return out, spare
	}
	w.order = w.order[:0]
	for _, s := range w.sprites[:w.live] {
		if i := len(w.order); s.script.drawn {
			w.order = append(w.order, sortKey{depth.Dot(out[i].Position), s.serial, int32(i)})
		}
	}
	slices.SortFunc(w.order, func(a, b sortKey) int {
		switch {
		case a.depth > b.depth:
			return -1
		case a.depth < b.depth:
			return 1
		}
		return cmp.Compare(a.serial, b.serial)
	})
	spare = spare[:0]
	for _, key := range w.order {
		spare = append(spare, out[key.index])
	}
	return spare, out
}

// Inspect calls visit for each sprite.
func (w *World) Inspect(visit func(program.SpriteState)) {
	for _, s := range w.sprites[:w.live] {
		speed, scale := s.speed, s.scale
		if s.attached {
			speed, scale = s.effect.matrix.Mat3().Mul3x1(speed), s.effect.scale
		}
		visit(program.SpriteState{
			Name: s.script.animation.Name, Position: s.worldPosition(), Speed: speed, Motion: s.worldMotion(s.motion),
			Color: s.color, Size: [2]float32{s.size[0] * scale, s.size[1] * scale}, Angle: s.angle, Spin: s.spin,
			Frame: int(s.frame), Amb: s.blend.Amb(), RNG: s.rng,
		})
	}
}

// Heights returns the height at which each sprite of a watched world is drawn after a tick.
func (w *World) Heights() (heights []float32) {
	for _, s := range w.sprites[:w.live] {
		if !s.script.drawn {
			continue
		}
		p := s.position.Add(s.motion.Mul(s.age))
		if s.floored && s.floor.inForce {
			p[1] = max(p[1], s.floor.level)
		}
		if s.attached {
			p = mgl32.TransformCoordinate(p, s.effect.matrix)
		}
		heights = append(heights, p[1])
	}
	return heights
}
