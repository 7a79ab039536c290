package main

import (
	"github.com/anime/anime/internal/sim/program"
)

// contactKernels sweep the sprites' moves against the world's colliders. A move is made in straight legs, with a hit between
// one and the next. A leg starts at the point in from, is meant to end at the position, and has its displacement in leg. If a
// sweep hits, it moves the point in to back to the hit. If not, it leaves the normal zero.
func contactKernels() []*kernel {
	return []*kernel{
		define("StartMove", "writes to surface where this tick's move began, and ages its last hit.", func(k *kernel) {
			surface, position, moved := k.columns("surface"), k.columns("position"), k.scratch("moved")
			for axis := range 3 {
				surface.set(axis, position.float(axis).minus(moved.float(axis)))
			}
			surface.set(program.SurfaceAge, metNow(surface).choose(k.number(program.HitBefore), k.number(0)))
		}),
		define("OpenLeg", "prepares a sweep of the rows that move and whose mode is not 0, and finds them. The other rows get a leg of no length.", func(k *kernel) {
			to, normal, from, position := k.scratch("to"), k.scratch("normal"), k.columns("from"), k.columns("position")
			mode, open := k.columns("mode"), k.rowSet("open")
			start, end := from.vec(), position.vec()
			on := mode.float(0).positive().unless(start[0].equal(end[0]).and(start[1].equal(end[1])).and(start[2].equal(end[2])))
			for axis := range 3 {
				to.set(axis, on.choose(end[axis], start[axis]))
				normal.set(axis, k.number(0))
			}
			open.flag(on)
		}),
		define("CopyVec", "copies three columns.", func(k *kernel) {
			out, from := k.scratch("out"), k.scratch("from")
			for axis := range 3 {
				out.set(axis, from.float(axis))
			}
		}),
		define("Negate", "changes the sign of one column.", func(k *kernel) {
			x := k.scratch("x")
			x.set(0, x.int(0).xor(k.bits(signBit)))
		}),
		define("SweepPlane", "cuts short the legs that cross a plane from the front, and finds them. The plane is a unit normal, and then a point,\nwhose last lane is the legs' Remote.", sweepPlane),
		define("Touch", "takes each leg that hit up to just short of the surface, and leaves the rest of it in the column leg.\n"+
			"It writes to hits whether it hit, and then whether it began on that surface.", touch),
		define("Slide", "makes the rest of each leg that hit into the next, along the surface. share holds the bits of a float:\nthe fraction of that rest which is kept.", func(k *kernel) {
			position, motion, leg, from := k.scratch("position"), k.scratch("motion"), k.scratch("leg"), k.scratch("from")
			normals, contact, share := k.scratch("normal"), k.columns("contact"), k.whole("share").asFloat()
			normal, rest := normals.vec(), leg.vec()
			hit, into := isHit(normal), rest.dot(normal)
			kept := k.number(1).minus(contact.float(program.ContactGrip)).times(share)
			for axis := range 3 {
				slide := rest[axis].minus(normal[axis].times(into)).times(kept)
				leg.set(axis, slide)
				addIf(hit, motion, axis, slide)
				position.set(axis, hit.choose(from.float(axis).plus(slide), position.float(axis)))
			}
		}),
		define("Rebound", "turns back the speed of each row that hit, and notes the normal in surface.", rebound),
		define("Near", "finds the rows whose last move may have passed within reach of their target.", func(k *kernel) {
			position, motions, targets := k.columns("position"), k.columns("motion"), k.scratch("targets")
			scale, contact, near := k.columns("scale"), k.columns("contact"), k.rowSet("near")
			offset, motion, reach := position.vec().minus(targets.vec()), motions.vec(), contact.float(program.ContactReach)
			limit := reach.times(scale.float(0))
			// The square of a sum is at most twice the sum of the squares, so this cheap test misses no row.
			near.flag(offset.dot(offset).less(limit.times(limit).plus(motion.dot(motion)).scaled(2.01).offset(1e-30)).unless(reach.negative()))
		}),
		define("Landed", "finds the rows that have just met the world and stopped.", func(k *kernel) {
			surface, contact, landed := k.scratch("surface"), k.scratch("contact"), k.rowSet("landed")
			landed.flag(metNow(surface).and(stops(contact)))
		}),
	}
}

func metNow(surface *param) Mask {
	return surface.float(program.SurfaceAge).equal(surface.k.number(program.HitNow))
}

