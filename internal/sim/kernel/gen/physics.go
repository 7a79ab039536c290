package main

import (
	"github.com/anime/anime/internal/sim/program"
)

// Lanes 0 to 2 of the position, speed and motion columns are x, y and z. angleLane is the fourth, which is for the angle.
const angleLane = 3

// These are the lanes of the floor columns, in the order of store.Floor.
const (
	floorBase = iota
	floorLevel
	floorBounce
	floorState
)

func physicsKernels() []*kernel {
	return []*kernel{
		define("Accelerate", "adds a delta's push to the speed.", accelerate(0, 1, 2)),
		define("Fall", "is like Accelerate, for deltas that push only along Y.", accelerate(1)),
		define("Drag", "multiplies the speed by a delta's drag, and then adds its push.", drag),
		define("Jostle", "adds the random part of a delta's push to the speed, given three program.Randoms.", func(k *kernel) {
			speed, scales, rng, noise := k.scratch("speed"), k.scratch("scale"), k.columns("rng"), k.operand("noise")
			state, scale := rng.int(0), scales.float(0)
			for axis := range 3 {
				push := randomPart(noise.float(4*axis+1), noise.float(4*axis+2), noise.int(4*axis+3), state)
				speed.set(axis, speed.float(axis).plus(push.times(scale)))
			}
		}),
		define("Shift", "adds a delta's move and turn to the position and angle, and to moved.", func(k *kernel) {
			position, moved, scales, delta := k.columns("position"), k.scratch("moved"), k.columns("scale"), k.operand("delta")
			scale := scales.float(0)
			for lane := range 4 {
				by := delta.float(lane)
				if lane != angleLane {
					by = by.times(scale)
				}
				position.set(lane, position.float(lane).plus(by))
				moved.set(lane, moved.float(lane).plus(by))
			}
		}),
		define("OrbitY", "turns the position and speed about the anchor's Y axis by a delta's program.Shears, and adds to moved.", orbit(2, 0)),
		define("OrbitZ", "is like OrbitY, about the Z axis.", orbit(0, 1)),
		define("SetFloor", "sets, keeps or clears each row's floor, as its delta says.", setFloor),
		define("Move", "adds the speed to the position.", func(k *kernel) {
			position, speed := k.columns("position"), k.columns("speed")
			for axis := range 3 {
				position.set(axis, position.float(axis).plus(speed.float(axis)))
			}
		}),
		define("MoveTracked", "is like Move, but also writes the motion, which is the speed plus moved. It clears moved.", func(k *kernel) {
			m := newMover(k)
			for axis := range 3 {
				m.move(axis)
			}
		}),
		define("MoveOverFloor", "is like MoveTracked, but bounces off the floor.", moveOverFloor),
		define("Turn", "adds the spin to the angle.", func(k *kernel) {
			position, speed := k.columns("position"), k.columns("speed")
			position.set(angleLane, wrapAngle(position.float(angleLane).plus(speed.float(angleLane))))
		}),
		define("TurnTracked", "is like Turn, but also writes the angle's motion, which is the spin plus moved. It clears moved.", func(k *kernel) {
			m := newMover(k)
			spin := m.speed.float(angleLane)
			m.finish(angleLane, wrapAngle(m.position.float(angleLane).plus(spin)), m.moved.float(angleLane).plus(spin))
		}),
	}
}

// wrapAngle brings an angle within half a turn of 0, where a float32 is precise.
func wrapAngle(degrees Float) Float {
	return degrees.minus(degrees.scaled(1.0 / 360).round().scaled(360))
}

// flushed returns x, or 0 if it is smaller than least.
func flushed(x Float, least float32) Float {
	return x.abs().less(x.k.number(least)).choose(x.k.number(0), x)
}

func accelerate(axes ...int) func(*kernel) {
	return func(k *kernel) {
		speed, scales, delta := k.columns("speed"), k.columns("scale"), k.operand("delta")
		scale := scales.float(0)
		for _, axis := range axes {
			speed.set(axis, speed.float(axis).plus(delta.float(axis).times(scale)))
		}
	}
}

func drag(k *kernel) {
	speeds, scales, delta := k.columns("speed"), k.columns("scale"), k.operand("delta")
	speed, scale, factor := speeds.vec(), scales.float(0), delta.float(3)
	factor = crawling(speed).unless(factor.equal(k.number(0))).choose(k.number(1), factor)
	for axis := range 3 {
		speeds.set(axis, flushed(speed[axis].times(factor).plus(delta.float(axis).times(scale)), program.LeastSpeed))
	}
}

