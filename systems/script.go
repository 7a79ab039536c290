package systems

import (
	"unsafe"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/drawlist"
	"github.com/anime/anime/internal/kernel"
	"github.com/anime/anime/internal/program"
)

// stepScripts is the script pass. Most waits end in another wait or in the end of the
// script, and neither needs the VM.
func (w *worker) stepScripts(c *columns, rows int) {
	ops := w.engine.program.Ops
	dueRows := w.due[:kernel.Countdown(c.waits[:], w.due[:], rows)]
	kernel.PrefetchRows(unsafe.Pointer(&c.vms), unsafe.Sizeof(c.vms[0]), dueRows)
	for _, due := range dueRows {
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
	// position and speed point into the columns.
	position, speed *affine.Vec
	// scale is how many of the stored units make one of the script's.
	scale float32
	// lastSpeed is the speed that it moved with on the last tick.
	lastSpeed affine.Vec
	// shift and turn are how far this tick's commands have moved and turned it.
	shift affine.Vec
	turn  float32
	// direction is that of this tick's last O, if aimed.
	direction affine.Vec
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
	var v vm
	v.worker, v.c, v.row, v.birth = w, c, row, birth
	v.position, v.speed, v.scale, v.lastSpeed = c.position(row), c.speed(row), c.sprites[row].Scale, *c.speed(row)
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
			c.setTag(row, c.tags[row]&^drawlist.BlendMask|drawlist.BlendTag(int(x)))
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
			*v.position, v.shift = v.anchor().origin.Along(affine.Vec{X: x, Y: y, Z: z}, v.scale), affine.Vec{}
		case program.Move:
			v.move(affine.Vec{X: x, Y: y, Z: z}.Scaled(v.scale))
		case program.Speed:
			*v.speed = affine.Vec{}.Along(affine.Vec{X: x, Y: y, Z: z}, v.scale)
		case program.Gravity:
			*v.speed = v.speed.Along(affine.Vec{X: x, Y: y, Z: z}, v.scale)
		case program.Drag:
			*v.speed = v.speed.Scaled(x).Tamed()
		case program.Rotate:
			t := &c.transforms[row]
			if t.Angle, v.turn = kernel.Turned(t.Angle+x), v.turn+x; op.Both {
				t.Spin = y
			}
		case program.Orbit:
			v.orbit(x, v.animation(op).Flat)
		case program.Floor:
			if v.hitFloor(x, y) {
				pc += op.A
			}
		case program.Offset:
			v.direction, v.aimed = direction(y, z, v.animation(op).Flat), true
			v.move(v.direction.Scaled(float32(x * v.scale)))
		case program.Burst:
			toward := v.direction
			if op.Both || !v.aimed {
				toward = direction(y, z, v.animation(op).Flat)
			}
			*v.speed = v.speed.Along(toward, float32(x*v.scale))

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
	if v.shift != (affine.Vec{}) || v.turn != 0 {
		v.shifts = append(v.shifts, shift{v.row, v.shift, v.turn})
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
	kernel.PrefetchRows(unsafe.Pointer(&b.Columns.effects), unsafe.Sizeof(b.Columns.effects[0]), w.ended)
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
