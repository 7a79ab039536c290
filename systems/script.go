package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/drawlist"
	"github.com/anime/anime/internal/kernel"
	"github.com/anime/anime/internal/program"
)

// stepScripts is the script pass. Most waits end in another wait or in the end of the
// script, and neither needs the VM.
func (w *worker) stepScripts(c *columns, rows int) {
	ops := w.engine.program.Ops
	for _, due := range w.due[:kernel.Countdown(c.waits[:], w.due[:], rows)] {
		row := int(due)
		cursor := c.cursor(row)
		switch op := &ops[cursor.PC]; op.Code {
		case program.Play:
			cursor.PC++
			c.refs[row], c.waits[row] = op.A, uint16(op.B)
		case program.End:
			w.ended = append(w.ended, due)
		default:
			w.run(c, row, nil)
		}
	}
}

// vm is a sprite while it runs commands.
type vm struct {
	*worker
	c   *columns
	row int
	t   *components.Transform
	// scale is how many of the stored units make one of the script's.
	scale float32
	// lastSpeed is the speed that it moved with on the last tick.
	lastSpeed mgl32.Vec3
	// shift is how far this tick's commands have moved and turned it.
	shift program.Lanes
	// direction is that of this tick's last O, if aimed.
	direction mgl32.Vec3
	aimed     bool
	// newborn lasts for the first tick, and opening until the opening commands have run.
	newborn, opening bool
	// birth is nil except on a child's first tick.
	birth *birth
}

// mostRounds ends a sprite whose forever-loop fails to wait. The checker refuses
// such scripts; this keeps a gap in its reasoning from ever hanging a game.
const mostRounds = 1 << 21

// run is the VM. It runs a sprite's ops until one waits or ends it.
func (w *worker) run(c *columns, row int, birth *birth) {
	ops, operands := w.engine.program.Ops, w.engine.program.Operands
	v := vm{worker: w, c: c, row: row, t: &c.transforms[row], scale: c.sprites[row].Scale, birth: birth}
	v.lastSpeed = v.t.Speed
	cursor := c.cursor(row)
	pc, lights, rounds := cursor.PC, len(w.lights), 0
	for {
		op := &ops[pc]
		pc++
		var x, y, z, a float32
		if op.Code >= program.Frame {
			if op.Code == program.Child && op.Stoppable && v.effect().stopped {
				continue
			}
			o := &operands[op.B]
			x, y, z, a = o.Base[0], o.Base[1], o.Base[2], o.Base[3]
			if o.Draws != 0 {
				x, y, z, a = o.Lanes(c.chance[row])
				c.chance[row] += o.Draws * program.Stride
			}
		}

		switch op.Code {
		case program.Play:
			v.wait(pc, op.A, op.B)
			return
		case program.PlayFor:
			v.wait(pc, op.A, uint32(max(int32(x), 1)))
			return
		case program.Hold:
			if v.effect().stopped {
				v.wait(pc, op.A, 1)
			} else {
				v.wait(pc, op.A, 1<<16)
			}
			return
		case program.End:
			v.end(op, lights)
			return
		case program.Restart:
			if v.effect().stopped {
				v.end(op, lights)
				return
			}
		case program.Loop:
			cursor.Loops[op.Level%4] = uint16(int32(x) - 1)
		case program.Next:
			if left := &cursor.Loops[op.Level%4]; *left > 0 {
				*left--
				pc += op.A
			}
		case program.Forever:
			if rounds++; rounds > mostRounds {
				v.end(op, lights)
				return
			}
			if !op.Stoppable || !v.effect().stopped {
				pc += op.A
			}
		case program.Begin:
			v.begin()
		case program.Leave:
			v.leave()

		case program.Frame:
			c.sprites[row].Frame = x
		case program.Advance:
			if s := &c.sprites[row]; s.Frame+1 < v.animation(op).Frames {
				s.Frame++
			} else {
				s.Frame = 0
			}
		case program.Size:
			c.sprites[row].Width += x
			c.sprites[row].Height += y
		case program.Blend:
			c.tags[row] = c.tags[row]&^drawlist.BlendMask | drawlist.BlendTag(int(x))
		case program.AddColor:
			color := v.changeColor()
			color.R, color.G, color.B, color.A = color.R+x, color.G+y, color.B+z, color.A+a
		case program.SetColor:
			color := v.changeColor()
			if color.R, color.G, color.B = x, y, z; op.Both {
				color.A = a
			}
		case program.Hue:
			turnHue(v.changeColor(), x)

		case program.Place:
			v.t.Position = affine.Along(v.anchor().origin, mgl32.Vec3{x, y, z}, v.scale)
			v.shift = program.Lanes{3: v.shift[3]}
		case program.Move:
			v.move(float32(x*v.scale), float32(y*v.scale), float32(z*v.scale))
		case program.Speed:
			speed := &v.t.Speed
			speed[0], speed[1], speed[2] = 0+float32(x*v.scale), 0+float32(y*v.scale), 0+float32(z*v.scale)
		case program.Gravity:
			v.accelerate(x, y, z, v.scale)
		case program.Drag:
			speed := &v.t.Speed
			speed[0], speed[1], speed[2] = affine.Tame(speed[0]*x), affine.Tame(speed[1]*x), affine.Tame(speed[2]*x)
		case program.Rotate:
			v.t.Angle = kernel.Turned(v.t.Angle + x)
			if v.shift[3] += x; op.Both {
				v.t.Spin = y
			}
		case program.Orbit:
			v.orbit(x, v.animation(op).Flat)
		case program.Floor:
			if v.hitFloor(x, y) {
				pc += op.A
			}
		case program.Offset:
			dx, dy, dz := direction(y, z, v.animation(op).Flat)
			v.direction, v.aimed = mgl32.Vec3{dx, dy, dz}, true
			length := float32(x * v.scale)
			v.move(float32(dx*length), float32(dy*length), float32(dz*length))
		case program.Burst:
			dx, dy, dz := v.direction[0], v.direction[1], v.direction[2]
			if op.Both || !v.aimed {
				dx, dy, dz = direction(y, z, v.animation(op).Flat)
			}
			v.accelerate(dx, dy, dz, float32(x*v.scale))

		case program.Light:
			v.shine(x)
		case program.Event:
			v.raise(int(x))
		case program.Child:
			v.queueChildren(op, int(x), int(y))
		}
	}
}