func orbit(from, toward int) func(*kernel) {
	return func(k *kernel) {
		position, speed, moved := k.columns("position"), k.columns("speed"), k.scratch("moved")
		anchor, delta := k.columns("anchor"), k.operand("delta")
		sign, tangent, sine := delta.float(0), delta.float(1), delta.float(2)
		turn := func(a, b Float) [2]Float { return sheared(a, b, sign, tangent, sine) }
		axes := [2]int{from, toward}
		// Subtracting the anchor and adding it back would round the position, so a sprite that isn't orbiting keeps its own.
		still := sine.equal(k.number(0)).and(sign.positive())
		old, centre := [2]Float{position.float(from), position.float(toward)}, [2]Float{anchor.float(from), anchor.float(toward)}
		for i, turned := range turn(old[0].minus(centre[0]), old[1].minus(centre[1])) {
			turned = still.choose(old[i], turned.plus(centre[i]))
			position.set(axes[i], turned)
			moved.set(axes[i], moved.float(axes[i]).plus(turned.minus(old[i])))
		}
		for i, turned := range turn(speed.float(from), speed.float(toward)) {
			speed.set(axes[i], turned)
		}
	}
}

func setFloor(k *kernel) {
	floor, scale, delta := k.columns("floor"), k.columns("scale"), k.operand("delta")
	action := delta.float(2)
	set := action.equal(k.number(program.SetsFloor))
	level := action.equal(k.number(program.ClearsFloor)).choose(k.number(program.NoFloor), floor.float(floorLevel))
	floor.set(floorLevel, set.choose(floor.float(floorBase).plus(delta.float(1).times(scale.float(0))), level))
	floor.set(floorBounce, set.choose(delta.float(0), floor.float(floorBounce)))
	state := floor.int(floorState)
	floor.set(floorState, set.chooseInt(state.masked(program.FloorTouched).or(k.bits(program.FloorBounces)), state))
}

type mover struct{ position, speed, motion, moved *param }

func newMover(k *kernel) mover {
	return mover{k.columns("position"), k.columns("speed"), k.columns("motion"), k.scratch("moved")}
}

func (m mover) move(axis int) {
	speed := m.speed.float(axis)
	m.finish(axis, m.position.float(axis).plus(speed), m.moved.float(axis).plus(speed))
}

func (m mover) finish(lane int, position, motion Float) {
	m.position.set(lane, position)
	m.motion.set(lane, motion)
	m.moved.set(lane, position.k.number(0))
}

// moveOverFloor turns back a move that would cross the floor, and scales the sprite's height and speed by the bounce. With a
// bounce of 1 the sprite retraces its fall exactly, whatever the gravity, so it never gains height.
func moveOverFloor(k *kernel) {
	m, floor := newMover(k), k.columns("floor")
	m.move(0)
	m.move(2)
	zero, state, inForce := k.number(0), floor.int(floorState), floor.float(floorLevel)
	level := state.has(program.FloorBounces).choose(inForce, k.number(program.NoFloor))
	floor.set(floorLevel, state.has(program.FloorExpires).choose(k.number(program.NoFloor), inForce))

	// A sprite below the floor is lifted onto it. The lift cancels this tick's downward move, and any more of it isn't counted as
	// motion.
	y, moved := m.position.float(1), m.moved.float(1)
	below := y.less(level)
	moved = below.choose(moved.plus(level.minus(y)).min(zero), moved)
	y = below.choose(level, y)

	speed := m.speed.float(1)
	free := y.plus(speed)
	hit := free.less(level)
	// A sprite that also hit the floor on the last tick stops bouncing.
	bounce := state.has(program.FloorTouched).choose(zero, floor.float(floorBounce))
	bounced := level.plus(y.minus(level).times(bounce.max(zero).min(k.number(1))))
	m.speed.set(1, hit.choose(bounded(zero.minus(speed.times(bounce))), speed))
	m.finish(1, hit.choose(bounced, free), moved.plus(hit.choose(bounced.minus(y), speed)))
	floor.set(floorState, hit.chooseInt(state.or(k.bits(program.FloorTouched)), state.masked(^uint32(program.FloorTouched))))
}
