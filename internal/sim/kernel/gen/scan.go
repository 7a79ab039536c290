package main

import "github.com/anime/anime/components"

func scanKernels() []*kernel {
	countDown := func(waits *param) Mask {
		left := waits.int(0).plus(waits.k.bits(1<<32 - components.OneTick))
		waits.set(0, left)
		return left.right(components.DeltaBits).equal(waits.k.bits(0))
	}
	return []*kernel{
		define("Countdown", "takes a tick from each wait, and finds the rows whose wait has ended.", func(k *kernel) {
			waits, due := k.columns("waits"), k.rowSet("due")
			due.flag(countDown(waits))
		}),
		define("CountdownOrLand", "is like Countdown, but also finds the rows that are below their floor.", func(k *kernel) {
			waits, position, floor, due := k.columns("waits"), k.scratch("position"), k.columns("floor"), k.rowSet("due")
			due.flag(countDown(waits).or(position.float(1).less(floor.float(floorLevel))))
		}),
		define("Sift", "finds the rows whose value has its bit set in the word that it picks: see Sieve.", func(k *kernel) {
			values, found, words := k.columns("values"), k.rowSet("found"), k.operand("words")
			found.flag(words.int(0).rightBy(values.int(0).right(3).masked(31)).has(1))
		}),
		define("Extent", "writes how far from its position each row may be drawn, between the last two ticks.\n"+
			"reach holds the distance that each unit of size adds, and then the distance that each unit of motion adds.", func(k *kernel) {
			k.scratch("out").set(0, extent(k))
		}),
		define("Outside", "finds the rows whose sphere, of their position and extent, lies wholly behind one of six planes.\n"+
			"Each plane is a normal of length 1 and an offset.", func(k *kernel) {
			position := k.columns("position")
			flagOutside(position, k.scratch("extent").float(0))
		}),
		define("Cull", "does the work of Extent and of Outside in one loop, in which the arithmetic hides the wait for memory.", func(k *kernel) {
			position := k.columns("position")
			flagOutside(position, extent(k))
		}),
	}
}

func extent(k *kernel) Float {
	size, previous, scale := k.columns("size"), k.columns("previous"), k.columns("scale")
	motion, reach := k.columns("motion").vec(), k.table("reach").uniformVec(0)
	width, height := size.float(0).abs().max(previous.float(0).abs()), size.float(1).abs().max(previous.float(1).abs())
	own := width.times(width).plus(height.times(height)).sqrt().times(reach[0]).times(scale.float(0))
	return own.plus(motion.dot(motion).sqrt().times(reach[1]))
}

func flagOutside(positions *param, extent Float) {
	position, planes, outside := positions.vec(), extent.k.table("planes"), extent.k.rowSet("outside")
	least := position.dot(planes.uniformVec(0)).plus(planes.uniform(0, 3))
	for plane := 1; plane < 6; plane++ {
		least = least.min(position.dot(planes.uniformVec(plane)).plus(planes.uniform(plane, 3)))
	}
	// These sums and a renderer's round in proportion to the coordinates.
	rounding := position[0].abs().plus(position[1].abs()).plus(position[2].abs()).scaled(2e-6)
	outside.flag(least.plus(rounding).plus(extent.scaled(1.001)).negative())
}