func (v *vm) effect() *effect { return v.engine.effects.At(v.c.effects[v.row]) }

func (v *vm) animation(op *program.Op) *program.Animation {
	return &v.engine.program.Animations[op.Animation]
}

// wait leaves the sprite to the kernels, which apply its step from this tick on.
func (v *vm) wait(pc uint32, step program.Ref, ticks uint32) {
	v.c.cursor(v.row).PC, v.c.refs[v.row], v.c.waits[v.row] = pc, step, uint16(ticks)
	if v.shift != (program.Lanes{}) {
		v.shifts = append(v.shifts, shift{v.row, v.shift})
	}
}

// end marks the sprite for removal. Its lights, from firstLight on, keep the colour it has now.
func (v *vm) end(op *program.Op, firstLight int) {
	v.ended = append(v.ended, uint16(v.row))
	for i := firstLight; i < len(v.lights); i++ {
		v.lights[i].color, v.lights[i].row = settled(v.c.colors[v.row], v.animation(op).Wrap), noRow
	}
}

// loss is a number of sprites that one effect has lost.
type loss struct {
	effect uint32
	count  int32
}

// removeEnded removes the rows that the VM ended, last first, so that none is moved twice.
func (w *worker) removeEnded(b *block) {
	current := loss{}
	for i := len(w.ended) - 1; i >= 0; i-- {
		row := int(w.ended[i])
		if effect := b.Columns.effects[row]; effect != current.effect {
			if current.count > 0 {
				w.losses = append(w.losses, current)
			}
			current = loss{effect: effect}
		}
		current.count++
		removeRow(b, row)
	}
	if current.count > 0 {
		w.losses = append(w.losses, current)
	}
	w.ended = w.ended[:0]
}
