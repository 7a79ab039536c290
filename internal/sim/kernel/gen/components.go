package main

import "github.com/anime/anime/internal/affine"

// componentKernels convert between columns and the components that a game's systems see.
func componentKernels() []*kernel {
	return []*kernel{
		define("LendTransforms", "writes a components.Transform for each row.", func(k *kernel) {
			out, position, speed := k.records("out", 2), k.columns("position"), k.columns("speed")
			out.setRecord(position.float(0), position.float(1), position.float(2), position.float(3),
				speed.float(0), speed.float(1), speed.float(2), speed.float(3))
		}),
		define("LendLooks", "writes a components.Color and a components.Sprite for each row.", func(k *kernel) {
			colors, sprites := k.records("colors", 1), k.records("sprites", 1)
			color, size, scale, image := k.columns("color"), k.columns("size"), k.columns("scale"), k.columns("image")
			colors.setRecord(color.float(0), color.float(1), color.float(2), color.float(3))
			sprites.setRecord(size.float(0), size.float(1), frameOf(image.int(0)), scale.float(0))
		}),
		define("AdoptTransforms", "copies the transforms back to the columns, with each number held in range. A change of position counts as motion,\n"+
			"and a change of speed doesn't, since the sprite has yet to move by it.", adoptTransforms),
		define("AdoptColors", "copies the colours back to the columns, clamped or wrapped. A NaN becomes 0.", func(k *kernel) {
			colors, color, mode := k.records("colors", 1), k.scratch("color"), k.operand("mode")
			zero, wrap := k.number(0), mode.float(2)
			for channel, x := range colors.record(0) {
				ceiling := k.number(ceilings[channel])
				if channel != alphaLane {
					x = tamed(x)
					x, ceiling = x.minus(laps(x, wrap)), ceilingFor(wrap)
				}
				color.set(channel, x.max(zero).min(ceiling))
			}
		}),
		define("AdoptSprites", "copies the sizes and the frames back to the columns. Sizes are held in range, and frames within their sheets.", func(k *kernel) {
			sprites, size, image, delta := k.records("sprites", 1), k.scratch("size"), k.scratch("image"), k.operand("delta")
			sprite := sprites.record(0)
			size.set(0, adopted(size.float(0), sprite[0]))
			size.set(1, adopted(size.float(1), sprite[1]))
			image.set(0, withFrame(image.int(0), sprite[2].max(k.number(0)).min(delta.float(3).abs().offset(-1))))
		}),
	}
}

// tamed limits a number's size, and turns a NaN or a tiny number into 0. It must give the same bits as affine.Tame.
func tamed(x Float) Float {
	k := x.k
	held := bounded(x)
	return k.number(affine.Least).less(x.abs()).choose(held, k.number(0))
}

// adopted returns the number that a game's system has left, tamed. A number that it hasn't changed stays exactly as it was.
func adopted(old, changed Float) Float { return changed.equal(old).choose(old, tamed(changed)) }

func adoptTransforms(k *kernel) {
	transforms, position, speed, motion := k.records("transforms", 2), k.scratch("position"), k.scratch("speed"), k.columns("motion")
	for lane, changed := range transforms.record(0) {
		old := position.float(lane)
		now := adopted(old, changed)
		moved := now.minus(old)
		if lane == angleLane {
			now, moved = wrapAngle(now), wrapAngle(moved)
		}
		position.set(lane, now)
		motion.set(lane, motion.float(lane).plus(moved))
	}
	for lane, changed := range transforms.record(1) {
		speed.set(lane, adopted(speed.float(lane), changed))
	}
}
