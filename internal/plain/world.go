// Package plain is the obvious way to run the language: a pointer for each sprite and a switch
// for each command, straight from the syntax tree. Tests take its word for what is right, and
// benchmarks measure the engine against it. It shares only the engine's source of chance.
package plain

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/drawlist"
	"github.com/anime/anime/internal/program"
	"github.com/anime/anime/internal/syntax"
)

// Effect is a started effect.
type Effect struct {
	// Stopped may be set between ticks.
	Stopped bool
	// matrix is this tick's, before the last tick's, and next the coming tick's.
	matrix, before, next mgl32.Mat4
	// turned is false if the matrix only moves.
	turned bool
	scale  float32
	live   int
}

// Signal is a light or an event.
type Signal struct {
	Position mgl32.Vec3
	// Value is the light's radius or the event's number.
	Value float32
	Color mgl32.Vec3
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

	animations   []*syntax.Animation
	sprites      []*sprite
	spareSprites []*sprite
	spareEffects []*Effect
	moved        []*Effect
	order        []sortKey
}

// NewWorld returns an empty world for checked animations.
func NewWorld(animations []*syntax.Animation) *World { return &World{animations: animations} }

// Len returns the number of live sprites.
func (w *World) Len() int { return len(w.sprites) }

// Spawn starts an animation in the frame of a matrix that scales evenly.
// The effect may be used only while it has sprites.
func (w *World) Spawn(animation int, matrix *mgl32.Mat4, seed uint64) *Effect {
	var fx *Effect
	if last := len(w.spareEffects) - 1; last >= 0 {
		fx, w.spareEffects = w.spareEffects[last], w.spareEffects[:last]
	} else {
		fx = new(Effect)
	}
	fx.Stopped = false
	fx.setMatrix(matrix)
	fx.before, fx.next = *matrix, *matrix
	a := w.animations[animation]
	w.add(a, a.Pre.Script, fx, program.SeedKey(seed)).attached = true
	return fx
}

func (fx *Effect) setMatrix(m *mgl32.Mat4) {
	fx.matrix, fx.scale = *m, 1
	if fx.turned = [11]float32(m[:11]) != [11]float32{0: 1, 5: 1, 10: 1}; fx.turned {
		fx.scale = m.Col(0).Len()
	}
}

// Move sets an effect's matrix from the next tick on.
func (w *World) Move(fx *Effect, matrix mgl32.Mat4) {
	if fx.next = matrix; !slices.Contains(w.moved, fx) {
		w.moved = append(w.moved, fx)
	}
}

func (w *World) add(a *syntax.Animation, script int, fx *Effect, key uint32) *sprite {
	var s *sprite
	if last := len(w.spareSprites) - 1; last >= 0 {
		s, w.spareSprites = w.spareSprites[last], w.spareSprites[:last]
	} else {
		s = new(sprite)
	}
	*s = sprite{
		animation: a, script: a.Scripts[script], effect: fx, chance: key, opening: true, scale: 1,
		position: a.Pre.Pos, speed: a.Pre.Speed, color: [4]float32{a.V, a.V, a.V, 128},
		size: [2]float32{a.Width, a.Height}, frame: int32(a.Pre.Frame), tag: drawlist.BlendTag(int(a.Amb)),
	}
	fx.live++
	w.sprites = append(w.sprites, s)
	return s
}

// Step runs one tick. Children join the end of the list, and so run within it.
func (w *World) Step() {
	w.Lights, w.Events = w.Lights[:0], w.Events[:0]
	for _, fx := range w.moved {
		fx.before = fx.matrix
		fx.setMatrix(&fx.next)
	}
	kept := 0
	for i := 0; i < len(w.sprites); i++ {
		s := w.sprites[i]
		if w.tick(s) {
			w.sprites[kept] = s
			kept++
			continue
		}
		w.spareSprites = append(w.spareSprites, s)
		if s.effect.live--; s.effect.live == 0 {
			w.spareEffects = append(w.spareEffects, s.effect)
		}
	}
	w.sprites = w.sprites[:kept]
}

type sortKey struct {
	depth float32
	index int32
}

// Collect packs the drawn sprites into out as they were lag ticks ago,
// and sorts them by depth and then age if their blend modes need it.
func (w *World) Collect(out, spare []drawlist.Instance, depth mgl32.Vec3, lag float32) (sorted, unused []drawlist.Instance) {
	out = slices.Grow(out[:0], len(w.sprites))[:len(w.sprites)]
	var tags drawlist.Tag
	n := 0
	for _, s := range w.sprites {
		if s.animation.Texture.Kind == syntax.NoTexture {
			continue
		}
		in, scale := &out[n], s.scale
		n++
		for axis := range 3 {
			in.Position[axis] = s.position[axis] - s.motion[axis]*lag
		}
		if s.attached {
			in.Position, scale = s.effect.point(in.Position), s.effect.scale
		}
		in.Angle, in.Size[0], in.Size[1] = s.angle-s.spin*lag, s.size[0]*scale, s.size[1]*scale
		in.Frame, in.Tag = uint16(s.frame), s.tag
		in.Color[0], in.Color[1], in.Color[2], in.Color[3] = uint8(s.color[0]), uint8(s.color[1]), uint8(s.color[2]), uint8(s.color[3])
		tags |= s.tag
	}
	if out = out[:n]; tags&drawlist.Ordered == 0 {
		return out, spare
	}
	w.order = w.order[:0]
	for i := range out {
		w.order = append(w.order, sortKey{depth.Dot(out[i].Position), int32(i)})
	}
	slices.SortFunc(w.order, func(a, b sortKey) int {
		switch {
		case a.depth > b.depth:
			return -1
		case a.depth < b.depth:
			return 1
		}
		return cmp.Compare(a.index, b.index)
	})
	spare = spare[:0]
	for _, key := range w.order {
		spare = append(spare, out[key.index])
	}
	return spare, out
}

// Inspect calls visit for each sprite.
func (w *World) Inspect(visit func(program.Snapshot)) {
	for _, s := range w.sprites {
		speed, scale := s.speed, s.scale
		if s.attached {
			speed, scale = s.effect.matrix.Mat3().Mul3x1(speed), s.effect.scale
		}
		visit(program.Snapshot{
			Name: s.animation.Name, Position: s.worldPosition(), Speed: speed, Motion: s.worldMotion(s.motion),
			Color: s.color, Size: [2]float32{s.size[0] * scale, s.size[1] * scale}, Angle: s.angle, Spin: s.spin,
			Frame: int(s.frame), Amb: s.tag.Amb(), Chance: s.chance,
		})
	}
}