func stops(contact *param) Mask {
	return contact.float(program.ContactMode).equal(contact.k.number(program.Stops))
}

func isHit(normal Vec) Mask { return normal.dot(normal).positive() }

// reach returns the size of a point's coordinates, weighted by a normal. The rounding error along that normal grows with it.
func reach(point, normal Vec) Float {
	return point[0].times(normal[0]).abs().plus(point[1].times(normal[1]).abs()).plus(point[2].times(normal[2]).abs())
}

func sweepPlane(k *kernel) {
	to, normals, from, hits, plane := k.scratch("to"), k.scratch("normal"), k.scratch("from"), k.rowSet("hits"), k.table("plane")
	normal, origin, start, end := plane.uniformVec(0), plane.uniformVec(1), from.vec(), to.vec()
	above, below := start.minus(origin).dot(normal), end.minus(origin).dot(normal)
	// Being held off another surface may have pushed the sprite into this one, so the tolerance grows with all its coordinates.
	leeway := start[0].abs().plus(start[1].abs()).plus(start[2].abs()).plus(reach(origin, normal).plus(plane.uniform(1, 3))).plus(below.abs()).scaled(-program.Leeway * program.SkinShare).offset(-program.Leeway * program.Skin)
	hit := below.negative().and(below.less(above)).and(leeway.less(above))
	point := start.along(end.minus(start), above.over(above.minus(below)).max(k.number(0)))
	// Rounding leaves a long leg's hit slightly off the plane, so it is projected back onto it.
	point = point.along(normal, origin.minus(point).dot(normal))
	for axis := range 3 {
		to.set(axis, hit.choose(point[axis], to.float(axis)))
		normals.set(axis, hit.choose(normal[axis], normals.float(axis)))
	}
	hits.flag(hit)
}

func touch(k *kernel) {
	from, leg, motion, hits := k.scratch("from"), k.scratch("leg"), k.columns("motion"), k.scratch("hits")
	to, normals, least := k.scratch("to"), k.scratch("normal"), k.scratch("skin")
	normal, zero, one := normals.vec(), k.number(0), k.number(1)
	skin := reach(to.vec(), normal).scaled(program.SkinShare).plus(least.float(0))
	gap := from.vec().minus(to.vec()).dot(normal)
	// A sprite that already touches the surface stays exactly where it is, so that it can lie still.
	there := gap.less(skin.scaled(program.Leeway))
	lift := there.choose(gap.less(skin.scaled(0.5)).choose(skin.minus(gap), zero), skin)
	hit := isHit(normal)
	hits.set(0, hit.choose(one, zero))
	hits.set(1, there.choose(one, zero))
	for axis := range 3 {
		start := from.float(axis)
		stop, up := there.choose(start, to.float(axis)), normal[axis].times(lift)
		rest := leg.float(axis).minus(stop.minus(start))
		from.set(axis, hit.choose(stop.plus(up), start))
		leg.set(axis, hit.choose(rest, zero))
		addIf(hit, motion, axis, up.minus(rest))
	}
}

// rebound starts the sprite back from the surface, and not from its mirror image, so that no bounce gains height.
func rebound(k *kernel) {
	speeds, surface, normals, hits, contact := k.columns("speed"), k.scratch("surface"), k.scratch("normal"), k.scratch("hits"), k.scratch("contact")
	normal, zero, one := normals.vec(), k.number(0), k.number(1)
	hit, age := hits.float(0).positive(), surface.float(program.SurfaceAge)
	outward := speeds.vec().dot(normal)
	// If the last bounce didn't get the sprite off the surface, it stops bouncing.
	bounce := hits.float(1).times(age).positive().choose(zero, contact.float(program.ContactBounce))
	away := outward.negative().or(stops(contact)).choose(zero.minus(outward.times(bounce)), outward)
	along := speeds.vec().along(normal, zero.minus(outward))
	kept := one.minus(contact.float(program.ContactGrip))
	// Like drag, friction stops acting at very low speeds, so that a sprite at rest keeps its heading.
	kept = crawling(along).and(kept.positive()).choose(one, kept)
	for axis := range 3 {
		speed := flushed(along[axis].times(kept).plus(normal[axis].times(away)), program.LeastSpeed)
		speeds.set(axis, hit.choose(bounded(speed), speeds.float(axis)))
		surface.set(axis, hit.choose(normal[axis], surface.float(axis)))
	}
	surface.set(program.SurfaceAge, hit.choose(k.number(program.HitNow), age))
}
