package main

import "github.com/anime/anime/internal/sim/program"

// These are the lanes of a row's place on a curve.
const (
	// placeTime is its time, or after ShareSpan its eased share of its span. It is negative for a row that the command leaves alone.
	placeTime = iota
	placeSpan
)

// curveKernels read curves. The first three find each row's place on one, and Along then reads a lane there.
func curveKernels() []*kernel {
	return []*kernel{
		define("FindPlace", "writes the share of each row's loop that is done with this iteration, and its span among the first eight. starts begins with the\n"+
			"first key's time, and then has the starts of the next seven spans. The other parameters are Progress's.", func(k *kernel) {
			place, starts, left, shift := k.scratch("place"), k.table("starts"), k.scratch("waits"), k.whole("shift")
			count, curve := k.columns("count"), k.operand("curve")
			time := k.number(1).minus(left.int(0).rightBy(shift).toFloat().offset(-1).times(count.float(0))).max(starts.uniform(0, 0)).min(k.number(1))
			place.set(placeTime, curve.float(3).positive().choose(time, k.number(-1)))
			place.set(placeSpan, spanAmongEight(time, starts))
		}),
		define("FindLaterSpan", "moves each row's span on by as many of the next eight as have begun.", func(k *kernel) {
			place, starts := k.scratch("place"), k.table("starts")
			place.set(placeSpan, begun(place.float(placeTime), starts, place.int(placeSpan)))
		}),
		define("ShareSpan", "turns each row's time into its eased share of its span, given one of program.Spans.Times.", func(k *kernel) {
			place, span := k.scratch("place"), k.operand("span")
			time, one := place.float(placeTime), k.number(1)
			share := time.minus(span.float(0)).times(span.float(1)).max(k.number(0)).min(one)
			eased := share.plus(share.times(one.minus(share)).times(span.float(2).plus(span.float(3).times(share))))
			place.set(placeTime, time.negative().choose(time, eased.max(k.number(0))))
		}),
		define("Along", "sets one column to another times a curve, given one of program.Curve.Values. The result is held between the two entries of limits.", along("start")),
		define("AlongPair", "is like Along, for two adjacent columns that follow one curve.", along("start", "secondStart")),
		define("SpreadFrame", "shows the frame for this iteration, on the way from start to an operand. It writes to past how far through that frame's time each row is.", func(k *kernel) {
			images, past, start, progress, by := k.columns("image"), k.scratch("past"), k.columns("start"), k.scratch("progress"), k.operand("by")
			image, from, to := images.int(0), start.float(0), by.float(0)
			way := to.minus(from)
			// Each frame has an even share of the loop. The leeway keeps a pass that falls on the start of one from rounding down.
			done := k.number(1).minus(progress.float(progressBefore)).times(way.abs().offset(1)).offset(1e-3)
			frame := progress.float(progressAfter).positive().choose(from.plus(done.floor().min(way.abs()).flipped(way.bits())), to)
			past.set(0, done.minus(done.floor()))
			images.set(0, active(progress).chooseInt(withFrame(image, frame.max(k.number(0)).min(k.number(frameBits))), image))
		}),
	}
}

// spanAmongEight returns how many of the seven starts after the first a time is past. The starts rise, so it is a binary search.
func spanAmongEight(time Float, starts *param) Int {
	k, start := time.k, func(i int) Float { return starts.uniform(i/4, i%4) }
	half := start(4).less(time)
	quarter := half.choose(start(6), start(2)).less(time)
	eighth := half.choose(quarter.choose(start(7), start(5)), quarter.choose(start(3), start(1))).less(time)
	return half.chooseInt(k.bits(4), k.bits(0)).plus(quarter.chooseInt(k.bits(2), k.bits(0))).plus(eighth.chooseInt(k.bits(1), k.bits(0)))
}

// begun adds to a count how many of eight starts a time is past. Each adds the sign bit of its difference from the time.
func begun(time Float, starts *param, count Int) Int {
	for i := range program.PageSize {
		count = count.plus(starts.uniform(i/4, i%4).minus(time).bits().right(31))
	}
	return count
}

func along(startNames ...string) func(*kernel) {
	return func(k *kernel) {
		x, starts := k.columns("x"), make([]*param, len(startNames))
		for lane, name := range startNames {
			starts[lane] = k.columns(name)
		}
		place, limits, values := k.scratch("place"), k.table("limits"), k.operand("span")
		at := place.float(placeTime)
		off, factor := at.negative(), values.float(0).plus(values.float(1).times(at))
		for lane, start := range starts {
			x.set(lane, off.choose(x.float(lane), start.float(0).times(factor).max(limits.uniform(0, 0)).min(limits.uniform(1, 0))))
		}
	}
}
