package main

import (
	"math"

	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/sim/program"
)

const (
	alphaLane = 3
	// frameBits is the part of the image column that holds the frame. The rest is the material.
	frameBits = 1<<16 - 1
)

var ceilings = [4]float32{255, 255, 255, 128}

func appearanceKernels() []*kernel {
	return []*kernel{
		define("RememberColor", "packs the colour into previous, a byte a channel.", func(k *kernel) {
			previous, color := k.columns("previous"), k.columns("color")
			previous.set(0, packColor(color.float))
		}),
		define("RememberSize", "copies the size to previous.", func(k *kernel) {
			previous, size := k.columns("previous"), k.columns("size")
			previous.set(0, size.float(0))
			previous.set(1, size.float(1))
		}),
		define("FadeRGB", "adds a delta's change to red, green and blue, and clamps them.", fade(0, 1, 2)),
		define("FadeAlpha", "is FadeRGB for alpha.", fade(alphaLane)),
		define("Recolor", "is like FadeRGB and FadeAlpha, for deltas that may set or wrap a channel. Such a jump must not be blended\nbetween ticks, so it changes previous too.", recolor),
		define("Grow", "adds a delta's change to the size.", func(k *kernel) {
			size, delta := k.columns("size"), k.operand("delta")
			size.set(0, size.float(0).plus(delta.float(0)))
			size.set(1, size.float(1).plus(delta.float(1)))
		}),
		define("AdvanceFade", "moves each row's crossfade on by a tick, and finds the rows whose rate of fading must be worked out again.", advanceFade),
		define("Crossfade", "writes each row's image with its frame in fixed point. The fraction is how much the next frame shows, lag ticks\nfrom now. one holds the bits of the float that is 1 in that fixed point.", func(k *kernel) {
			out, images, fade, lead, one := k.scratch("out"), k.columns("image"), k.columns("fade"), k.scratch("lag"), k.whole("one").asFloat()
			image := images.int(0)
			share := fade.float(program.FadeShare).plus(fade.float(program.FadeRate).times(lead.float(0))).times(one).min(one.offset(-1)).max(k.number(0))
			out.set(0, withFrame(image, frameOf(image).times(one).plus(share.floor())))
		}),
		define("Animate", "advances or sets the frame.", func(k *kernel) {
			images, delta := k.columns("image"), k.operand("delta")
			image, frames := images.int(0), delta.float(3)
			frame := frames.negative().choose(k.number(0), frameOf(image)).plus(delta.float(2))
			frames = frames.abs()
			images.set(0, withFrame(image, frame.less(frames).choose(frame, frame.minus(frames))))
		}),
	}
}

func fade(channels ...int) func(*kernel) {
	return func(k *kernel) {
		color, delta := k.columns("color"), k.operand("delta")
		for _, channel := range channels {
			color.set(channel, clamped(color.float(channel).plus(delta.float(channel)), ceilings[channel]))
		}
	}
}

func advanceFade(k *kernel) {
	fade, images, waits, unsure, delta := k.columns("fade"), k.scratch("image"), k.scratch("waits"), k.rowSet("unsure"), k.operand("delta")
	zero, one, frame := k.number(0), k.number(1), frameOf(images.int(0))
	same, rate, guess := frame.equal(fade.float(program.FadeFrame)), fade.float(program.FadeRate), fade.float(program.FadeGuess)
	fade.set(program.FadeFrame, frame)
	fade.set(program.FadeShare, same.choose(fade.float(program.FadeShare).plus(rate).min(one), zero))
	// The commonest case is a delta that shows the next frame on every tick.
	steady := one.less(waits.int(0).right(components.DeltaBits).toFloat()).and(delta.float(2).positive()).unless(delta.float(3).negative())
	fade.set(program.FadeRate, steady.choose(one, rate))
	fade.set(program.FadeGuess, steady.choose(one, guess.offset(-1).max(zero)))
	unsure.flag(guess.equal(one).or(zero.equal(zero).unless(same)).unless(steady))
}

func frameOf(image Int) Float { return image.masked(frameBits).toFloat() }

func withFrame(image Int, frame Float) Int { return image.masked(frameBits << 16).or(frame.truncate()) }

// clamped holds x from 0 to the ceiling. It compares the bits as integers, which needs no branch in Go and still puts a
// negative float below every positive one.
func clamped(x Float, ceiling float32) Float {
	return x.bits().max(x.k.bits(0)).min(x.k.bits(math.Float32bits(ceiling))).asFloat()
}

// laps returns what to subtract from a channel to wrap it round. That is a multiple of wrap, which is 256, or 0 for no wrapping.
func laps(x, wrap Float) Float { return x.scaled(1.0 / 256).floor().times(wrap) }

func ceilingFor(wrap Float) Float {
	return wrap.positive().choose(wrap.k.number(program.WrapCeiling), wrap.k.number(255))
}

func packColor(channel func(int) Float) Int {
	return Int{channel(0).apply(bytesOp, intClass, channel(1).node, channel(2).node, channel(3).node)}
}

func recolor(k *kernel) {
	color, previous, delta, mode := k.columns("color"), k.scratch("previous"), k.operand("delta"), k.scratch("mode")
	zero, wrap, cuts := k.number(0), mode.float(2), k.bits(0)
	for channel := range 4 {
		keep := mode.float(channel / alphaLane)
		x, cut := color.float(channel).times(keep).plus(delta.float(channel)), keep.equal(zero)
		if channel == alphaLane {
			x = clamped(x, ceilings[channel])
		} else {
			excess := laps(x, wrap)
			x, cut = x.minus(excess).max(zero).min(ceilingFor(wrap)), cut.or(excess.abs().positive())
		}
		color.set(channel, x)
		cuts = cut.chooseInt(cuts.or(k.bits(255<<(8*channel))), cuts)
	}
	before := previous.int(0)
	previous.set(0, before.xor(before.xor(packColor(color.float)).and(cuts)))
}
