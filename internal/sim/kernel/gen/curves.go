package main

import "github.com/anime/anime/internal/sim/program"

// These are the lanes of a row's place on a curve.
const (
	// placeTime is its time, and after ShareSpan its eased share of its span. It is negative for a row that the command leaves alone.
	placeTime = iota
	placeSpan
)

// curveKernels read curves. PassTime, FindSpan and ShareSpan find each row's place on one, and Along then reads a lane there.
func curveKernels() []*kernel {
	return []*kernel{
		define("PassTime", "starts each row's place, at the share of its loop that is done with this iteration. Its other parameters are Progress's.", func(k *kernel) {
			place, left, shift, count, curve := k.scratch("place"), k.scratch("waits"), k.whole("shift"), k.columns("count"), k.operand("curve")
			time := k.number(1).minus(left.int(0).rightBy(shift).toFloat().offset(-1).times(count.float(0))).max(k.number(0)).min(k.number(1))
			place.set(placeTime, curve.float(3).positive().choose(time, k.number(-1)))
		}),
		define("FindSpan", "counts the spans that have begun, among the next eight, on from the first lane of earlier.", func(k *kernel) {
			place, earlier, starts := k.scratch("place"), k.scratch("earlier"), k.table("starts")
			time, span := place.float(placeTime), earlier.int(0)
			for i := range program.PageSize {
				// The sign bit of the difference is 1 if the span has begun.
				span = span.plus(starts.uniform(i/4, i%4).minus(time).bits().right(31))
			}
			place.set(placeSpan, span)
		}),
		define("ShareSpan", "turns each row's time into its eased share of its span, given one of program.Spans.Times.", func(k *kernel) {
			place, span := k.scratch("place"), k.operand("span")
			time, one := place.float(placeTime), k.number(1)
			share := time.minus(span.float(0)).times(span.float(1)).max(k.number(0)).min(one)
			eased := share.plus(share.times(one.minus(share)).times(span.float(2).plus(span.float(3).times(share))))
			place.set(placeTime, time.negative().choose(time, eased.max(k.number(0))))
		}),
		define("Along", "sets one column to another times a curve, given one of program.Curve.Values. The result is held between the two entries of limits.", func(k *kernel) {
			x, start, place, limits, values := k.columns("x"), k.columns("start"), k.scratch("place"), k.table("limits"), k.operand("span")
			share := place.float(placeTime)
			product := start.float(0).times(values.float(0).plus(values.float(1).times(share)))
			x.set(0, share.negative().choose(x.float(0), product.max(limits.uniform(0, 0)).min(limits.uniform(1, 0))))
		}),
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
