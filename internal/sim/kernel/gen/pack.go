package main

func packKernels() []*kernel {
	const pastCache = " but bypasses the cache, for a list that would leave it before it was read.\nout must be aligned to 32 bytes."
	return []*kernel{
		define("Pack", "writes a drawlist.Instance for each row.", pack(false)),
		define("PackPastCache", "is like Pack,"+pastCache, pack(true)),
		define("PackBetween", "rewinds the position, size and colour, and does the work of Pack and of Depths, in one loop. colorLag and lag\n"+
			"hold the bits of floats: the lag of the colour, and that of the rest. image must be a block's own column, since the previous colour is found from it.", packBetween(false)),
		define("PackBetweenPastCache", "is like PackBetween,"+pastCache, packBetween(true)),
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

func pack(streamed bool) func(*kernel) {
	return func(k *kernel) {
		out, position, angle := k.instances(streamed), k.columns("position"), k.columns("angle")
		size, scales, color, image := k.columns("size"), k.columns("scale"), k.columns("color"), k.columns("image")
		packed, scale, point := packColor(color.float), scales.float(0), position.vec()
		out.setRecord(point[0], point[1], point[2], angle.float(0),
			size.float(0).times(scale), size.float(1).times(scale), image.float(0), packed.asFloat())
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

func rewoundPoint(position, motion *param, lag Float) (point Vec) {
	for axis := range point {
		point[axis] = rewound(position.float(axis), motion.float(axis), lag)
	}
	return point
}
