package main

func packKernels() []*kernel {
	const pastCache = " but bypasses the cache, for a list that would leave it before it was read.\nout must be aligned to 32 bytes."
	return []*kernel{
		define("Pack", "writes a drawlist.Instance for each row.", pack(false)),
		define("PackPastCache", "is like Pack,"+pastCache, pack(true)),
		define("PackBetween", "does the work of the Rewind kernels and of Pack in one loop. colorLag and lag hold the bits of floats:\n"+
			"the lag of the colour, and that of the rest. image must be a block's own column, since the previous colour is found from it.", packBetween(false)),
		define("PackBetweenPastCache", "is like PackBetween,"+pastCache, packBetween(true)),
		define("SortKeys", "writes each row's depth, lag ticks ago, and copies its serial number.", func(k *kernel) {
			depths, serials, position, motion := k.columns("depths"), k.columns("serials"), k.scratch("position"), k.scratch("motion")
			serial, lens, lag := k.columns("serial"), k.table("lens"), k.whole("lag").asFloat()
			depths.set(0, rewoundPoint(position, motion, lag).dot(lens.uniformVec(lensForward)))
			serials.set(0, serial.int(0))
		}),
	}
}

func (k *kernel) instances(streamed bool) *param {
	out := k.records("out", 2)
	out.streamed, out.prefetched = streamed, !streamed
	return out
}

func pack(streamed bool) func(*kernel) {
	return func(k *kernel) {
		out, position, angle := k.instances(streamed), k.columns("position"), k.columns("angle")
		size, scales, color, image := k.columns("size"), k.columns("scale"), k.columns("color"), k.columns("image")
		packed, scale := packColor(color.float), scales.float(0)
		out.setRecord(position.float(0), position.float(1), position.float(2), angle.float(0),
			size.float(0).times(scale), size.float(1).times(scale), image.float(0), packed.asFloat())
	}
}

func rewoundPoint(position, motion *param, lag Float) (point Vec) {
	for axis := range point {
		point[axis] = rewound(position.float(axis), motion.float(axis), lag)
	}
	return point
}

func packBetween(streamed bool) func(*kernel) {
	return func(k *kernel) {
		out, position, angle := k.instances(streamed), k.columns("position"), k.columns("angle")
		size, scales, color, image := k.columns("size"), k.columns("scale"), k.columns("color"), k.columns("image")
		motion, turn, previousSize := k.columns("motion"), k.columns("turn"), k.columns("previousSize")
		lag, colorLag := k.whole("lag").asFloat(), k.whole("colorLag").asFloat()
		previousColor := image.int(corePreviousColor - coreImage)
		packed := packColor(func(channel int) Float { return rewoundChannel(color, channel, previousColor, colorLag) })
		point, scale := rewoundPoint(position, motion, lag), scales.float(0)
		side := func(i int) Float { return towards(size.float(i), previousSize.float(i), lag).times(scale) }
		out.setRecord(point[0], point[1], point[2], rewound(angle.float(0), turn.float(0), lag), side(0), side(1), image.float(0), packed.asFloat())
	}
}
