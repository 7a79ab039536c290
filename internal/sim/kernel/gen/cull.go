package main

// These are the indexes of kernel.Funnel's entries, when it is read as a table.
const (
	funnelAxis = iota
	funnelAcross
	_
	funnelSides
	funnelRest
)

func cullKernels() []*kernel {
	return []*kernel{
		define("Extent", "writes how far from its position each row may be drawn, between the last two ticks.\n"+
			"reach holds the distance that each unit of size adds, and then the distance that each unit of motion adds.", func(k *kernel) {
			k.scratch("out").set(0, extent(k))
		}),
		define("Outside", "finds the rows whose sphere, of their position and extent, lies wholly behind one of six planes.\n"+
			"Each plane is a normal of length 1 and an offset.", func(k *kernel) {
			position, extent, planes, outside := k.columns("position").vec(), k.scratch("extent"), k.table("planes"), k.rowSet("outside")
			least := distanceFrom(planes, 0, position)
			for plane := 1; plane < 6; plane++ {
				least = least.min(distanceFrom(planes, plane, position))
			}
			// These sums and a renderer's round in proportion to the coordinates.
			rounding := taxicab(position).scaled(2e-6)
			outside.flag(least.plus(rounding).plus(extent.float(0).scaled(1.001)).negative())
		}),
		define("OutsideFunnel", "does the work of Extent and of Outside in one loop, for a Funnel. reach must allow for rounding.", func(k *kernel) {
			positions := k.columns("position")
			radius := extent(k)
			position, funnel, outside := positions.vec(), k.table("funnel"), k.rowSet("outside")
			radius = radius.plus(taxicab(position).times(funnel.uniform(funnelRest, 1)))
			depth := distanceFrom(funnel, funnelAxis, position)
			least := depth.min(funnel.uniform(funnelRest, 0).minus(depth))
			for side := range 2 {
				room := depth.times(funnel.uniform(funnelSides, 2*side)).plus(funnel.uniform(funnelSides, 2*side+1))
				least = least.min(room.minus(distanceFrom(funnel, funnelAcross+side, position).abs()))
			}
			outside.flag(least.plus(radius).negative())
		}),
	}
}

func extent(k *kernel) Float {
	size, previous, scale := k.columns("size"), k.columns("previous"), k.columns("scale")
	motion, reach := k.columns("motion").vec(), k.table("reach").uniformVec(0)
	squared := func(side int) Float {
		now, before := size.float(side), previous.float(side)
		return now.times(now).max(before.times(before))
	}
	own := squared(0).plus(squared(1)).sqrt().times(reach[0]).times(scale.float(0))
	return own.plus(motion.dot(motion).sqrt().times(reach[1]))
}

func distanceFrom(planes *param, plane int, point Vec) Float {
	return point.dot(planes.uniformVec(plane)).plus(planes.uniform(plane, 3))
}

func taxicab(v Vec) Float { return v[0].abs().plus(v[1].abs()).plus(v[2].abs()) }
