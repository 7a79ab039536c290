package main

func packKernels() []*kernel {
	const pastCache = " but bypasses the cache, for a list that would leave it before it was read.\nout must be aligned to 32 bytes."
	return []*kernel{
		define("Pack", "writes a drawlist.Instance for each row.", pack(false, false)),
		define("PackExactly", "does the work of ExactColor and of Pack, in one loop.", pack(false, true)),
		define("PackPastCache", "is like Pack,"+pastCache, pack(true, false)),
		define("PackBetween", "rewinds the position, size and colour, and does the work of Pack and of Depths, in one loop. colorLag and lag\n"+
			"hold the bits of floats: the lag of the colour, and that of the rest. image must be a block's own column, since the previous colour is found from it.", packBetween(false)),
		define("PackBetweenPastCache", "is like PackBetween,"+pastCache, packBetween(true)),
		define("PackAged", "is like PackBetween, for rows whose lag is less by each one's age. colorShare is the share of that lag by which\n"+
			"to rewind the colour, and opaque is the greatest alpha. Like lag, they hold the bits of floats.\nposition must be a block's own, since the size is found from it.", packAged(false)),
		define("PackAgedPastCache", "is like PackAged,"+pastCache, packAged(true)),
		define("RewindExactly", "is like RewindColor, but leaves alone a channel that rounds to its previous byte, so that a steady colour stays exact.", rewindExactly),
		define("ExactColor", "scales each row's colour so that 255 means 1.0, and moves its image on to the next material, unless a channel is over 1.0.", exactColor),
		define("Ages", "writes each row's drawlist.Age, lag ticks before it had lived so many.", func(k *kernel) {
			out, lived, lag := k.scratch("out"), k.columns("lived").int(0), k.scratch("lag").float(0)
			out.set(0, lived.left(8).plus(lag.min(lived.toFloat()).scaled(-256).round().truncate()))
		}),
		define("Depths", "writes each row's depth.", func(k *kernel) { k.setDepth(k.scratch("position").vec()) }),
	}
}

func (k *kernel) instances(streamed bool) *param {
	out := k.records("out", 2)
	out.streamed, out.prefetched = streamed, !streamed
	return out
}

// setDepth declares the parameters for each point's depth, and writes it.
func (k *kernel) setDepth(point Vec) {
	depths := k.columns("depths")
	depths.set(0, point.dot(k.table("lens").uniformVec(lensForward)))
}

func pack(streamed, exact bool) func(*kernel) {
	return func(k *kernel) {
		out, position, angle := k.instances(streamed), k.columns("position"), k.columns("angle")
		size, scales, color, image := k.columns("size"), k.columns("scale"), k.columns("color"), k.columns("image")
		channel, shown := color.float, image.int(0)
		if exact {
			channel, shown = exactly(color, shown)
		}
		packed, scale, point := packColor(channel), scales.float(0), position.vec()
		out.setRecord(point[0], point[1], point[2], angle.float(0),
			size.float(0).times(scale), size.float(1).times(scale), shown.asFloat(), packed.asFloat())
	}
}

func packBetween(streamed bool) func(*kernel) {
	return func(k *kernel) {
		out, position, angle := k.instances(streamed), k.columns("position"), k.columns("angle")
		size, scales, color, image := k.columns("size"), k.columns("scale"), k.columns("color"), k.columns("image")
		motion, previousSize := k.columns("motion"), k.columns("previousSize")
		lag, colorLag := k.whole("lag").asFloat(), k.whole("colorLag").asFloat()
		previousColor := image.int(corePreviousColor - coreImage)
		packed := packColor(func(channel int) Float { return rewoundChannel(color, channel, previousColor, colorLag) })
		point := rewoundPoint(position, motion, lag)
		k.setDepth(point)
		scale := scales.float(0)
		side := func(i int) Float { return towards(size.float(i), previousSize.float(i), lag).times(scale) }
		out.setRecord(point[0], point[1], point[2], angle.float(0), side(0), side(1), image.float(0), packed.asFloat())
	}
}

func packAged(streamed bool) func(*kernel) {
	return func(k *kernel) {
		out, position, angle := k.instances(streamed), k.columns("position"), k.scratch("angle")
		scales, color, image := k.scratch("scale"), k.columns("color"), k.columns("image")
		motion, previousSize, age := k.columns("motion"), k.columns("previousSize"), k.columns("age")
		lag := k.whole("lag").asFloat().minus(age.float(0))
		colorLag, opaque := lag.times(k.whole("colorShare").asFloat()), k.whole("opaque").asFloat()
		previousColor := image.int(corePreviousColor - coreImage)
		packed := packColor(func(channel int) Float {
			rewound := rewoundChannel(color, channel, previousColor, colorLag).max(k.number(0))
			if channel == 3 {
				return rewound.min(opaque)
			}
			return rewound.min(k.number(256))
		})
		point := rewoundPoint(position, motion, lag)
		k.setDepth(point)
		side := func(i int) Float {
			return rewoundSide(position.float(coreSize+i), previousSize.float(i), lag).times(scales.float(0))
		}
		out.setRecord(point[0], point[1], point[2], angle.float(0), side(0), side(1), image.float(0), packed.asFloat())
	}
}

func rewindExactly(k *kernel) {
	out, color, previous, lag := k.scratch("out"), k.columns("color"), k.columns("previous").int(0), k.scratch("lag").float(0)
	for channel := range 4 {
		now, before := color.float(channel), previous.right(8*channel).masked(255).toFloat()
		out.set(channel, now.round().equal(before).choose(now, channelInRange(towards(now, before, lag), channel)))
	}
}

func exactColor(k *kernel) {
	out, outImage, color, image := k.scratch("out"), k.scratch("outImage"), k.columns("color"), k.columns("image").int(0)
	channel, image := exactly(color, image)
	for i := range 4 {
		out.set(i, channel(i))
	}
	outImage.set(0, image)
}

// exactly returns a colour's channels and its image as ExactColor leaves them.
func exactly(color *param, image Int) (channel func(int) Float, shown Int) {
	k := color.k
	// What is less than this rounds to 255 at most.
	fits := color.float(0).max(color.float(1)).max(color.float(2)).less(k.number(128.25))
	scale := fits.choose(k.number(255.0/128), k.number(1))
	return func(i int) Float { return color.float(i).times(scale) }, fits.chooseInt(image.plus(k.bits(1<<16)), image)
}

func rewoundPoint(position, motion *param, lag Float) (point Vec) {
	for axis := range point {
		point[axis] = rewound(position.float(axis), motion.float(axis), lag)
	}
	return point
}
