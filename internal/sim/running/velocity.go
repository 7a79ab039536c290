package running

import (
	"time"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/store"
)

// An owner's matrix is rarely smooth. Many games move it only on their own physics ticks, so that one frame sees two steps
// and the next none. The motion of one of our ticks then says little about the owner's speed, and a child that inherited it would
// shoot off or fall behind. A velocityFilter notices that, and offers the mean speed instead, in the direction of the latest step.
// While the matrix moves smoothly it offers nothing, and children inherit the tick's exact motion.
type velocityFilter struct {
	// stepAxes and stepOrigin are the matrix's latest change, and stepSize is the sum of their lengths.
	stepAxes   affine.Axes
	stepOrigin affine.Vec
	stepSize   float32
	// rates has the size of the change, for each second, of the last three updates. The newest is first.
	// One that came before a turn is 0.
	rates [3]float32
	// untilRest is how many more seconds without a change mean that the owner has stopped. It is 0 at rest.
	untilRest float32
	// untilSmooth is how many more seconds the matrix counts as jerky.
	untilSmooth float32
	// mean and weight are the rate, and a constant 1, after each of two low-pass filters. Their ratio is true from the start.
	mean, weight [2]float32
	// share is how much of the latest step makes one tick's motion, or 0 if the exact motion is to be used.
	share float32
}

const (
	// restSeconds is longer than one tick of any likely physics engine, and a frame.
	restSeconds = 0.06
	// jerkySeconds outlasts the smooth stretches that a physics rate close to the frame rate gives.
	jerkySeconds = 2
	// filterSeconds is each filter's time constant. It holds the ripple from one missed step of 50 Hz to under a tenth.
	filterSeconds = 0.085
	// zigzag is by what share the rate must fall and rise again, or the reverse, to count as jerky. spike is by
	// what share one update's must differ from the two before it to be distrusted.
	zigzag, spike = 0.04, 0.08
	// straight is the least squared cosine of the angle between two changes that go the same way. A turn that is any
	// gentler changes the rate by less than zigzag.
	straight = 0.94
)

// observe takes an update of dt seconds in which the frame went from one place to another. A tick lasts tick seconds.
func (f *velocityFilter) observe(from, to *affine.Frame, dt, tick float32) {
	axes, origin := affine.Axes{to.Axes[0].Sub(from.Axes[0]), to.Axes[1].Sub(from.Axes[1]), to.Axes[2].Sub(from.Axes[2])}, to.Origin.Sub(from.Origin)
	size := affine.Tame(origin.Length() + axes[0].Length() + axes[1].Length() + axes[2].Length())
	rate, last, earlier := size/dt, f.rates[0], f.rates[1]
	f.rates, f.untilSmooth = [3]float32{rate, last, earlier}, max(f.untilSmooth-dt, 0)
	switch {
	case size == 0:
		if f.untilRest -= dt; f.untilRest <= 0 {
			*f = velocityFilter{}
			return
		}
	case f.untilRest == 0:
		// A first step was made at some time in the past physics tick, so on average half of it belongs to the time before.
		rate /= 2
	case f.turns(&axes, origin):
		// An owner that swings back slows down and speeds up again, however smoothly it moves.
		f.rates[1] = 0
	case last == 0 || earlier > 0 && (rate > last) != (last > earlier) &&
		min(affine.Abs(rate-last), affine.Abs(last-earlier)) > zigzag*max(last, f.mean[1]):
		f.untilSmooth = jerkySeconds
	}
	if size > 0 {
		f.stepAxes, f.stepOrigin, f.stepSize, f.untilRest = axes, origin, size, restSeconds
	}
	gain := dt / (filterSeconds + dt)
	lowPass(&f.mean, rate, gain)
	lowPass(&f.weight, 1, gain)
	f.share = 0
	if trusted, ok := f.trustedRate(); ok {
		f.share = affine.Tame(float32(trusted*tick) / f.stepSize)
	}
}

// turns reports whether a change of the matrix goes another way than the latest one did.
func (f *velocityFilter) turns(axes *affine.Axes, origin affine.Vec) bool {
	both, now, before := origin.Dot(f.stepOrigin), origin.Dot(origin), f.stepOrigin.Dot(f.stepOrigin)
	for i, axis := range axes {
		both, now, before = both+axis.Dot(f.stepAxes[i]), now+axis.Dot(axis), before+f.stepAxes[i].Dot(f.stepAxes[i])
	}
	return float32(both*affine.Abs(both)) < float32(straight*float32(now*before))
}

func lowPass(stages *[2]float32, x, gain float32) {
	stages[0] = affine.Tame(stages[0] + float32(gain*(x-stages[0])))
	stages[1] = affine.Tame(stages[1] + float32(gain*(stages[0]-stages[1])))
}

// trustedRate returns the rate to use in place of the last update's, or false if that one is to be believed.
func (f *velocityFilter) trustedRate() (rate float32, ok bool) {
	if f.untilSmooth > 0 && f.weight[1] > 0 {
		return f.mean[1] / f.weight[1], true
	}
	// After steady motion, one update that differs may be the first missed or doubled step.
	r := &f.rates
	return r[1], r[1] > 0 && affine.Abs(r[1]-r[2]) <= spike*r[1] && affine.Abs(r[0]-r[1]) > spike*r[1]
}

// Measure must be called once in each update, after the matrices have been read. dt is 0 for a Step, whose matrix is taken as it is.
func (ms *Movers) Measure(dt, tick time.Duration) {
	if ms.stepping = dt == 0; !ms.anyInherits {
		return
	}
	seconds, tickSeconds := float32(dt.Seconds()), float32(tick.Seconds())
	for _, slot := range ms.moving {
		if !ms.trajectories[slot].moving {
			continue
		}
		switch fx := ms.set.At(slot); {
		case !fx.inherits:
		case ms.stepping:
			fx.mover.velocity = velocityFilter{}
		default:
			start := ms.startFrame(slot)
			fx.mover.velocity.observe(&start, &ms.drawn[slot].Frame, seconds, tickSeconds)
		}
	}
}

// Inheritance returns the motion, in the world, that a sprite's children may inherit. A child that is attached gets only
// the sprite's motion within its effect, since it goes along with the matrix anyway.
//
// ahead is how far the matrix is ahead of the start of the tick. Update reads a matrix for the moment at which a tick starts,
// but the one that Step reads is for its end, so a child that inherits must start that much further back to stay with its owner.
func (s *Set) Inheritance(c *store.Columns, row int, attached bool) (motion, ahead affine.Vec) {
	own := c.Motion().Vec(row)
	if !c.Is(store.Local) {
		return own, ahead
	}
	fx, point := s.At(c.Effect[row]), c.Position.Vec(row)
	switch m, f := &fx.mover, &fx.mover.velocity; {
	case attached:
		return m.now().Axes.Apply(own).Tamed(), ahead
	case f.share > 0:
		// Its own ticks are shorter if it runs faster.
		share := f.share * (wholeTick / float32(max(wholeTick+fx.clock.wasFaster, 1)))
		return m.now().Axes.Apply(own).Along(f.stepAxes.Apply(point).Add(f.stepOrigin), share).Tamed(), ahead
	case s.Movers.stepping:
		return s.Movers.motion(m.slot, point, own), s.Movers.motion(m.slot, point, affine.Vec{})
	default:
		return s.Movers.motion(m.slot, point, own), ahead
	}
}
